// The portfolio page of the built dashboard, over HTTP, for a long history.
import { sql } from "@/e2e/support/database";
import { startParley } from "@/e2e/support/parley";
import { CHAINS } from "@/lib/core/market/chains";
import { percentile } from "@/tests/support/figures";
import { POSITIONS, ROWS, seedLargePortfolio } from "./support/large-portfolio";

const WARM_UPS = 5;
const RUNS = 40;
const TARGET_MS = 300;

const ANOTHER_ROW = `
  INSERT INTO ledger_entries (account_id, kind, chain, asset, symbol, decimals, amount, value_usd, time)
    SELECT account_id, kind, chain, asset, symbol, decimals, abs(amount), value_usd, now()
    FROM ledger_entries ORDER BY id DESC LIMIT 1`;

const IMPORTED = 10_000;

/** A fifth wallet that bought and sold out 1,000 tokens elsewhere, five times each, over three years. */
const HISTORY = `
  INSERT INTO accounts (id, owner_id, kind, label, family, address)
    VALUES (gen_random_uuid(), 'local', 'wallet', 'Trader', 'evm', '0x' || repeat('b', 40));
  INSERT INTO imported_transactions (account_id, chain, hash, detail, body)
    SELECT id, 'base', '0x' || lpad(n::text, 64, '0'), 1, jsonb_build_object(
      'time', round(extract(epoch FROM now()) * 1000) - (${IMPORTED + 1} - n) * 9.4e6, 'height', n, 'index', 0, 'kind', 'trade',
      'networkFee', '1000000000000', 'rent', '0', 'gasPriceUsd', 3000, 'changes', jsonb_build_array(
        jsonb_build_object('amount', (sign * 1000)::text, 'valueUsd', 50 + n % 7, 'coin',
          jsonb_build_object('address', '0x' || lpad((n / 2 % 1000)::text, 40, 'c'), 'symbol', 'OLD', 'decimals', 0)),
        jsonb_build_object('amount', (-sign * (50 + n % 7) * 1000000)::text, 'valueUsd', 50 + n % 7, 'coin',
          '${JSON.stringify(CHAINS.base.usdc)}'::jsonb)))
    FROM accounts, generate_series(0, ${IMPORTED - 1}) n, LATERAL (SELECT 1 - 2 * (n % 2) AS sign) side WHERE label = 'Trader'`;

const parley = await startParley();
try {
  const load = async () => {
    const from = performance.now();
    const html = await (await fetch(`${parley.url}/portfolio`)).text();
    return { ms: performance.now() - from, rows: html.match(/<tbody aria-label="TKN/g)?.length };
  };
  const loadAfterNewRows = async () => {
    const times = [];
    while (times.length < 9) {
      await sql(parley.home, ANOTHER_ROW);
      times.push(Math.round((await load()).ms));
    }
    return times;
  };
  await seedLargePortfolio(parley);

  const times = [];
  for (let run = 0; run < WARM_UPS + RUNS; run++) {
    const { ms, rows } = await load();
    if (rows !== POSITIONS) throw new Error(`The page showed ${rows} positions, not ${POSITIONS}.`);
    times.push(Math.round(ms));
  }
  const sorted = times.slice(WARM_UPS).sort((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(share * RUNS) - 1];
  console.log(
    `The portfolio page at ${POSITIONS} positions and ${ROWS} ledger rows, ${RUNS} loads after ${WARM_UPS} to warm up (target: p95 under ${TARGET_MS} ms)`,
  );
  console.log("  From the request to the last byte of the HTML. The ledger is replayed when it has changed.");
  console.log(`  p95 ${at(0.95)} ms, median ${at(0.5)} ms, first ${times[0]} ms`);

  const afterFill = await loadAfterNewRows();
  const replayed = percentile(afterFill, 0.5);
  console.log(
    `  straight after a new ledger row: median ${replayed} ms, slowest ${Math.max(...afterFill)} ms`,
  );

  for (const statement of HISTORY.split(";")) await sql(parley.home, statement);
  const withHistory = [];
  while (withHistory.length < 10) withHistory.push(Math.round((await load()).ms));
  console.log(
    `  with ${IMPORTED} imported transactions besides (no target): first ${withHistory[0]} ms, then a median of ${percentile(withHistory.slice(1), 0.5)} ms`,
  );
  console.log(
    `  the same after a new row (no target): median ${percentile(await loadAfterNewRows(), 0.5)} ms`,
  );
  if (Math.max(at(0.95), replayed) >= TARGET_MS) process.exitCode = 1;
} finally {
  await parley.stop();
}
