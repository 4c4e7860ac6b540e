import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS, utcDay } from "@/lib/core/time";
import { dossierFromFile } from "@/lib/market/dossier/from-file";
import { readPriceFile } from "@/lib/market/price-file/read";
import { reasonsOf, valuesOf } from "./support";

const HEADER = "time,open,high,low,close,volume";
const START = Date.UTC(2024, 2, 1);

const candlesOf = (step = DAY_MS) =>
  Array.from({ length: 20 }, (_, n) => ({
    time: START + n * step,
    open: 1000.5 + n,
    high: 1010.25 + n,
    low: 990 + n,
    close: 1001.5 + n,
    volume: 1500,
  }));

function csv({
  header = HEADER,
  time = (ms) => new Date(ms).toISOString(),
  number = String,
  delimiter = ",",
  step = DAY_MS,
} = {}) {
  const rows = candlesOf(step).map(({ time: ms, ...figures }) => [
    time(ms),
    ...Object.values(figures).map((figure) => number(figure)),
  ]);
  return [header.split(","), ...rows].map((row) => row.join(delimiter)).join("\n");
}

const day =
  (locale, options = {}) =>
  (ms) =>
    new Date(ms).toLocaleDateString(locale, { timeZone: "UTC", ...options });
const withLine = (line, text) =>
  csv()
    .split("\n")
    .with(line - 1, text)
    .join("\n");
const read = (content) => readPriceFile(Buffer.from(content)).series;
const [, ...ROWS] = csv().split("\n");

test.each(
  Object.entries({
    "a byte-order mark and CRLF": `\uFEFF${csv().replaceAll("\n", "\r\n")}\r\n`,
    "UTF-16 with tabs": Buffer.from(`\uFEFF${csv({ delimiter: "\t" })}`, "utf16le"),
    "big-endian UTF-16": Buffer.from(csv(), "utf16le").swap16(),
    "semicolons and decimal commas": csv({
      delimiter: ";",
      number: (n) => n.toLocaleString("de-DE"),
      time: day("de-DE"),
    }),
    "quoted dollars": csv({ number: (n) => `"$${n.toLocaleString("en-US")}"`, time: day("en-US") }),
    "day-first dates": csv({ time: day("en-GB") }),
    "month names": csv({ time: (ms) => `"${day("en-US", { dateStyle: "medium" })(ms)}"` }),
    seconds: csv({ time: (ms) => ms / 1000 }),
    "milliseconds and no header": csv({ time: String }).replace(`${HEADER}\n`, ""),
    "a title and no header": csv({ time: String }).replace(HEADER, "SOL candles,,,,,"),
    "grouped milliseconds": csv({ time: (ms) => `"${ms.toLocaleString("en-US")}"` }),
    "rounded milliseconds beside a date": csv({
      header: "Unix,Date,open,high,low,close,volume",
      time: (ms) => `1.70925E+12,${day("en-US")(ms)}`,
    }),
    "a row of units": csv().replace("\n", "\n,USD,USD,USD,USD,SOL\n"),
    "spreadsheet day numbers": csv({ time: (ms) => ms / DAY_MS + 25_569 }),
    "a zone": csv({ time: (ms) => `${utcDay(new Date(ms))} 05:30:00+05:30` }),
    "a column for the time of day": csv({
      header: `Date,${HEADER}`,
      time: (ms) => `${utcDay(new Date(ms))},00:00`,
    }),
    "a title, blank rows and a note": `Prices\n\n${csv()}\n,,,,,\nSource: an exchange`,
    "newest first, with a row repeated": [HEADER, ...ROWS.toReversed(), ROWS[0]].join("\n"),
    "a day without prices": `${csv()}\n2024-03-21,null,null,null,null,null`,
    "JSON objects": JSON.stringify(candlesOf()),
  }),
)("a file with %s gives the same candles", (_, content) => {
  expect(read(content)).toEqual({ intervalMs: DAY_MS, candles: candlesOf() });
});

test.each([
  ["", "The file is empty."],
  ["PK\x03\x04", "an Excel workbook"],
  [HEADER, "no rows of prices"],
  ["name,age\na,1", 'No column is named "close"'],
  [withLine(4, "2024-03-03,1000,1010,990,soon,1"), 'Line 4: "soon" is not a number.'],
  [withLine(4, "2024-03-03,1000,1010,990,,1"), "Line 4: a price is missing."],
  [withLine(4, "2024-03-03,1000,1010,990,-5,1"), 'Line 4: "-5" is not a price above zero.'],
  [withLine(4, "2024-03-03,1000,990,1010,1000,1"), "Line 4: open 1000 and close 1000 do not lie between"],
  [withLine(4, '2024-03-03,1000,1010,990,"1000,5",1'), 'Line 4: "1000,5" does not use "."'],
  [withLine(4, "2024-03-03,1000,5,1010,990,1000,1"), "Line 4: there are 7 values where 6"],
  [withLine(21, "2024-03-20,1000,1010,990,10"), "Line 21: there are 5 values where 6"],
  [withLine(4, "2024-02-30,1000,1010,990,1000,1"), 'Line 4: "2024-02-30" is not a date'],
  [withLine(4, "2024-03-02,1000,1010,990,1000,1"), "Lines 3 and 4 give different prices"],
  [withLine(4, "2024-03-02 06:00,1000,1010,990,1000,1"), "Lines 3 and 4 are closer in time"],
  [withLine(4, '2024-03-03,"1000,1010,990,1000,1'), "Line 4: a quotation mark"],
  [csv({ time: () => "1.70925E+12" }), "a spreadsheet has rounded"],
  ["date,close\n01/02/2024,1\n01/03/2024,2", 'Line 2: "01/02/2024" could have its day or its month first.'],
  [
    "date;close\n2024-01-01;1,234\n2024-01-02;1,250",
    'Line 2: "1,234" could have a decimal mark or a thousands',
  ],
])("bad file %# is refused", (content, message) => {
  expect(() => read(content)).toThrow(
    expect.objectContaining({ code: "bad_file", message: expect.stringContaining(message) }),
  );
});

const dossier = (content, date = null) =>
  dossierFromFile({ name: "data/SOL.csv", bytes: Buffer.from(content) }, date);

test("a file's dossier is as of the last candle closed by the date, and knows nothing of later rows", () => {
  const cut = dossier(csv(), "2024-03-16");
  expect(cut).toMatchObject({
    mode: "file",
    asOf: "2024-03-16T23:59:59.999Z",
    token: { chain: "file", symbol: "SOL" },
  });
  expect(valuesOf(cut)).toMatchObject({
    price: 1016.5,
    change_7d: (1016.5 / 1009.5 - 1) * 100,
    rsi14: 100,
    atr14: 20.25,
  });
  expect(cut).toEqual(dossier([HEADER, ...ROWS.slice(0, 16)].join("\n")));
  expect(reasonsOf(dossier(csv(), "2024-06-01"))).toContain("stops at 2024-03-20");
  expect(() => dossier(csv(), "2024-03-03")).toThrow("SOL.csv has 3 candles closed by 2024-03-03");
});

test("other intervals put a suffix on their indicators", () => {
  const values = valuesOf(dossier(csv({ step: 4 * HOUR_MS })));
  expect(values).toHaveProperty("rsi14_4h");
  expect(values).not.toHaveProperty("rsi14");
});

test("CoinGecko's snapshots close the day before, and give no range", () => {
  const rows = candlesOf().map(({ time, close }) => `${utcDay(new Date(time))} 00:00:00 UTC,${close}`);
  const found = dossier(["snapped_at,price", ...rows, "2024-03-20 09:41:07 UTC,5"].join("\n"));
  expect([found.asOf, valuesOf(found).price, valuesOf(found).atr14]).toEqual([
    "2024-03-19T23:59:59.999Z",
    1020.5,
    undefined,
  ]);
});

test.each([
  ["ETH_BTC-5m.json", csv(), "BTC"],
  ["freqtrade-eth-btc-5m.csv", csv(), "BTC"],
  ["BINANCE_BTCUSDT, 1D.csv", csv(), "USD"],
  ["prices.csv", `PEPE/EUR daily\n${csv()}`, "EUR"],
  ["prices.csv", csv({ header: "time,open,high,low,Close (GBP),volume" }), "GBP"],
  ["prices.csv", csv({ number: (n) => `${n} €` }), "EUR"],
  ["coinmarketcap-btc-1d.csv", csv(), null],
  ["WSTETH.csv", csv(), null],
])("the quote currency of %s, case %#", (name, content, quote) => {
  expect(readPriceFile(Buffer.from(content), name).quote).toBe(quote);
});

test("a file in another currency has no figure in dollars", () => {
  const { facts, quote } = dossierFromFile({ name: "ETH_BTC.csv", bytes: Buffer.from(csv()) }, null);
  expect(quote).toBe("BTC");
  expect(facts[0]).toMatchObject({ key: "price", unit: "number", label: "Price, in BTC" });
  expect(facts.map(({ unit }) => unit)).not.toContain("usd");
});

test("a tenfold jump is a gap in the dossier only where candles are missing", () => {
  const jump = (date) => reasonsOf(dossier(`${csv()}\n${date},20000,20000,20000,20000,1`));
  expect(jump("2024-03-25")).toContain("jumps tenfold");
  expect(jump("2024-03-21")).not.toContain("jumps tenfold");
});

test("a file over 100 MB is refused unread", () => {
  expect(() => readPriceFile(new Uint8Array(100_000_001))).toThrow("larger than 100 MB");
});
