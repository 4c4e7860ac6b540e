import { within } from "@/lib/core/abort";
import { batchedOn } from "@/lib/platform/batch";
import type { Db } from "@/lib/platform/db";
import { lockAccount } from "@/lib/portfolio/accounts";
import { type PriceCheck, recordPriceCheck, unchangedWatches } from "@/lib/portfolio/exit-plans/checks";
import { type Finding, raiseWatchAlerts } from "../watch-alert";

/** A sell waits for its account's lock, so no transaction holds that for more alerts than this. */
const ALERTS_PER_TRANSACTION = 50;

/** Longer than a transaction may take, so that only a connection that has gone silent is given up. */
const PATIENCE_MS = 30_000;

/** A price check that calls for an alert. */
type PriceFinding = Finding & { changes: PriceCheck };

/** By account, so that one whose lock is taken holds up no other, and waits on a single connection. */
const batches = new Map<string | null, (db: Db, finding: PriceFinding) => Promise<boolean>>();

/**
 * Stores a check together with its alert, unless the watch has changed since it was read. A crash fires many stops at
 * once, and those of one account share a transaction.
 */
export async function recordAlert(db: Db, finding: PriceFinding): Promise<void> {
  const { accountId } = finding.watch;
  const joinBatch = batches.get(accountId) ?? batchedOn(storeInTurn);
  batches.set(accountId, joinBatch);
  // One finding that cannot be stored must not silence the rest of its batch.
  if (!(await joinBatch(db, finding))) await store(db, [finding]);
}

/** Gives whether each is known to be stored. */
async function storeInTurn(db: Db, findings: PriceFinding[]): Promise<boolean[]> {
  const stored: boolean[] = [];
  while (stored.length < findings.length) {
    const some = findings.slice(stored.length, stored.length + ALERTS_PER_TRANSACTION);
    const storing = store(db, some).then(
      () => true,
      () => false,
    );
    const isStored = (await within(PATIENCE_MS, storing)) === true;
    stored.push(...some.map(() => isStored));
  }
  return stored;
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
