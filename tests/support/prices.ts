import { DAY_MS } from "@/lib/core/time";

export const FIRST_DAY = Date.UTC(2021, 0, 1);

/** Made-up candles that rise and fall in waves, with noise. The same arguments give the same series. */
export function wanderingSeries(length: number, intervalMs = DAY_MS) {
  const noise = (step: number) => (Math.sin(step * 12.9898) * 43_758.5453) % 1;
  const priceAt = (step: number) =>
    Number(
      (100 * Math.exp(0.5 * Math.sin(step / 25) + 0.15 * Math.sin(step / 7) + 0.03 * noise(step))).toFixed(4),
    );
  const candles = Array.from({ length }, (_, step) => {
    const [open, close] = [priceAt(step), priceAt(step + 1)];
    const [high, low] = [Math.max(open, close) + 1, Math.min(open, close) - 1];
    return { time: FIRST_DAY + step * intervalMs, open, high, low, close, volume: 1000 + (step % 13) * 100 };
  });
  return { intervalMs, candles };
}

export function toCsv(candles) {
  const rows = candles.map(({ time, open, high, low, close, volume }) =>
    [new Date(time).toISOString(), open, high, low, close, volume].join(),
  );
  return ["time,open,high,low,close,volume", ...rows].join("\n");
}
