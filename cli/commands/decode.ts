import type { Command } from "commander";
import { ParleyError } from "@/lib/core/errors";
import { plainLine } from "@/lib/core/text";
import { type DecodedSwap, decodeWithTables } from "@/lib/execution/jupiter/decode";
import { loadConfig } from "@/lib/platform/config";
import { createHttp } from "@/lib/platform/http";
import { printJson, printLine, printProgress } from "../output";

export function registerDecode(program: Command): void {
  program
    .command("decode")
    .description("read a swap and list what would refuse it; exits 1 if anything would")
    .argument("<tx>", "the transaction, in base64")
    .requiredOption("--chain <chain>", "the transaction's chain: solana")
    .option("--json", "print the reading as JSON")
    .action(decode);
}

async function decode(tx: string, { chain, json }: { chain: string; json?: boolean }): Promise<void> {
  if (chain.toLowerCase() !== "solana") {
    throw new ParleyError(
      "bad_input",
      `Parley decodes Solana swaps only, and none on "${plainLine(chain, 40)}". Use --chain solana.`,
    );
  }
  const config = loadConfig();
  const outbound = { config, http: createHttp(config), now: () => new Date() };
  // Terminals and the base64 tool wrap long lines.
  const reading = await decodeWithTables(outbound, tx.replace(/\s/g, ""));

  if (reading.gap) printProgress(reading.gap);
  if (json) printJson(reading);
  else printLine(describe(reading).join("\n"));
  if (reading.problems.length > 0) process.exitCode = 1;
}

function describe({
  signer,
  inputMint,
  outputMint,
  inputAmount,
  quotedOutput,
  minOutput,
  problems,
}: DecodedSwap): string[] {
  const amounts = [
    `Pays           ${inputAmount} base units of ${inputMint}`,
    `Is quoted      ${quotedOutput} base units of ${outputMint}`,
    `Gets at least  ${minOutput}`,
  ];
  const verdict =
    problems.length === 0
      ? ["It passes every rule that needs no simulation. Only a simulation shows what its pools do."]
      : ["Parley would refuse it:", ...problems.map((problem) => `- ${problem}`)];
  return [`Signer         ${signer}`, ...(inputAmount === null ? [] : amounts), "", ...verdict];
}
