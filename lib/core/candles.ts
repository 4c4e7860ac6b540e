export interface Candle {
  /** When the candle opens, in Unix milliseconds. */
  time: number;
  open: number;
  high: number;
  low: number;
  close: number;
  /** Null where the source has none. */
  volume: number | null;
}

/** Candles of one length, oldest first, with no time repeated. Intervals without trades may be missing. */
export interface Series {
  intervalMs: number;
  candles: Candle[];
}
