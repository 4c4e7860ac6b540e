import { isSimulated } from "@/lib/core/market/chains";
import type { Fact } from "@/lib/core/market/evidence";
import { toFacts } from "@/lib/core/market/facts";
import type { TokenRef } from "@/lib/core/market/tokens";
import { MINUTE_MS } from "@/lib/core/time";
import { openLookup } from "@/lib/market/lookup";
import { errorsOf, isAnswered } from "@/lib/market/router";
import type { Platform } from "@/lib/platform/platform";
import { recordSafetyScan } from "@/lib/portfolio/exit-plans/checks";
import { onWatchTime, watchToken } from "@/lib/portfolio/exit-plans/watches";
import { onePerKey } from "@/lib/risk/safety";
import { compareSafety } from "@/lib/risk/warning-signs";
import { FROZEN_REASON, safetyReason } from "./alert-wording";
import { readBaseline, SAFETY_FORMAT } from "./baselines";
import { readWalletHolding } from "./wallet-holding";
import { raiseWatchAlerts } from "./watch-alert";

/** The scanners take one token a call, and the slowest allows eight calls a minute. This leaves five for analyses. */
export const SAFETY_ROUND_MS = 20_000;

/** No token is scanned more often. */
const RESCAN_MS = 10 * MINUTE_MS;

type Scan = { facts: Fact[]; heardAll: boolean };

/** Scans the one token that has waited longest. */
export async function checkSafety(platform: Platform, signal?: AbortSignal): Promise<void> {
  const { db, log, now } = platform;
  const since = new Date(now().getTime() - RESCAN_MS);
  const next = await db.watch.findFirst({
    where: { OR: [{ safetyTriedAt: null }, { safetyTriedAt: { lt: since } }] },
    orderBy: { safetyTriedAt: { sort: "asc", nulls: "first" } },
  });
  if (!next) return;
  const { chain, token, ownerId } = next;
  const market = await onWatchTime(platform, next);
  // A real token is the same for everyone. A simulated one follows its owner's clock.
  const watches = await db.watch.findMany({
    where: { chain, token, ...(isSimulated(chain) && { ownerId }) },
  });
  const { facts, heardAll } = await scan(market, watchToken(next), signal);

  for (const watch of watches) {
    const before = readBaseline(log, SAFETY_FORMAT, watch.safety) ?? {};
    const { safety, changes } = compareSafety(before, facts, heardAll);
    // Only on Solana does the chain itself show that a holder is frozen.
    const holding =
      changes.length > 0 || chain === "solana" ? await readWalletHolding(platform, watch) : "unknown";
    const frozen = holding === "unknown" ? before.frozen : holding === "frozen";
    const reasons = [
      ...(frozen && !before.frozen ? [FROZEN_REASON] : []),
      ...(changes.length > 0 && holding !== "sold" ? [safetyReason(changes)] : []),
    ];
    const times = { safetyTriedAt: now(), ...(facts.length > 0 && { safetyCheckedAt: now() }) };
    await db.$transaction(async (tx) => {
      if (await recordSafetyScan(tx, watch, { safety: SAFETY_FORMAT.write({ ...safety, frozen }), ...times }))
        await raiseWatchAlerts(tx, [{ platform, watch, chainNow: market.now(), reasons, frozen }]);
    });
  }
}

async function scan(market: Platform, ref: TokenRef, signal?: AbortSignal): Promise<Scan> {
  const { router, token } = openLookup(market, ref, null, { signal });
  const asked = [...router.all("contract", token), ...router.all("safety", token)];
  const results = await Promise.all(asked).finally(router.close);
  signal?.throwIfAborted();
  const facts = results
    .filter(isAnswered)
    .flatMap(({ answer, vendor, time }) => toFacts(answer.values, vendor, time));
  return { facts: onePerKey(facts), heardAll: errorsOf(results).length === 0 };
}
