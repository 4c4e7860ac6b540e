import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { calldata } from "./anvil";
import { ROUTER } from "./market";

/** An ordinary account. `chain.deliver` gives its signed bytes to the node. */
export function createSigner(node, chain) {
  const account = privateKeyToAccount(generatePrivateKey());
  const address = account.address.toLowerCase();
  const sent = [];

  /** Takes numbers in any form, and fills in what a wallet would. */
  async function sign({
    to,
    data = "0x",
    value = 0,
    gas = 1_000_000,
    nonce,
    maxFeePerGas = 3e9,
    maxPriorityFeePerGas = 1e9,
  }) {
    const transaction = {
      chainId: chain.id,
      to,
      data,
      value: BigInt(value),
      gas: BigInt(gas),
      nonce: Number(nonce ?? (await node.ask("eth_getTransactionCount", address, "pending"))),
      maxFeePerGas: BigInt(maxFeePerGas),
      maxPriorityFeePerGas: BigInt(maxPriorityFeePerGas),
    };
    return { transaction, raw: await account.signTransaction(transaction) };
  }

  /** Resolves with the hash. Unless mining is held, the transaction is final by then. */
  async function send(request) {
    const { transaction, raw } = await sign(request);
    const hash = await chain.deliver(raw);
    sent.push({ ...transaction, hash, raw });
    return hash;
  }

  function replaceLast(change) {
    const last = sent.at(-1);
    const fees = {
      maxFeePerGas: last.maxFeePerGas * 2n,
      maxPriorityFeePerGas: last.maxPriorityFeePerGas * 2n,
    };
    return send({ ...last, ...fees, ...change });
  }

  return {
    address,
    chain,
    /** Every transaction so far, oldest first, with its `hash` and `raw` bytes. */
    sent,
    send,
    sign: async (request) => (await sign(request)).raw,
    approve: (token, amount, spender = ROUTER) =>
      send({ to: token, data: calldata("approve(address,uint256)", [spender, amount]) }),
    /** What a wallet's own buttons do to its latest transaction. Each resolves with the new hash. */
    speedUp: () => replaceLast({}),
    cancel: () => replaceLast({ to: address, data: "0x", value: 0 }),
  };
}
