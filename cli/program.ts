import { Command } from "commander";
import manifest from "@/package.json";
import { reportFailure } from "./failure";
import { flushOutput, tolerateClosedOutput } from "./output";

const HELP_FOOTER = `
Examples:
  parley start                              Open the desk at http://127.0.0.1:3000
  PORT=4000 parley start                    The same, on another port
  parley analyze STEADY --chain practice    Debate a simulated token, with no keys or network
  parley analyze --candles SOL.csv --json   Analyse your own price file and print the run

Settings come from the environment, then from .env in the data folder (PARLEY_HOME, or ~/.parley).
Exit codes: 0 done, 1 failed or refused, 2 bad input.`;

/** Runs the command that the process's arguments name, then ends the process. */
export async function runProgram(commands: readonly ((program: Command) => void)[]): Promise<never> {
  const program = new Command("parley")
    .description(manifest.description)
    .version(manifest.version)
    .addHelpText("after", HELP_FOOTER)
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride();
  for (const register of commands) register(program);

  tolerateClosedOutput();
  try {
    if (process.argv.length > 2) await program.parseAsync();
    else program.outputHelp();
  } catch (error) {
    process.exitCode = reportFailure(error, { json: process.argv.includes("--json") });
  }
  await flushOutput();
  // A socket that some library keeps alive must not hold up a finished command.
  process.exit();
}
