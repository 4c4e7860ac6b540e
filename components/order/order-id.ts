/** A version 4 UUID. Browsers withhold `crypto.randomUUID` from a page that another machine serves over plain HTTP. */
export function newOrderId(): string {
  const randomDigit = (): number => (crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % 16;
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replaceAll("x", () => randomDigit().toString(16));
}
