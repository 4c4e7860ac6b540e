import { fromJson, toJson } from "@/lib/platform/db";
import type { Prisma, Watch } from "@/lib/platform/generated/client";
import type { Platform } from "@/lib/platform/platform";
import { cross } from "@/lib/risk/crossings";
import { type Depth, measureDepth } from "@/lib/risk/warning-signs";
import { onChainTime } from "../practice-clock";
import { type PriceReading, readPrices } from "../prices";
import { reportBlindness } from "./blindness";
import { isSoldElsewhere, withoutSold } from "./holding";
import { sendPaperExits } from "./paper-exit";
import { report } from "./report";
import { NEXT_VERSION, toArmed, tokenOf } from "./rows";
import { crossingFinding, type Finding, liquidityFinding } from "./wording";

/**
 * One round over the watches that match `where`. Any number may run at once, and one may die at any point:
 * a check is recorded together with its alert, and only if nothing has changed since before its price was read.
 */
export async function checkPrices(
  platform: Platform,
  where: Prisma.WatchWhereInput = {},
  signal?: AbortSignal,
): Promise<void> {
  const watches = await withoutSold(platform, await platform.db.watch.findMany({ where }));
  // Real prices are the same for everyone. Each owner has a practice market of their own.
  const markets = Map.groupBy(watches, ({ chain, ownerId }) => (chain === "practice" ? ownerId : null));
  await Promise.all(
    [...markets].map(async ([ownerId, own]) => {
      const market = ownerId === null ? platform : await onChainTime({ ...platform, ownerId }, "practice");
      const priceOf = await readPrices(market, own.map(tokenOf), signal);
      await Promise.all(
        own.map((watch) =>
          checkOne(platform, watch, priceOf(tokenOf(watch)), market.now()).catch((err) =>
            platform.log.error({ err, watchId: watch.id }, "A watch could not be checked"),
          ),
        ),
      );
    }),
  );
  await sendPaperExits(platform);
  await reportBlindness(platform);
}

async function checkOne(
  platform: Platform,
  watch: Watch,
  reading: PriceReading,
  chainNow: Date,
): Promise<void> {
  const { db, now } = platform;
  const { id, version } = watch;
  const { findings, changes } = judge(watch, reading, chainNow);
  const checked =
    reading.priceUsd === null
      ? { misses: watch.misses + 1, problem: reading.problem }
      : { misses: 0, problem: null, priceUsd: reading.priceUsd, checkedAt: now() };
  const check = { where: { id, version }, data: { ...changes, ...checked, ...NEXT_VERSION } };

  if (findings.length === 0) await db.watch.updateMany(check);
  else if (!(await isSoldElsewhere(platform, watch))) {
    await db.$transaction(async (tx) => {
      if ((await tx.watch.updateMany(check)).count === 1)
        await report(platform, tx, watch, findings, chainNow);
    });
  }
}

function judge(
  watch: Watch,
  reading: PriceReading,
  now: Date,
): { findings: Finding[]; changes: Prisma.WatchUpdateManyMutationInput } {
  const { armed, crossings } = cross(toArmed(watch), reading.priceUsd, now);
  const findings = crossings.map(crossingFinding);
  const changes = { peakUsd: armed.peakUsd, crossed: armed.crossed };
  if (reading.priceUsd === null || reading.liquidityUsd === null) return { findings, changes };

  const { liquidityUsd, vendor } = reading;
  const { depth, fellFromUsd } = measureDepth(fromJson<Depth | null>(watch.depth), {
    liquidityUsd,
    vendor,
    time: now.getTime(),
  });
  if (fellFromUsd !== null) findings.push(liquidityFinding(fellFromUsd, liquidityUsd));
  return { findings, changes: { ...changes, depth: toJson(depth) } };
}
