import { isSimulated } from "@/lib/core/market/chains";
import type { Fact } from "@/lib/core/market/evidence";
import { safeQuote } from "@/lib/core/monitoring/alerts";
import {
  checkCondition,
  describeReading,
  isWatched,
  type WatchedCondition,
} from "@/lib/core/monitoring/thesis";
import { MINUTE_MS } from "@/lib/core/time";
import { recheckFacts } from "@/lib/market/recheck-facts";
import type { Config } from "@/lib/platform/config";
import type { Prisma, Thesis, Watch } from "@/lib/platform/generated/client";
import type { Platform } from "@/lib/platform/platform";
import type { Session } from "@/lib/platform/session";
import { onWatchTime, watchIntervalMs, watchToken } from "@/lib/portfolio/exit-plans/watches";
import { conditionsOf, deferThesisChecks, recordThesisCheck } from "@/lib/portfolio/theses/theses";
import type { AlertReason } from "../alert-wording";
import { readWalletHolding } from "../wallet-holding";
import { raiseWatchAlerts, type WatchCheck } from "../watch-alert";

/**
 * The time between rounds, which take one token each since the slowest vendors allow five calls a minute; between one
 * token's checks; and until a second reading, after one that met a condition. A faster price check shortens them too.
 */
export function thesisIntervals(config: Config): Record<"roundMs" | "recheckMs" | "confirmMs", number> {
  const roundMs = Math.min(2 * watchIntervalMs(config), MINUTE_MS);
  return { roundMs, recheckMs: 15 * roundMs, confirmMs: 5 * roundMs };
}

const MAX_CONDITION_LENGTH = 160;
const MAX_THESIS_LENGTH = 400;

/** Checks the conditions on the one token that has waited longest. */
export async function checkTheses(platform: Platform, signal?: AbortSignal): Promise<void> {
  const next = await platform.db.thesis.findFirst({
    where: { nextCheckAt: { lte: platform.now() } },
    orderBy: { nextCheckAt: "asc" },
    include: { watch: true },
  });
  if (next) await checkToken(platform, next.watch, signal);
}

/** For when the practice clock has moved. The simulated market has no rate limit. */
export async function checkPracticeTheses(session: Session): Promise<void> {
  const where = { ownerId: session.ownerId, chain: "practice", thesis: { nextCheckAt: { not: null } } };
  for (const watch of await session.db.watch.findMany({ where, distinct: "token" }))
    await checkToken(session, watch);
}

async function checkToken(platform: Platform, first: Watch, signal?: AbortSignal): Promise<void> {
  const { config, db, now } = platform;
  const { chain, token, ownerId } = first;
  // A real token is the same for everyone. A simulated one follows its owner's clock.
  const watch: Prisma.WatchWhereInput = { chain, token, ...(isSimulated(chain) && { ownerId }) };
  const theses = await db.thesis.findMany({
    where: { watch, nextCheckAt: { not: null } },
    include: { watch: true },
  });
  const watchIds = theses.map(({ watchId }) => watchId);
  await deferThesisChecks(db, watchIds, new Date(now().getTime() + thesisIntervals(config).recheckMs));

  const market = await onWatchTime(platform, first);
  const watched = theses.flatMap(conditionsOf).filter(isWatched);
  const sources = watched.map(({ fact }) => fact?.source ?? null);
  const facts = await recheckFacts(market, watchToken(first), sources, signal);
  for (const { watch, ...thesis } of theses)
    await checkThesis({ platform, watch, chainNow: market.now() }, thesis, facts);
}

async function checkThesis(check: WatchCheck, thesis: Thesis, facts: readonly Fact[]): Promise<void> {
  const { platform, watch, chainNow } = check;
  const before = conditionsOf(thesis);
  const after = before.map((condition) =>
    checkCondition(condition, facts, chainNow, isSimulated(watch.chain)),
  );
  const broken = after.filter((condition, index) => condition.broken && !before[index]?.broken);
  const isNewlyMet = after.some((condition, index) => condition.firstMet && !before[index]?.firstMet);
  const { confirmMs, recheckMs } = thesisIntervals(platform.config);
  const nextCheckAt = new Date(platform.now().getTime() + (isNewlyMet ? confirmMs : recheckMs));

  const holding = broken.length > 0 ? await readWalletHolding(platform, watch) : null;
  await platform.db.$transaction(async (tx) => {
    const isRecorded = await recordThesisCheck(tx, thesis, after, nextCheckAt);
    if (isRecorded && holding !== null && holding !== "sold")
      await raiseWatchAlerts(tx, [
        { ...check, reasons: [brokenReason(broken, thesis)], frozen: holding === "frozen" },
      ]);
  });
}

function brokenReason(broken: WatchedCondition[], { text }: Thesis): AlertReason {
  const findings = broken.map(
    (condition) =>
      `Broken: “${safeQuote(condition.text, MAX_CONDITION_LENGTH)}” ${describeReading(condition)}`,
  );
  return {
    kind: "thesis",
    headline: `broke ${broken.length === 1 ? "a condition" : `${broken.length} conditions`} of its thesis`,
    detail: [...findings, `The thesis was: “${safeQuote(text, MAX_THESIS_LENGTH)}”`].join(" "),
  };
}
