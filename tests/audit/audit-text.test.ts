import { describe, expect, test } from "vitest";
import { auditReply, auditText } from "@/lib/audit/audit-text";
import { EVIDENCE, lines } from "./evidence";

const statuses = (text) => auditText(text, EVIDENCE).map((claim) => claim.status);

const CASES = {
  verified: `
    Liquidity is $1.2M [liquidity].
    Liquidity is 1,200,000 [liquidity].
    Liquidity is **1.2 million** dollars [liquidity].
    Liquidity is **$1.2** million. [liquidity]
    The range is $0.0000212 [atr14].
    The range is 2.12e-5 [atr14].
    The range is 2.12 × 10^-5 [atr14].
    The range is $0.0₄212 [atr14].
    It is down 12% this week [change_7d].
    It is down twelve percent [change_7d].
    It fell more than 10% [change_7d].
    A 12.3% weekly drop hurts [change_7d].
    The week's change is −12.3% [change_7d].
    It is up 3% today and 42% on the month [change_24h, change_30d].
    The price is above $100 [price].
    It trades between $100 and $110 [price].
    Liquidity is $1.1-1.3M [liquidity].
    The bands span $91.40–$118.60 [bb_lower][bb_upper].
    RSI is about 60 [rsi14].
    RSI(14) is 61 and the price is $104 [price, rsi14].
    RSI [rsi14] is 61 and MACD [macd] is -0.42.
    RSI is 61 [RSI14], below the 70 overbought line.
    RSI is 61 [rsi14], some way from 70.
    MACD rose to -0.42 [macd].
    The price is 6.3% above its 50-day average [price, sma50].
    Volume is 4.4x liquidity [volume_24h, liquidity].
    Buys are 60% of trades [buys_24h, sells_24h].
    Only 20% is locked [locked_liquidity], leaving 80% free.
    It is 22.5% off its high [drawdown].
    The pool is 412 days old [age].
    The pool is over one year old [age].
    | RSI (14) | 61.2 | Neutral. Not stretched [rsi14] |
    Honeypot: no [honeypot].
    I would cut the order from $500 [order_size] to $250.
    A close below $98.20 [sma50] would end the trend.`,
  // Code alone never verifies a paraphrase of a source, whose figures may be said there of something else.
  cited: `
    It raised $12.5M [S1].
    Deposits are down 18% [S1].
    It is on 3 exchanges [S1].
    Fees passed $4 million [S2].
    The founder said "we are not planning a token sale. Not this year" [S1].
    The founder said “We are not … a token sale.” [S1]
    A listing is near [S2].
    The price is above the 50-day average [price, sma50].
    The rule is close/SMA50 > 1 [sma50].
    Uniswap v3 lists this ERC-20 on Layer 2 since March 3, 2024 [S1].
    Mint authority is revoked [mint_authority].
    It is not a honeypot [honeypot].
    Holders can be frozen [freeze_authority].
    I would sell if RSI drops below 40 [rsi14].
    My stop is $90, just under the lower band [bb_lower].
    The bear calls it "dead money", but a listing is near [S2].`,
  mismatch: `
    RSI is 71 [rsi14].
    RSI is 60 [rsi14].
    RSI is 61% [rsi14].
    RSI is above 70 [rsi14].
    It is up 12% [change_7d].
    It is down 3.1% [change_24h].
    The change is 12.3% [change_7d].
    It is down 12.3% this month [change_7d].
    It is up 3% today and 12% on the week [change_24h, change_7d].
    MACD is 0.42 [macd].
    Liquidity is $1.2B [liquidity].
    Market cap is over $2.4M [market_cap].
    Liquidity is €1.2M [liquidity].
    The range is $0.000212 [atr14].
    The range is $0.00 [atr14].
    It is up 81% [holders].
    The price is below $100 [price].
    It trades between $110 and $120 [price].
    The bands span $91.40–$128.60 [bb_lower, bb_upper].
    It holds above $90 [sma50].
    Volume is $1.2M [volume_24h] and liquidity is $5.4M [liquidity].
    Volume is $1.2M and liquidity is $5.4M [volume_24h, liquidity].
    We see $1.2M [volume_24h] against $1.2M [liquidity].
    Liquidity is $5.4M [volume_24h].
    The price is 6.3% below its 50-day average [price, sma50].
    The price is below the 50-day average [price, sma50].
    It trades below its 50-day average [close_vs_sma50].
    MACD is above its signal line [macd, macd_signal].
    The pool is 41 days old [age].
    I would not buy with RSI at 71 [rsi14].
    A close below $95.20 [sma50] would end the trend.
    The 5% stop [stop_distance] is tight.
    Honeypot: yes [honeypot].
    It is a honeypot [honeypot].
    The team can still mint more [mint_authority].
    Mint authority has not been revoked [mint_authority].
    Mint and freeze authorities are both revoked [mint_authority, freeze_authority].
    It raised $15M [S1].
    It raised $12.5M [S2].
    Deposits rose 18% [S1].
    An unlock comes in 40 days [S1].
    The founder said "we are planning a token sale" [S1].`,
  unsupported: `
    RSI is 61.
    I think whales hold 40% of the supply.
    I would note that volume rose 40%.
    The pool is 3 days old.
    Sell tax is 5%.
    The trend is strong [adx].
    A listing is near [S9].
    The price is $104 [price], up 81%.`,
  opinion: `
    The trend looks tired.
    FINAL TRANSACTION PROPOSAL: **BUY**
    Buy 5% of equity with an 8% stop and a 20% target over 14 days.
    Size: 5%, stop-loss: 8%, take-profit: 20%, confidence: 0.65, horizon: 14 days.
    I would add above $120.
    A daily close below $90 would prove me wrong.
    If RSI falls under 40 or liquidity drops below $1M, I am out.
    It could fall 30% from here.
    The 50-day average, RSI(14) and MACD (12, 26, 9) disagree on 2026-03-04.
    There are 3 reasons to doubt the top 10 holders.`,
};

describe.each(Object.entries(CASES))("%s", (status, cases) => {
  test.each(lines(cases))("%s", (text) => expect(statuses(text)).toEqual([status]));
});

test.each([
  ["RSI is 71 [rsi14].", "Says 71; RSI (14) is 61.2."],
  ["It rose 12% [change_7d].", "Says up 12%; Price change, 7 days is -12.3%."],
  ["It zigzagged 41.8% [change_30d].", "Says 41.8% with no clear direction; Price change, 30 days is 41.8%."],
  ["It raised $15M [S1].", "Says $15M; that is not in the stored text of S1."],
  ["It has 900 holders.", "Gives 900 with no citation for it."],
  ["It is strong [adx].", "Cites adx, which this run's evidence does not hold."],
  ["More can be minted [mint_authority].", "Says yes; the evidence for “More can be minted” is no."],
])("explains what is wrong with %s", (text, note) => {
  expect(auditText(text, EVIDENCE)[0].note).toBe(note);
});

test("lists each cited key once, as the evidence spells it", () => {
  expect(auditText("It holds [Price, s1] and holds [price].", EVIDENCE)).toEqual([
    { text: "It holds [Price, s1] and holds [price].", cites: ["price", "S1"], status: "cited" },
  ]);
});

test("splits Markdown into sentences, items and rows", () => {
  const text = [
    "## Trend",
    "**Firm.** RSI is 61 vs. a calm week. [rsi14] It costs $104.37.[price][S2] Fine!",
    "",
    "1. Liquidity is",
    "   about $1.2M [liquidity]",
    "> - [x] Checked",
    "---",
    "| Fact | Value |",
    "|---|---|",
    "| RSI | 61 [rsi14] |",
  ].join("\n");
  expect(auditText(text, EVIDENCE).map((claim) => claim.text)).toEqual([
    "**Firm.**",
    "RSI is 61 vs. a calm week. [rsi14]",
    "It costs $104.37.[price][S2]",
    "Fine!",
    "Liquidity is\n   about $1.2M [liquidity]",
    "Checked",
    "| RSI | 61 [rsi14] |",
  ]);
});

test("reads a list of what would prove the speaker wrong as thresholds", () => {
  expect(statuses("**Wrong if**\n\n- Liquidity under $1M\n- RSI above 80")).toEqual(Array(3).fill("opinion"));
});

test("audits a heading that states a figure", () => {
  expect(statuses("# Up 300% this year")).toEqual(["unsupported"]);
});

test("audits a sentence that never ends in parts, and misses none of its figures", () => {
  const text = Array.from({ length: 800 }, (_, n) => `$${1000 + n}.17 [price],`).join(" ");
  const claims = auditText(text, EVIDENCE);
  expect(claims.map((claim) => claim.text).join(" ")).toBe(text);
  expect(new Set(claims.map(({ status, text }) => `${status} ${text.length <= 1500}`))).toEqual(
    new Set(["mismatch true"]),
  );
});

test("lets other work run while it audits a long reply", async () => {
  const text = "The price is $5 [price]. ".repeat(2000);
  const order = [];
  setTimeout(() => order.push("other work"));
  expect(await auditReply(text, EVIDENCE, new AbortController().signal)).toHaveLength(2000);
  expect(order).toEqual(["other work"]);
});

test("replies that end together are audited in turn, with other work between them", async () => {
  const order = [];
  const audit = async (name) => {
    await auditReply("The price is $5 [price]. ".repeat(20), EVIDENCE, new AbortController().signal);
    order.push(name);
    setImmediate(() => order.push("other work"));
  };
  await Promise.all(["a", "b", "c"].map(audit));
  expect(order.indexOf("other work")).toBeGreaterThan(0);
  expect(order.indexOf("other work")).toBeLessThan(order.indexOf("c"));
});

test("a cancelled audit does not hold up the next", async () => {
  const text = "The price is $5 [price].";
  await expect(auditReply(text, EVIDENCE, AbortSignal.abort("Cancelled"))).rejects.toBe("Cancelled");
  expect(await auditReply(text, EVIDENCE, new AbortController().signal)).toHaveLength(1);
});
