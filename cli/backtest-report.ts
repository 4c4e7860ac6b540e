import { describeMethod, describePeriod, formatCash } from "@/lib/core/backtest-words";
import {
  type BacktestDecision,
  type BacktestResult,
  type BacktestView,
  STRATEGIES,
} from "@/lib/core/backtests";
import { formatPct, formatSignedPct } from "@/lib/core/format";
import { RULES_LABEL } from "@/lib/core/runs";
import { printProgress } from "./output";
import { tableLines } from "./table";

const BAR_WIDTH = 30;

/** What `--json` prints. Its field names are public. */
export function backtestDocument(
  { history, result, plan, ...view }: BacktestView,
  decisions: BacktestDecision[],
): object {
  const { candles, notes, warnings } = history;
  const { period = null, times = [], strategies = [] } = result ?? {};
  return {
    ...view,
    quote: history.quote ?? "USD",
    candles,
    notes,
    warnings,
    plan,
    period,
    strategies,
    times,
    decisions,
  };
}

export function describeBacktest(view: BacktestView, result: BacktestResult): string {
  const { token, history, engine } = view;
  const table = tableLines([
    ["Strategy", "Return", "Final equity", "Sharpe", "Drawdown", "Invested", "Trades", "Costs"],
    ...result.strategies.map((each) => [
      STRATEGIES[each.name],
      formatSignedPct(each.returnPct),
      formatCash(each.finalEquity, history.quote),
      each.sharpe?.toFixed(2) ?? "none",
      formatPct(each.maxDrawdownPct),
      formatPct(each.exposurePct),
      String(each.trades.length),
      formatCash(each.costs, history.quote),
    ]),
  ]);
  return [
    `${token.symbol}, ${describePeriod(view, result)}${engine === "rules" ? ` (${RULES_LABEL})` : ""}`,
    "",
    ...table,
    "",
    ...describeMethod(view),
    `Each trade and its debate are on the dashboard, at /backtests/${view.id}`,
  ].join("\n");
}

/** Redraws one line on a terminal. Elsewhere it prints a line for each tenth. */
export function progressBar(): { show(progress: BacktestView["progress"]): void; end(): void } {
  const { stderr } = process;
  let [tenths, ended] = [0, false];
  return {
    show({ done, total }) {
      if (ended) return;
      const bar = "#".repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, ".");
      const line = `[${bar}] ${done} of ${total} decisions`;
      const reached = Math.floor((10 * done) / total);
      if (stderr.isTTY) stderr.write(`\r${line}`);
      else if (reached > tenths) printProgress(line);
      tenths = reached;
    },
    end() {
      ended = true;
      if (stderr.isTTY) stderr.write("\r\x1b[K");
    },
  };
}
