import { expect, test } from "vitest";
import { before, HOUR_MS } from "@/lib/core/time";
import { readDayGain } from "@/lib/monitoring/brief/day-gain";
import { walletAccount } from "@/lib/portfolio/accounts";
import { readStoredPortfolio } from "@/lib/portfolio/portfolio";
import { testSession } from "../support/session";

/** Each wallet's gains so far, by how many hours ago its snapshot was taken. */
test.each([
  [
    "adds up each wallet's change",
    [
      { 30: 1, 25: 10, 12: 99, 1: 15 },
      { 24: -5, 0: -7 },
    ],
    3,
  ],
  ["counts a new wallet from nothing", [{ 25: 10, 1: 15 }, { 2: 4 }], 9, true],
  [
    "is unknown if a wallet was not valued lately",
    [
      { 25: 10, 1: 15 },
      { 25: 1, 4: 2 },
    ],
    null,
  ],
  ["is unknown if Parley was off at this time yesterday", [{ 28: 10, 1: 15 }], null],
  ["is unknown if a wallet was never valued", [{ 25: 10, 1: 15 }, {}], null],
  ["is unknown if yesterday's value was", [{ 25: null, 1: 15 }], null],
])("the gain in 24 hours %s", async (_, wallets, dayGainUsd, hasNewWallet = false) => {
  const now = new Date("2031-06-02T12:00Z");
  const session = { ...(await testSession()), now: () => now };
  for (const [index, gains] of wallets.entries()) {
    const { id: accountId } = await walletAccount(session, `0x${`${index + 1}`.repeat(40)}`);
    for (const [hours, gainUsd] of Object.entries(gains)) {
      const time = before(now, Number(hours) * HOUR_MS);
      await session.db.snapshot.create({ data: { accountId, time, gainUsd } });
    }
  }
  const gain = await readDayGain(session, await readStoredPortfolio(session), "wallet");
  expect(gain).toEqual({ dayGainUsd, hasNewWallet });
});
