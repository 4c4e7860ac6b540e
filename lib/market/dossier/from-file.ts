import { closedBy } from "@/lib/core/candles";
import { ParleyError } from "@/lib/core/errors";
import type { Dossier, Gap } from "@/lib/core/evidence";
import { toFacts } from "@/lib/core/facts";
import { plural } from "@/lib/core/format";
import { plainLine } from "@/lib/core/text";
import { endOfUtcDay, utcDay } from "@/lib/core/time";
import { changeFacts, chartGaps, forChart, indicatorFacts, lastClose, MIN_CANDLES } from "../chart-facts";
import { readPriceFile } from "../price-file/read";

const VENDOR = "Price file";

const GAPS: Gap[] = [
  {
    topic: "market",
    reason: "A price file gives no liquidity and no currency. Its prices are taken to be in USD.",
  },
  { topic: "fundamentals", reason: "A price file says nothing of supply, holders or safety." },
  { topic: "news", reason: "A price file holds no news." },
  { topic: "social", reason: "A price file holds no social data." },
];

/** A dossier as of the file's last candle, or the last one closed by `day`. Throws `bad_file` or `too_little_history`. */
export function dossierFromFile(file: { name: string; bytes: Uint8Array }, day: string | null): Dossier {
  const name = plainLine(file.name.split(/[\\/]/).at(-1) ?? "", 120) || "prices";
  const whole = readPriceFile(file.bytes);
  const series = day === null ? whole : closedBy(whole, endOfUtcDay(day));
  if (series.candles.length < MIN_CANDLES) {
    const when =
      day === null ? "" : ` closed by ${day} (it starts on ${utcDay(new Date(whole.candles[0]?.time ?? 0))})`;
    const has = `${name} has ${plural(series.candles.length, "candle")}${when}.`;
    throw new ParleyError("too_little_history", `${has} An analysis needs at least ${MIN_CANDLES}.`);
  }
  const latest = lastClose(series);
  return {
    token: {
      chain: "file",
      address: name,
      symbol: plainLine(name.replace(/(?<=.)\.\w+$/, ""), 20),
      name,
      decimals: null,
    },
    mode: "file",
    asOf: latest.time.toISOString(),
    facts: [
      ...toFacts({ price: latest.priceUsd }, VENDOR, latest.time),
      ...changeFacts(series, VENDOR, latest),
      ...indicatorFacts(series, VENDOR),
    ],
    sources: [],
    gaps: [...chartGaps(series, day === null ? latest.time : endOfUtcDay(day)), ...GAPS],
    series: forChart(series),
  };
}
