import { VersionedTransaction } from "@solana/web3.js";
import { serve } from "../server";
import { key } from "./addresses";
import { isSigned } from "./ledger";
import { createRateLimits } from "./rate-limits";

class Fault extends Error {
  constructor(code, message, data) {
    super(message);
    this.reply = { code, message, data };
  }
}

function check(condition, message) {
  if (!condition) throw new Fault(-32602, message);
}

function parse(base64, { encoding }) {
  check(encoding === "base64", "invalid base58 encoding");
  const bytes = Buffer.from(base64, "base64");
  check(bytes.length <= 1232, `decoded transaction too large: ${bytes.length} bytes (max: 1232 bytes)`);
  return VersionedTransaction.deserialize(bytes);
}

function encode(account, { encoding, dataSlice }) {
  check(
    encoding === "base64",
    "Encoded binary (base 58) data should be less than 128 bytes, please use Base64 encoding.",
  );
  if (!account) return null;
  const { offset = 0, length = account.data.length } = dataSlice ?? {};
  const data = [account.data.toString("base64", offset, offset + length), "base64"];
  return { owner: account.owner, lamports: Number(account.lamports), data, space: account.data.length };
}

function methodsOf(vm, ledger) {
  const inContext = (value, { commitment } = {}) => ({ context: { slot: ledger.slotAt(commitment) }, value });
  const dryRun = (transaction, anyBlockhash) =>
    anyBlockhash || ledger.isLive(transaction.message.recentBlockhash)
      ? vm.run(transaction, { commit: false })
      : { err: "BlockhashNotFound", logs: [], units: 0 };

  return {
    getHealth: () => "ok",
    getGenesisHash: () => "5eykt4UsFv8P8NJdTREpY1vzqKqZKvdpKuc147dw2N9d",
    getFirstAvailableBlock: () => ledger.firstAvailableSlot,
    getEpochInfo: ({ commitment } = {}) => ({
      blockHeight: ledger.heightAt(commitment),
      absoluteSlot: ledger.slotAt(commitment),
    }),
    getLatestBlockhash: (config) =>
      inContext(
        { blockhash: ledger.blockhash, lastValidBlockHeight: ledger.lastValidHeight(ledger.blockhash) },
        config,
      ),
    isBlockhashValid: (blockhash, config) => inContext(ledger.isLive(blockhash), config),

    getMultipleAccounts(addresses, config = {}) {
      check(addresses.length <= 100, "Too many inputs provided; max 100");
      return inContext(
        addresses.map((address) => encode(vm.read(key(address)), config)),
        config,
      );
    },

    getBalance: (address, config) => inContext(Number(vm.read(key(address))?.lamports ?? 0), config),

    getTokenAccountsByOwner(owner, { programId }, config = {}) {
      const own = vm
        .ownedBy(programId)
        .filter(({ data }) => data.length >= 165 && key(owner).toBuffer().equals(data.subarray(32, 64)));
      return inContext(
        own.map(({ address }) => ({ pubkey: address, account: encode(vm.read(address), config) })),
        config,
      );
    },

    simulateTransaction(base64, config = {}) {
      const transaction = parse(base64, config);
      check(
        !(config.sigVerify && config.replaceRecentBlockhash),
        "sigVerify may not be used with replaceRecentBlockhash",
      );
      const { staticAccountKeys, numAccountKeysFromLookups = 0 } = transaction.message;
      const limit = staticAccountKeys.length + numAccountKeysFromLookups;
      check((config.accounts?.addresses.length ?? 0) <= limit, `Too many accounts provided; max ${limit}`);
      const { err, logs, units, accounts } = dryRun(transaction, config.replaceRecentBlockhash);
      const after = config.accounts?.addresses.map((address) =>
        err ? null : encode(accounts.get(address) ?? vm.read(address), config.accounts),
      );
      // The fee is the only SOL that vanishes.
      const lost = ([address, { lamports }]) => Number((vm.read(address)?.lamports ?? 0n) - lamports);
      const fee = err ? null : [...accounts].reduce((sum, account) => sum + lost(account), 0);
      return inContext({ err, logs, fee, unitsConsumed: units, accounts: after ?? null }, config);
    },

    sendTransaction(base64, config = {}) {
      const transaction = parse(base64, config);
      if (config.skipPreflight) return ledger.send(transaction);
      if (!isSigned(transaction)) throw new Fault(-32003, "Transaction signature verification failure");
      const { err, logs } = dryRun(transaction, false);
      if (err) throw new Fault(-32002, "Transaction simulation failed", { err, logs });
      return ledger.send(transaction);
    },

    getSignatureStatuses(signatures, { searchTransactionHistory = false } = {}) {
      const oldest = searchTransactionHistory ? ledger.firstAvailableSlot : ledger.slotAt("processed") - 150;
      const statuses = signatures.map((signature) => {
        const { slot, meta } = ledger.landed.get(signature) ?? {};
        if (!(slot >= oldest)) return null;
        return {
          slot,
          err: meta.err,
          confirmationStatus: slot <= ledger.slotAt("finalized") ? "finalized" : "confirmed",
        };
      });
      return inContext(statuses, { commitment: "processed" });
    },

    /** Newest first. Like a real node, it knows only the transactions that name the address itself. */
    getSignaturesForAddress(address, { limit = 1000, before, until, commitment } = {}) {
      check(limit >= 1 && limit <= 1000, "Invalid limit; max 1000");
      check(commitment !== "processed", "Method does not support commitment below `confirmed`");
      key(address);
      const all = [...ledger.landed].reverse();
      const [from, to] = [before, until].map((bound) => all.findIndex(([signature]) => signature === bound));
      if (before && from < 0) return [];
      return all
        .slice(from + 1, to < 0 ? undefined : to)
        .filter(([, { slot }]) => slot >= ledger.firstAvailableSlot && slot <= ledger.slotAt(commitment))
        .filter(([, { transaction, meta }]) =>
          [transaction.message.accountKeys, ...Object.values(meta.loadedAddresses ?? {})].some((keys) =>
            keys.some((named) => String(named) === address),
          ),
        )
        .slice(0, limit)
        .map(([signature, { slot, blockTime, meta }]) => ({
          signature,
          slot,
          blockTime,
          err: meta.err,
          memo: null,
          confirmationStatus: slot <= ledger.slotAt("finalized") ? "finalized" : "confirmed",
        }));
    },

    getTransaction(signature, { commitment, maxSupportedTransactionVersion } = {}) {
      check(commitment !== "processed", "Method does not support commitment below `confirmed`");
      const record = ledger.landed.get(signature);
      if (!record || record.slot > ledger.slotAt(commitment)) return null;
      if (maxSupportedTransactionVersion === undefined)
        throw new Fault(-32015, "Transaction version (0) is not supported");
      return record;
    },
  };
}

/** The part of a node's JSON-RPC that Parley uses. `intercept` stands between a method and its caller. */
export async function serveRpc(vm, ledger, rateLimits = {}) {
  const limits = createRateLimits(rateLimits);
  const methods = methodsOf(vm, ledger);
  const interceptors = new Map();

  const server = await serve(({ body }) => {
    const { id, method, params = [] } = JSON.parse(body);
    const answer = () => {
      try {
        if (!Object.hasOwn(methods, method)) throw new Fault(-32601, "Method not found");
        return { json: { jsonrpc: "2.0", id, result: methods[method](...params) } };
      } catch (error) {
        return {
          json: {
            jsonrpc: "2.0",
            id,
            error: error.reply ?? { code: -32602, message: `Invalid params: ${error.message}` },
          },
        };
      }
    };
    return limits.refusalOf(method) ?? interceptors.get(method)?.(answer) ?? answer();
  });

  return {
    ...server,
    /** Set its `callsPerSecond` or `windowMs` at any time. `rateLimited` counts the refusals. */
    limits,
    /** `handler(answer)` returns the HTTP reply, calling `answer()` for the true one. Null takes it away again. */
    intercept: (method, handler) => interceptors.set(method, handler),
    calls: (method) => server.requests.filter(({ body }) => JSON.parse(body).method === method).length,
  };
}
