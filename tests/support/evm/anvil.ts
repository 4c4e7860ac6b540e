import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { encodeFunctionData, parseAbi } from "viem";

const OPERATOR = "0x00000000000000000000000000000000000a11ce";

function binary() {
  const arch = process.arch === "x64" ? "amd64" : process.arch;
  const file = process.platform === "win32" ? "anvil.exe" : "anvil";
  return createRequire(import.meta.url).resolve(`@foundry-rs/anvil-${process.platform}-${arch}/bin/${file}`);
}

export const calldata = (signature, args = []) =>
  encodeFunctionData({ abi: parseAbi([`function ${signature}`]), args });

/** An anvil node on loopback. It mines each transaction at once, until automining is turned off. */
export async function startAnvil(chainId) {
  const flags = `--host 127.0.0.1 --port 0 --accounts 0 --base-fee 100000000 --hardfork prague --chain-id ${chainId}`;
  const child = spawn(binary(), flags.split(" "), { stdio: ["ignore", "pipe", "inherit"] });
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  const exited = once(child, "exit");
  const url = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => {
      if (line.startsWith("Listening on ")) resolve(`http://${line.slice("Listening on ".length)}`);
    });
    exited.then(() => reject(new Error("anvil stopped before it listened")), reject);
  });

  /** The whole JSON-RPC reply. */
  async function relay(method, params = []) {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    return (
      await fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body })
    ).json();
  }

  async function ask(method, ...params) {
    const { result, error } = await relay(method, params);
    if (error) throw Object.assign(new Error(error.message), error);
    return result;
  }

  await ask("anvil_setBalance", OPERATOR, "0xffffffffffffffffffff");
  await ask("anvil_impersonateAccount", OPERATOR);
  return {
    relay,
    ask,
    read: (to, signature, args) => ask("eth_call", { to, data: calldata(signature, args) }, "latest"),
    /** Changes the chain's set-up, and waits until that is mined. */
    async operate(to, signature, args) {
      const data = signature ? calldata(signature, args) : "0x";
      const hash = await ask("eth_sendTransaction", { from: OPERATOR, to, data, gas: "0x800000" });
      const receipt = await this.mined(hash);
      if (receipt.status !== "0x1") throw new Error(`${signature} reverted`);
    },
    /** Anvil answers a send before it has mined it. */
    async mined(hash) {
      for (let tries = 0; tries < 2000; tries++) {
        const receipt = await ask("eth_getTransactionReceipt", hash);
        if (receipt) return receipt;
      }
      throw new Error(`${hash} was not mined. Is mining held?`);
    },
    async close() {
      process.off("exit", kill);
      kill();
      await exited;
    },
  };
}
