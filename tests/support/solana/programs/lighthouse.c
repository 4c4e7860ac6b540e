// Stands in for Lighthouse, whose assertions wallets add when they sign. Here every assertion holds.
unsigned long long entrypoint(void) { return 0; }
