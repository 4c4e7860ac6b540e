import { fileURLToPath } from "node:url";
import { getTransactionDecoder } from "@solana/kit";
import { AddressLookupTableAccount, TransactionMessage, VersionedTransaction } from "@solana/web3.js";
import { FailedTransactionMetadata, LiteSVM } from "litesvm";
import { addressOf, JUPITER, key, LIGHTHOUSE, LOOKUP_TABLES, newAddress, SYSTEM } from "./addresses";

const program = (name) => fileURLToPath(new URL(`programs/${name}.so`, import.meta.url));

/** The real Solana VM and SPL programs. Signatures, blockhashes and repeats are for the node around it to check. */
export function createVm() {
  const svm = new LiteSVM()
    .withNativeMints()
    .withSigverify(false)
    .withBlockhashCheck(false)
    .withTransactionHistory(0n);
  svm.addProgramFromFile(JUPITER, program("jupiter"));
  svm.addProgramFromFile(LIGHTHOUSE, program("lighthouse"));

  const toAccount = ({ programAddress, lamports, data }) => ({
    owner: programAddress,
    lamports,
    data: Buffer.from(data),
  });
  const rentFor = (size) => svm.minimumBalanceForRentExemption(BigInt(size));

  /** Below `getAccount`, which spends most of its time on base58. */
  function read(address) {
    const account = svm.inner.getAccount(key(String(address)).toBuffer());
    if (!account?.lamports()) return null;
    return {
      owner: addressOf(account.owner()),
      lamports: account.lamports(),
      data: Buffer.from(account.data()),
    };
  }

  const ownedBy = (program) => svm.getProgramAccounts(program).filter(({ lamports }) => lamports > 0n);

  function write(address, { owner = SYSTEM, data = Buffer.alloc(0), lamports = rentFor(data.length) }) {
    const space = BigInt(data.length);
    svm.setAccount({
      address: String(address),
      programAddress: String(owner),
      lamports,
      data,
      space,
      executable: false,
    });
  }

  /** `accounts` holds what a successful simulation would leave. */
  function run(transaction, { commit }) {
    const decoded = getTransactionDecoder().decode(transaction.serialize());
    const result = commit ? svm.sendTransaction(decoded) : svm.simulateTransaction(decoded);
    const failed = result instanceof FailedTransactionMetadata;
    const meta = failed || !commit ? result.meta() : result;
    const accounts = failed || commit ? [] : result.postAccounts();
    return {
      err: failed ? rpcError(result) : null,
      logs: meta.logs(),
      units: Number(meta.computeUnitsConsumed()),
      accounts: new Map(accounts.map((account) => [account.address, toAccount(account)])),
    };
  }

  const admin = key(newAddress());
  write(admin, { lamports: 10n ** 15n });

  /** Runs set-up instructions as whoever they name. `admin` pays. */
  function arrange(...instructions) {
    const message = new TransactionMessage({ payerKey: admin, recentBlockhash: SYSTEM, instructions });
    const { err, logs } = run(new VersionedTransaction(message.compileToV0Message()), { commit: true });
    if (err) throw new Error(`Set-up failed: ${JSON.stringify(err)}\n${logs.join("\n")}`);
  }

  function createTable(addresses) {
    const header = Buffer.alloc(56);
    header.writeUInt32LE(1);
    // A deactivation slot of all ones means never.
    header.fill(0xff, 4, 12);
    const address = newAddress();
    const data = Buffer.concat([header, ...addresses.map((entry) => key(entry).toBuffer())]);
    write(address, { owner: LOOKUP_TABLES, data });
    return address;
  }

  const tablesOf = ({ message }) =>
    message.addressTableLookups.map(({ accountKey }) => {
      const state = AddressLookupTableAccount.deserialize(read(accountKey).data);
      return new AddressLookupTableAccount({ key: accountKey, state });
    });

  return { admin, read, ownedBy, write, rentFor, run, arrange, createTable, tablesOf };
}

/** LiteSVM prints an error as Rust does, such as `InstructionError(2, Custom(6001))`. A node sends JSON. */
function rpcError(failure) {
  const [, name, index, kind, code] = /err: (\w+)(?:\((\d+), (\w+)(?:\((\d+)\))?)?/.exec(failure.toString());
  if (name === "InstructionError") return { [name]: [Number(index), code ? { [kind]: Number(code) } : kind] };
  return name === "InsufficientFundsForRent"
    ? { [name]: { account_index: failure.err().accountIndex } }
    : name;
}
