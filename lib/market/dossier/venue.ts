import { formatPct, formatUsd } from "@/lib/core/format";
import { ageDays, deepestPool, oldestPool, priceOf } from "../pools";
import { type Answered, inTurn, isAnswered, type Outcome } from "../router";
import { changePct } from "../series";
import type { Listing, Pool } from "../vendor";
import {
  factsOf,
  failuresPart,
  gapPart,
  type Inquiry,
  joinParts,
  missingPart,
  type Part,
  traced,
} from "./part";

/** Vendors' prices that are further apart than this are flagged. */
const MAX_SPREAD_PCT = 3;

/** Where a token trades, by the first vendor that knows. */
export interface Venue {
  listing: Answered<Listing> | null;
  /** The pool whose price and candles stand for the token's. */
  pool: Pool | null;
  outcomes: Outcome<Listing>[];
}

/** A live run hears every vendor, to compare their prices. A past run needs only a name and a pool. */
export function askVenue({ router, token, asOf, live }: Inquiry): {
  venue: Promise<Venue>;
  everyone: Promise<Outcome<Listing>[]>;
} {
  // Today's depth would tell a past run which pool went on to thrive, so it goes by age.
  const choose = ({ pools }: Listing): Pool | null =>
    live
      ? deepestPool(pools)
      : oldestPool(pools.filter(({ createdAt }) => Number(createdAt) <= asOf.getTime()));
  const hasPool = (listing: Listing): boolean => choose(listing) !== null;
  const asked = live ? router.all("pools", token) : [];
  const heard = live
    ? inTurn(
        asked.map((outcome) => () => outcome),
        hasPool,
      )
    : router.first("pools", token);
  const venue = heard.then((outcomes) => {
    const answered = outcomes.filter(isAnswered);
    const listing = answered.find(({ answer }) => hasPool(answer)) ?? answered[0] ?? null;
    return { listing, pool: listing && choose(listing.answer), outcomes };
  });
  return { venue, everyone: Promise.all(asked) };
}

export function venuePart(inquiry: Inquiry, { listing, pool, outcomes }: Venue): Part {
  const { asOf, live } = inquiry;
  if (!listing || !pool)
    return live ? missingPart("market", "No price or liquidity is known.", outcomes) : {};
  const age = ageDays(oldestPool(listing.answer.pools), asOf);
  if (!live) {
    const read = { pool: pool.address, createdAt: pool.createdAt };
    return traced(inquiry, "pools", listing, read, factsOf({ age }, { ...listing, time: asOf }));
  }
  const { priceUsd: price, liquidityUsd: liquidity, volume24hUsd: volume_24h } = pool;
  const values = {
    price,
    liquidity,
    volume_24h,
    pool: pool.name,
    ...listing.answer.values,
    ...pool.values,
    age,
  };
  return joinParts([
    traced(inquiry, "pools", listing, listing.answer, factsOf(values, listing)),
    liquidity === null ? gapPart("market", `${listing.vendor} gives no liquidity for the deepest pool.`) : {},
  ]);
}

/** Compares the price in use with those of the other vendors. */
export function secondOpinionPart(
  inquiry: Inquiry,
  { listing, pool }: Venue,
  everyone: Outcome<Listing>[],
): Part {
  const price = pool?.priceUsd;
  if (!listing || !price) return {};
  const rivals = everyone.filter(isAnswered).flatMap((rival) => {
    const theirs = rival === listing ? undefined : priceOf(rival.answer)?.priceUsd;
    return theirs ? { rival, theirs, spread: Math.abs(changePct(price, theirs) ?? 0) } : [];
  });
  const furthest = rivals.sort((a, b) => b.spread - a.spread)[0];
  if (!furthest || furthest.spread <= MAX_SPREAD_PCT) return failuresPart("market", everyone);
  const { rival, theirs, spread } = furthest;
  return joinParts([
    traced(inquiry, "pools", rival, rival.answer, factsOf({ price_spread: spread }, rival)),
    gapPart(
      "market",
      `The price is uncertain: ${listing.vendor} says ${formatUsd(price)} and ${rival.vendor} says ${formatUsd(theirs)}, ${formatPct(spread)} apart.`,
    ),
  ]);
}
