import { batchedOn } from "@/lib/platform/batch";
import type { Db } from "@/lib/platform/db";
import { lockAccount } from "@/lib/portfolio/accounts";
import { type PriceCheck, recordPriceCheck, unchangedWatches } from "@/lib/portfolio/exit-plans/checks";
import { type Finding, raiseWatchAlerts } from "../watch-alert";

/** A sell waits for its account's lock, so no transaction holds that for more alerts than this. */
const ALERTS_PER_TRANSACTION = 50;

/** A price check that calls for an alert. */
type PriceFinding = Finding & { changes: PriceCheck };

/**
 * Stores a check together with its alert, unless the watch has changed since it was read. A crash fires many stops at
 * once, and those of one account share a transaction.
 */
export async function recordAlert(db: Db, finding: PriceFinding): Promise<void> {
  const { stored } = await joinBatch(db, finding);
  // One finding that cannot be stored must not silence the rest of its batch.
  if (!(await stored)) await store(db, [finding]);
}

/** It only starts the transactions, so that an account whose lock is taken holds up no later batch. */
const joinBatch = batchedOn(async (db: Db, findings: PriceFinding[]) => {
  const outcomes = new Map<PriceFinding, Promise<boolean>>();
  for (const own of Map.groupBy(findings, ({ watch }) => watch.accountId).values()) {
    let stored = Promise.resolve(true);
    while (own.length > 0) {
      const some = own.splice(0, ALERTS_PER_TRANSACTION);
      stored = stored.then(() => tryToStore(db, some));
      for (const finding of some) outcomes.set(finding, stored);
    }
  }
  return findings.map((finding) => ({ stored: outcomes.get(finding) }));
});

function tryToStore(db: Db, findings: PriceFinding[]): Promise<boolean> {
  return store(db, findings).then(
    () => true,
    () => false,
  );
}

/** The findings are of one account, or of the watchlist. */
async function store(db: Db, findings: PriceFinding[]): Promise<void> {
  // Rows are locked in one order, so that two rounds cannot deadlock.
  const sorted = findings.toSorted((a, b) => a.watch.id.localeCompare(b.watch.id));
  const watches = sorted.map(({ watch }) => watch);
  await db.$transaction(async (tx) => {
    // A fill locks the account before the watch, and so must this, which may also end a waiting entry.
    if (watches[0]?.accountId) await lockAccount(tx, watches[0].accountId);
    const unchanged = await unchangedWatches(tx, watches);
    const recorded: Finding[] = [];
    for (const finding of sorted.filter(({ watch }) => unchanged.includes(watch)))
      if (await recordPriceCheck(tx, finding.watch, finding.changes)) recorded.push(finding);
    await raiseWatchAlerts(tx, recorded);
  });
}
