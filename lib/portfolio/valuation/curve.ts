import { sum } from "@/lib/core/sum";
import { MINUTE_MS } from "@/lib/core/time";
import type { CurvePoint } from "@/lib/core/trading/portfolio";
import type { Snapshot } from "@/lib/platform/generated/client";
import { sumKnown } from "../ledger/lots";
import type { OutsideGain } from "../ledger/outside-gains";
import { growthFactor } from "./valuation";

export type EquitySample = Omit<Snapshot, "gainUsd">;

/** A snapshot is dated to the start of the period of this length that it was taken in. */
export const SNAPSHOT_MS = 15 * MINUTE_MS;

/** Puts the results of trades in other apps into the growth of the snapshots after them. Both are oldest first. */
export function withOutsideGains(snapshots: EquitySample[], gains: readonly OutsideGain[]): EquitySample[] {
  if (gains.length === 0) return snapshots;
  const accounts = new Map(
    [...Map.groupBy(gains, ({ accountId }) => accountId)].map(([id, ahead]) => [
      id,
      { ahead, factor: 1, lastUsd: 0 },
    ]),
  );
  return snapshots.map((snapshot) => {
    const { accountId, time, equityUsd, growth } = snapshot;
    const account = accounts.get(accountId);
    if (!account || equityUsd === null || growth === null) return snapshot;
    const later = account.ahead.findIndex((gain) => gain.time.getTime() >= time.getTime() + SNAPSHOT_MS);
    const gainUsd = sum(
      account.ahead.splice(0, later < 0 ? account.ahead.length : later).map(({ usd }) => usd),
    );
    account.factor *= growthFactor(gainUsd, Math.max(account.lastUsd, equityUsd - gainUsd));
    account.lastUsd = equityUsd;
    return { ...snapshot, growth: growth * account.factor };
  });
}

/**
 * Joins accounts' snapshots, oldest first, into one curve. Each account's return is weighted by its equity, so
 * neither a deposit nor a new wallet is a gain. A moment at which any account is unknown is a gap.
 */
export function toCurve(snapshots: readonly EquitySample[]): CurvePoint[] {
  const last = new Map<string, { equityUsd: number; growth: number }>();
  let [growth, peak] = [1, 1];
  return [...Map.groupBy(snapshots, ({ time }) => time.getTime())].map(([time, accounts]) => {
    const equityUsd = sumKnown(accounts.map((account) => account.equityUsd));
    const missing = [...last.keys()].some((id) => !accounts.some(({ accountId }) => accountId === id));
    if (equityUsd === null || missing) return { time, equityUsd: null, drawdownPct: null };

    let [stakeUsd, gainUsd] = [0, 0];
    for (const account of accounts.filter(isMeasured)) {
      const opening = { equityUsd: account.equityUsd / account.growth, growth: 1 };
      const before = last.get(account.accountId) ?? opening;
      stakeUsd += before.equityUsd;
      gainUsd += before.equityUsd * (account.growth / before.growth - 1);
      last.set(account.accountId, account);
    }
    if (stakeUsd > 0) growth *= 1 + gainUsd / stakeUsd;
    peak = Math.max(peak, growth);
    return { time, equityUsd, drawdownPct: drawdownPct(growth, peak) };
  });
}

function isMeasured(sample: EquitySample): sample is EquitySample & { equityUsd: number; growth: number } {
  return sample.equityUsd !== null && sample.growth !== null;
}

/** To a hundredth of a percent, which hides the dust of floating point. */
export function drawdownPct(growth: number, peak: number): number {
  return Math.round(10_000 * Math.max(0, 1 - growth / peak)) / 100;
}
