import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toFacts } from "@/lib/core/facts";
import { DEFAULT_LIMITS, resultsWith } from "@/lib/core/limits";
import { sizeOrder } from "@/lib/risk/size-order";

const SAFE = {
  price: 2,
  liquidity: 5_000_000,
  atr_pct: 3,
  honeypot: false,
  mint_authority: false,
  freeze_authority: false,
};
const FLAT = { equityUsd: 10_000, cashUsd: 10_000, positionUsd: 0, holdsToken: false, dailyLossUsd: 0 };

function size({ idea = {}, facts = {}, account = {}, mode = "live", ...rest } = {}) {
  return sizeOrder({
    idea: { action: "BUY", sizePct: 10, stopLossPct: 8, ...idea },
    facts: toFacts({ ...SAFE, ...facts }, "test", new Date(0)),
    account: { ...FLAT, ...account },
    limits: DEFAULT_LIMITS,
    mode,
    ...rest,
  });
}

const ids = (sizing, status) => resultsWith(sizing, status).map((result) => result.id);

describe("a buy", () => {
  test("within every limit keeps its size", () => {
    const sizing = size();
    expect(sizing).toMatchObject({ requestedUsd: 1000, sizeUsd: 1000, sizePct: 10 });
    expect(sizing.results.every((result) => result.status === "passed")).toBe(true);
  });

  test.each([
    ["position", { account: { positionUsd: 1500, holdsToken: true } }, 500],
    ["cash", { account: { cashUsd: 147.009 } }, 147],
    ["stop_loss", { idea: { stopLossPct: 40 } }, 500],
    ["pool_share", { facts: { liquidity: 30_000 } }, 300],
    ["volatility", { facts: { atr_pct: 25 } }, 400],
  ])("is clamped by %s", (id, change, sizeUsd) => {
    const sizing = size(change);
    expect(sizing.sizeUsd).toBe(sizeUsd);
    expect(ids(sizing, "clamped")).toEqual([id]);
  });

  test("records every limit that it exceeds, and takes the tightest", () => {
    const sizing = size({ facts: { liquidity: 30_000, atr_pct: 25 } });
    expect(sizing.sizeUsd).toBe(300);
    expect(ids(sizing, "clamped")).toEqual(["pool_share", "volatility"]);
  });

  test("scales an hourly range up to a day", () => {
    const hourly = toFacts({ atr_pct: 5 }, "test", new Date(0)).map((fact) => ({
      ...fact,
      key: "atr_pct_1h",
    }));
    const sizing = sizeOrder({
      idea: { action: "BUY", sizePct: 10, stopLossPct: 8 },
      facts: [...toFacts({ ...SAFE, atr_pct: null }, "test", new Date(0)), ...hourly],
      account: FLAT,
      limits: DEFAULT_LIMITS,
      mode: "live",
    });
    expect(sizing.sizeUsd).toBeCloseTo(10_000 / (5 * Math.sqrt(24)), 1);
  });

  test.each([
    ["honeypot", { facts: { honeypot: true } }],
    ["honeypot", { facts: { sell_tax: 100 } }],
    ["price", { facts: { price: null } }],
    ["liquidity", { facts: { liquidity: null } }],
    ["liquidity", { facts: { liquidity: 900 } }],
    ["equity", { account: { equityUsd: null } }],
    ["cash", { account: { cashUsd: 0 } }],
    ["position", { account: { positionUsd: 2500, holdsToken: true } }],
    ["daily_loss", { account: { dailyLossUsd: 600 } }],
  ])("is blocked by %s", (id, change) => {
    const sizing = size(change);
    expect(sizing).toMatchObject({ sizeUsd: 0, sizePct: 0 });
    expect(ids(sizing, "blocked")).toContain(id);
  });

  test("with unknown safety facts goes ahead only as unknown", () => {
    const sizing = size({ facts: { honeypot: null, freeze_authority: null } });
    expect(sizing.sizeUsd).toBe(1000);
    expect(ids(sizing, "unknown")).toEqual(["honeypot", "authorities"]);
  });

  test.each(["past", "file"])("in a %s run leaves out what cannot be known", (mode) => {
    const sizing = size({ mode, facts: { liquidity: null, honeypot: null, mint_authority: null } });
    expect(sizing.sizeUsd).toBe(1000);
    expect(ids(sizing, "not_applied")).toEqual(["honeypot", "authorities", "liquidity", "pool_share"]);
  });

  test("is cut to the research threshold when its research failed", () => {
    const sizing = size({ idea: { sizePct: 15 }, unresearchedCapUsd: 1000 });
    expect(sizing.sizeUsd).toBe(1000);
    expect(ids(sizing, "clamped")).toEqual(["research"]);
  });

  test("never exceeds a limit, whatever a model asks for", () => {
    const usd = fc.double({ min: 1, max: 1e9, noNaN: true });
    const pct = fc.double({ min: 0.01, max: 99, noNaN: true });
    fc.assert(
      fc.property(
        fc.double(),
        fc.option(fc.double()),
        usd,
        usd,
        usd,
        pct,
        (sizePct, stopLossPct, equityUsd, cashUsd, liquidity, atr) => {
          const { sizeUsd } = size({
            idea: { sizePct, stopLossPct },
            account: { equityUsd, cashUsd },
            facts: { liquidity, atr_pct: atr },
          });
          const stop = stopLossPct > 0 && stopLossPct < 100 ? stopLossPct : 100;
          const caps = [equityUsd * 0.2, cashUsd, liquidity * 0.01, (equityUsd * 2) / stop, equityUsd / atr];
          expect(sizeUsd).toBeGreaterThanOrEqual(0);
          expect(sizeUsd).toBeLessThanOrEqual(Math.min(...caps) * (1 + 1e-12));
        },
      ),
    );
  });
});

describe("a sell", () => {
  const idea = { action: "SELL", sizePct: 50, stopLossPct: null };

  test("is a share of the position", () => {
    const sizing = size({ idea, account: { positionUsd: 801, holdsToken: true } });
    expect(sizing).toEqual({ requestedUsd: 400.5, sizeUsd: 400.5, sizePct: 50, results: [] });
  });

  test("is blocked by nothing", () => {
    const sizing = size({
      idea,
      facts: { price: null, liquidity: null, honeypot: true },
      account: { equityUsd: null, cashUsd: null, positionUsd: null, holdsToken: true, dailyLossUsd: 1e6 },
    });
    expect(sizing).toMatchObject({ sizeUsd: null, sizePct: 50, results: [] });
  });

  test("of nothing is no order, like a hold", () => {
    expect(size({ idea })).toMatchObject({ sizeUsd: 0, sizePct: 0 });
    expect(size({ idea: { action: "HOLD" } })).toMatchObject({ sizeUsd: 0, sizePct: 0 });
  });
});
