import { basename } from "node:path";
import { createInterface } from "node:readline/promises";
import { type Command, Option } from "commander";
import { sleep } from "@/lib/core/abort";
import { describeCandles, describeOutlook } from "@/lib/core/backtest-words";
import { type BacktestOptions, DEFAULT_LIQUIDITY } from "@/lib/core/backtests";
import { CHAIN_IDS, type ChainId } from "@/lib/core/chains";
import { errorKind, ParleyError } from "@/lib/core/errors";
import type { UserFile } from "@/lib/core/files";
import { isActive } from "@/lib/core/runs";
import { cancelBacktest, createBacktest, resumeBacktest } from "@/lib/workflows/backtests/control";
import { executeBacktest } from "@/lib/workflows/backtests/execute";
import { importFile, importToken } from "@/lib/workflows/backtests/history";
import { backtestOutlook } from "@/lib/workflows/backtests/plan";
import { readBacktest, readDecisions, readSummary } from "@/lib/workflows/backtests/read";
import type { Session } from "@/lib/workflows/session";
import { backtestDocument, describeBacktest, progressBar } from "../backtest-report";
import { printJson, printLine, printProgress } from "../output";
import { parseChain, pickToken } from "../pick-token";
import { withSession } from "../session";
import { readUserFile } from "../user-file";

const PROGRESS_MS = 1000;

interface Options extends Omit<BacktestOptions, "masked"> {
  chain?: ChainId;
  candles?: string;
  quote?: string;
  hide?: boolean;
  resume?: string;
  yes?: boolean;
  json?: boolean;
}

/** `Number` would read an empty value as 0. */
const toNumber = (text: string): number => (text.trim() ? Number(text) : Number.NaN);

export function registerBacktest(program: Command): void {
  program
    .command("backtest")
    .description("walk the desk through history, beside holding, a moving-average cross and MACD")
    .argument("[token]", "an address, ticker or link")
    .option("--chain <chain>", `one of ${CHAIN_IDS.join(", ")}`, parseChain)
    .addOption(new Option("--candles <file>", "an OHLCV price file, in place of a token").conflicts("chain"))
    .option("--quote <ticker>", "the currency of the file's prices (default: as it says, or USD)")
    .option("--from <YYYY-MM-DD>", "the first day to trade")
    .option("--to <YYYY-MM-DD>", "the last day to trade")
    .option("--cost-bps <n>", "one flat cost for each fill, in place of the pool's fee and impact", toNumber)
    .addOption(
      new Option("--liquidity <amount>", `the pool's depth, for impact (default: ${DEFAULT_LIQUIDITY})`)
        .argParser(toNumber)
        .conflicts("costBps"),
    )
    .option("--every <n>", "candles between decisions (default: 1, or a week's for a model)", toNumber)
    .option("--desk <name>", "the desk to test (default: the main one)")
    .option("--rules", "use the rules engine, whatever models the desk has")
    .option("--hide", "hide the token's name and the dates from the model")
    .option("--yes", "start a model backtest without asking")
    .addOption(
      new Option("--resume <id>", "go on with a backtest that was cancelled or failed").conflicts(
        "chain quote from to costBps liquidity every desk rules hide".split(" "),
      ),
    )
    .option("--json", "print the result as one JSON document")
    .action(backtest);
}

async function backtest(text: string | undefined, options: Options): Promise<void> {
  const { candles, resume, json } = options;
  if ([text, candles, resume].filter((given) => given !== undefined).length !== 1) {
    throw new ParleyError("bad_input", "Name one of a token, --candles FILE and --resume ID.");
  }
  if (options.quote !== undefined && candles === undefined) {
    throw new ParleyError("bad_input", "A token's prices are in USD. Only a file takes --quote.");
  }
  const file = candles === undefined ? null : { name: basename(candles), bytes: await readUserFile(candles) };

  const [view, decisions] = await withSession(async (session, interrupt) => {
    if (resume !== undefined) await resumeBacktest(session, resume, { inline: true });
    const id = resume ?? (await start(session, file ?? text ?? "", options, interrupt));
    await runHere(session, id, interrupt);
    return Promise.all([readBacktest(session, id), readDecisions(session, id)]);
  });

  if (json) printJson(backtestDocument(view, decisions));
  else if (view.result) printLine(describeBacktest(view, view.result));
  if (view.result) return;
  printProgress(view.error?.message ?? "The backtest was cancelled.");
  printProgress(`Its decisions are kept. Go on with: parley backtest --resume ${view.id}`);
  process.exitCode = view.error && errorKind(view.error.code) === "input" ? 2 : 1;
}

/** Shows what was read and what it will cost, then creates the backtest. */
async function start(
  session: Session,
  subject: UserFile | string,
  { chain, quote, hide, yes, ...rest }: Options,
  interrupt: AbortSignal,
): Promise<string> {
  const history =
    typeof subject === "string"
      ? await importToken(session, await pickToken(session, subject, chain ?? null, interrupt), interrupt)
      : await importFile(session, subject, quote);
  for (const line of [describeCandles(history), ...history.notes]) printProgress(line);
  for (const warning of history.warnings) printProgress(`Warning: ${warning}`);

  const options = { ...rest, masked: hide };
  const outlook = await backtestOutlook(session, history.id, options);
  printProgress(describeOutlook(outlook));
  if (outlook.overBudget) printProgress(outlook.overBudget);
  if (outlook.models && !yes && process.stdin.isTTY) await confirm(interrupt);
  return createBacktest(session, history.id, { ...options, inline: true });
}

async function confirm(signal: AbortSignal): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const answer = await terminal.question("Start? [y/N] ", { signal }).finally(() => terminal.close());
  if (!/^y(es)?$/i.test(answer.trim())) throw new ParleyError("wrong_state", "The backtest was not started.");
}

/** Executes this backtest, or waits for the worker that has it. Ctrl-C cancels it, so that nothing goes on spending. */
async function runHere(session: Session, id: string, interrupt: AbortSignal): Promise<void> {
  const bar = progressBar();
  const report = (): Promise<void> =>
    readSummary(session, id).then(
      ({ progress }) => bar.show(progress),
      () => {},
    );
  const timer = setInterval(report, PROGRESS_MS);
  try {
    while (
      !(await executeBacktest(session, id, interrupt)) &&
      isActive((await readSummary(session, id)).status)
    ) {
      await sleep(PROGRESS_MS, interrupt);
    }
  } catch (error) {
    if (!interrupt.aborted) throw error;
    await cancelBacktest(session, id);
  } finally {
    clearInterval(timer);
    bar.end();
  }
}
