import { onTestFinished } from "vitest";
import { solanaRpc } from "@/lib/chain/solana/rpc";
import { testOutbound } from "@/tests/support/platform";
import { startSolana } from "@/tests/support/solana/start";

export async function openChain() {
  const chain = await startSolana();
  onTestFinished(chain.close);
  return { chain, rpc: solanaRpc(testOutbound(chain.env)) };
}
