import { isSimulated } from "@/lib/core/market/chains";
import { seedLastPrices } from "@/lib/market/prices/last-prices";
import { type PriceResult, readPrices } from "@/lib/market/prices/prices";
import { updateTrendPrices } from "@/lib/market/trends/refresh-trends";
import { type EntryRow, IS_OPEN_ENTRY } from "@/lib/orders/entries/rows";
import type { Watch } from "@/lib/platform/generated/client";
import type { Platform } from "@/lib/platform/platform";
import { recordPriceCheck } from "@/lib/portfolio/exit-plans/checks";
import { onWatchTime, type WatchScope, watchToken } from "@/lib/portfolio/exit-plans/watches";
import { endSoldWatches, readWalletHolding } from "../wallet-holding";
import type { WatchCheck } from "../watch-alert";
import { checkEntry } from "./check-entry";
import { evaluatePrice } from "./evaluate-price";
import { alertOnOutdatedOrders } from "./outdated-orders";
import { queuePaperOrders } from "./paper-orders";
import { alertOnPriceOutage } from "./price-outage";
import { recordAlert } from "./record-alerts";
import { alertOnUnfilledStops } from "./unfilled-stops";

type RoundScope = WatchScope & { ownerId?: string };

/**
 * Where a stop alert starts: one round over the watches and waiting entries in `scope`. Any number of rounds may run
 * at once, and one may die at any point: a check is recorded together with its alert, and only if nothing has changed
 * since before its price was read.
 */
export async function checkPrices(
  platform: Platform,
  scope: RoundScope = {},
  signal?: AbortSignal,
): Promise<void> {
  await checkLevels(platform, scope, signal);
  await queuePaperOrders(platform);
  await alertOnUnfilledStops(platform);
  await alertOnOutdatedOrders(platform);
  await alertOnPriceOutage(platform);
}

/** A round's checks alone, which place no order. */
export async function checkLevels(
  platform: Platform,
  { ownerId, ...scope }: RoundScope,
  signal?: AbortSignal,
): Promise<void> {
  const { db } = platform;
  await seedLastPrices(db);
  const [watches, entries] = await Promise.all([
    db.watch.findMany({ where: { ...scope, ownerId } }).then((all) => endSoldWatches(platform, all)),
    db.waitingEntry.findMany({
      where: { ...scope, account: { ownerId }, ...IS_OPEN_ENTRY, venue: null },
      include: { account: true },
    }),
  ]);
  const watched = [...watches, ...entries.map((entry) => ({ ...entry, ownerId: entry.account.ownerId }))];
  // Real prices are the same for everyone. A simulated market follows its owner's clock.
  const markets = Map.groupBy(watched, ({ chain, ownerId }) => isSimulated(chain) && ownerId);
  await Promise.all([...markets.values()].map((own) => checkMarket(platform, own, signal)));
}

type Watched = Watch | (EntryRow & { ownerId: string });

async function checkMarket(platform: Platform, watched: Watched[], signal?: AbortSignal): Promise<void> {
  const market = await onWatchTime(platform, watched[0] as Watched);
  const priceOf = await readPrices(market, watched.map(watchToken), signal);
  async function check(each: Watched): Promise<void> {
    const [price, chainNow] = [priceOf(watchToken(each)), market.now()];
    const checking = isEntry(each)
      ? checkEntry(platform, each, price, chainNow)
      : checkWatch({ platform, watch: each, chainNow }, price);
    await checking.catch((err) => platform.log.error({ err, id: each.id }, "A watch could not be checked"));
  }
  // Positions go first, since a stop or a target ends the entry that waits to add to it.
  await Promise.all(watched.filter((each) => !isEntry(each)).map(check));
  await Promise.all(watched.filter(isEntry).map(check));
  await updateTrendPrices(platform, watched.map(watchToken), priceOf);
}

const isEntry = (watched: Watched): watched is Exclude<Watched, Watch> => "levelUsd" in watched;

async function checkWatch(check: WatchCheck, price: PriceResult): Promise<void> {
  const { platform, watch } = check;
  const { reasons, changes } = evaluatePrice(check, price);
  if (reasons.length === 0) return void (await recordPriceCheck(platform.db, watch, changes));

  const holding = await readWalletHolding(platform, watch);
  if (holding === "sold") return;
  await recordAlert(platform.db, { ...check, reasons, changes, frozen: holding === "frozen" });
}
