// Stands in for Jupiter's aggregator: route_v2 and shared_accounts_route_v2, with the real layouts, real SPL
// transfers and the real slippage error. Its one pool trades at fixed prices. Rebuild with `tsx build.ts`.
//
// After Jupiter's fixed accounts:  pool authority, input vault, output vault, input price, output price, others.
// The route plan:                  the authority's bump, then optionally a call for a hostile pool to make with the
//                                  user's signature: program index, account count, account indexes, data.
//
// The plain BPF target allows one function, 512 bytes of stack and no globals, so state lives on the heap.

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned long long u64;

#define INLINE static inline __attribute__((always_inline))
#define READ(type, pointer) (*(type *)(pointer))

#define ROUTE_V2 0x14afc431ccfa64bbULL
#define SHARED_ACCOUNTS_ROUTE_V2 0xe9d8fe7c935398d1ULL
#define UNKNOWN_INSTRUCTION 101
#define SLIPPAGE_TOLERANCE_EXCEEDED 6001
#define NOT_ENOUGH_ACCOUNT_KEYS 6008
#define INSUFFICIENT_FUNDS 6024

#define TOKEN_AMOUNT 64
#define MINT_DECIMALS 44
#define TRANSFER_CHECKED 12

typedef struct { u8 *key; u64 *lamports; u64 size; u8 *data; u8 *owner; u64 rent_epoch; u8 signer, writable, executable; } Account;
typedef struct { u8 *key; u8 writable, signer; } Meta;
typedef struct { u8 *program; Meta *metas; u64 meta_count; u8 *data; u64 size; } Call;
typedef struct { void *items; u64 count; } Slice;

typedef struct {
  Account accounts[96];
  u64 count;
  Meta metas[8];
  Call call;
  u8 data[16];
  u8 seed[16];
  Slice seeds[1];
  Slice signer;
} Heap;

// build.ts points every call at sol_invoke_signed_c. A call that fails ends the transaction.
static u64 (*const invoke_signed)(Call *, Account *, u64, Slice *, u64) = (void *)1;

INLINE u8 *read_accounts(Heap *heap, u8 *input) {
  heap->count = READ(u64, input);
  input += 8;
  for (u64 i = 0; i < heap->count; i++) {
    int repeated = input[0] != 0xff;
    Account *account = &heap->accounts[i];
    if (repeated) {
      for (int word = 0; word < 7; word++) ((volatile u64 *)account)[word] = ((u64 *)&heap->accounts[input[0]])[word];
      input += 8;
      continue;
    }
    account->signer = input[1];
    account->writable = input[2];
    account->executable = input[3];
    account->key = input + 8;
    account->owner = input + 40;
    account->lamports = (u64 *)(input + 72);
    account->size = READ(u64, input + 80);
    account->data = input + 88;
    // The data is followed by room to grow, padding and the rent epoch.
    input += 88 + ((account->size + 10240 + 7) & ~7ULL) + 8;
  }
  return input;
}

// amount * times / over, rounded down, without a 128-bit product.
INLINE u64 scale(u64 amount, u64 times, u64 over) {
  u64 quotient = 0, remainder = 0;
#pragma nounroll
  for (u64 bit = 1ULL << 63; bit; bit >>= 1) {
    remainder = remainder * 2 + (amount & bit ? times : 0);
    quotient = quotient * 2 + remainder / over;
    remainder %= over;
  }
  return quotient;
}

INLINE void set_meta(Meta *meta, Account *account, u8 writable, u8 signer) {
  meta->key = account->key;
  meta->writable = writable;
  meta->signer = signer;
}

INLINE void call(Heap *heap, Account *program, u64 meta_count, u8 *data, u64 size) {
  heap->call = (Call){program->key, heap->metas, meta_count, data, size};
  invoke_signed(&heap->call, heap->accounts, heap->count, &heap->signer, 1);
}

INLINE void transfer(Heap *heap, Account *program, Account *mint, Account *from, Account *to, Account *authority, u64 amount) {
  set_meta(&heap->metas[0], from, 1, 0);
  set_meta(&heap->metas[1], mint, 0, 0);
  set_meta(&heap->metas[2], to, 1, 0);
  set_meta(&heap->metas[3], authority, 0, 1);
  heap->data[0] = TRANSFER_CHECKED;
  READ(u64, heap->data + 1) = amount;
  heap->data[9] = mint->data[MINT_DECIMALS];
  call(heap, program, 4, heap->data, 10);
}

// Seeds are hashed end to end, so one slice holds "authority", the id 0 and the bump.
INLINE void sign_as_pool(Heap *heap, u8 bump) {
  READ(u64, heap->seed) = 0x7469726f68747561ULL;
  READ(u16, heap->seed + 8) = 'y';
  heap->seed[10] = bump;
  heap->seeds[0] = (Slice){heap->seed, 11};
  heap->signer = (Slice){heap->seeds, 1};
}

u64 entrypoint(u8 *input) {
  Heap *heap = (Heap *)0x300000000ULL;
  Account *accounts = heap->accounts;
  input = read_accounts(heap, input);
  u8 *data = input + 8, *end = data + READ(u64, input);

  u64 shared = READ(u64, data) == SHARED_ACCOUNTS_ROUTE_V2;
  if (!shared && READ(u64, data) != ROUTE_V2) return UNKNOWN_INSTRUCTION;
  u64 fixed = shared ? 12 : 10;
  if (heap->count < fixed + 5) return NOT_ENOUGH_ACCOUNT_KEYS;

  Account *user = &accounts[shared], *source = user + 1, *pool = &accounts[fixed];
  Account *mints = &accounts[shared ? 6 : 3], *programs = mints + 2;
  // An absent redirect is the program's own account, the only executable one that could stand there.
  Account *destination = &accounts[shared ? 5 : accounts[7].executable ? 2 : 7];

  u8 *fields = data + 8 + shared, *plan = fields + 26;
  u64 amount = READ(u64, fields);
  u64 minimum = scale(READ(u64, fields + 8), 10000 - READ(u16, fields + 16), 10000);
  if (READ(u64, source->data + TOKEN_AMOUNT) < amount) return INSUFFICIENT_FUNDS;

  sign_as_pool(heap, plan[0]);
  u64 before = READ(u64, destination->data + TOKEN_AMOUNT);
  u64 output = scale(amount, READ(u64, pool[3].data), READ(u64, pool[4].data));
  transfer(heap, &programs[0], &mints[0], source, &pool[1], user, amount);
  transfer(heap, &programs[1], &mints[1], &pool[2], destination, pool, output);
  if (READ(u64, destination->data + TOKEN_AMOUNT) - before < minimum) return SLIPPAGE_TOLERANCE_EXCEEDED;

  if (plan + 1 < end) {
    u64 count = plan[2];
    for (u64 i = 0; i < count; i++) {
      Account *account = &accounts[plan[3 + i]];
      set_meta(&heap->metas[i], account, account->writable, account->signer);
    }
    call(heap, &accounts[plan[1]], count, plan + 3 + count, end - (plan + 3 + count));
  }
  return 0;
}
