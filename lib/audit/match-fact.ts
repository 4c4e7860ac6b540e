import type { Fact, Unit } from "@/lib/core/evidence";
import { formatFact } from "@/lib/core/format";
import { type FigureUnit, findFigures } from "./figures";
import { agreesWith, roundsTo } from "./rounding";
import { baseKey, isPriceLevel, namedIn, namesOtherWindow } from "./subjects";
import type { Statement } from "./wording";

export type NumericFact = Fact & { value: number };

export function isNumeric(fact: Fact): fact is NumericFact {
  return typeof fact.value === "number";
}

const WRITTEN_AS: Record<Unit, readonly FigureUnit[]> = {
  usd: ["usd", "plain"],
  pct: ["pct", "plain"],
  number: ["plain", "other", "times"],
  count: ["plain"],
  days: ["days", "plain"],
  flag: [],
  text: [],
};

/** Facts for which "up" and "down" are part of the value. */
const SIGNED = /change|_vs_|trend|drawdown|macd|return|pnl/;
/** Facts whose name gives the direction, so that prose may write them with or without a minus. */
const ONE_WAY = /drawdown|stop|loss/;

export function sharesUnit({ unit }: Statement, fact: Fact): boolean {
  // MACD is a difference of two prices.
  return WRITTEN_AS[fact.unit].includes(unit) || (unit === "usd" && fact.key.startsWith("macd"));
}

export function matchesFact(statement: Statement, fact: NumericFact): boolean {
  if (!sharesUnit(statement, fact) || namesOtherWindow(statement, fact)) return false;
  // In "trades above $5 [sma50]" the figure is the average itself, and not a bound on it.
  const isTheLevel = isPriceLevel(fact) && namedIn(statement.clauseBefore).at(-1) !== baseKey(fact);
  const { range, ...alone } = statement;
  const read: Statement = isTheLevel ? { ...alone, bound: 0 } : statement;
  // A model sees only the printed figure, and may round that again: 12.46% to 12.5% to 13%.
  const values = statement.size < 5 * statement.step ? [fact.value] : [fact.value, printedValue(fact)];
  return values.some((value) => matchesValue(read, fact, value));
}

function printedValue(fact: NumericFact): number {
  return Math.sign(fact.value) * (findFigures(formatFact(fact))[0]?.size ?? Math.abs(fact.value));
}

function matchesValue(statement: Statement, { key }: Fact, value: number): boolean {
  const { sign, direction, size, significant } = statement;
  // A round bound is true at any distance; "over $1.2M" for $1.2B is a slip of magnitude.
  const reach = significant.length <= 1 ? Number.POSITIVE_INFINITY : 10;
  const bySize = (): boolean => agreesWith(Math.abs(value), statement, reach);

  if (ONE_WAY.test(key)) return !(key.includes("drawdown") && value < 0 && direction > 0) && bySize();
  if (value === 0 || (!SIGNED.test(key) && value > 0)) return (sign >= 0 || size === 0) && bySize();
  if (size === 0 && statement.bound === 0) return bySize();
  if (direction === 0) return isDistance(statement) ? bySize() : agreesWith(value, statement, reach);
  if (sign !== 0 && !statement.range) return agreesWith(value, statement, reach, sign * size);
  return direction === Math.sign(value) && bySize();
}

/** "A 12% swing" and "within 3% of the average" give a size and no direction. */
function isDistance({ clauseBefore, clauseAfter }: Statement): boolean {
  return (
    /\b(?:within|gap|distance)\b/.test(clauseBefore) ||
    /^ (?:§ )?(?:\w+ly )?(?:move|swing|gap|away|from)\b/.test(clauseAfter)
  );
}

/** Arithmetic on more cited facts than this would match almost any figure by chance. */
const MAX_OPERANDS = 5;

/** Whether the figure is a gap, ratio or share of two cited facts: "5% above its average [price, sma50]". */
export function followsFrom(statement: Statement, facts: readonly NumericFact[]): boolean {
  const operands = facts.slice(0, MAX_OPERANDS);
  return operands.some((a) =>
    operands.some(
      (b) =>
        a !== b &&
        a.unit === b.unit &&
        derivedValues(statement, a, b).some((value) =>
          statement.bound === 0 ? roundsTo(value, statement) : agreesWith(value, statement, 1.5),
        ),
    ),
  );
}

function derivedValues(statement: Statement, a: NumericFact, b: NumericFact): number[] {
  const { unit, direction, clauseBefore, clauseAfter } = statement;
  const ratio = Math.abs(a.value / b.value);
  const gap = Math.abs(a.value - b.value);
  if (unit === "times") return [ratio];
  if (unit === "pct" && a.unit !== "pct") {
    // The price is the subject of "5% above the average", whichever of the two is cited first.
    const isWrongWay =
      direction * (a.value - b.value) < 0 ||
      (direction !== 0 && b.key === "price" && namedIn(clauseAfter).includes(baseKey(a)));
    const share = a.unit === "count" ? [(100 * a.value) / (a.value + b.value)] : [];
    return [100 * ratio, ...share, ...(isWrongWay ? [] : [(100 * gap) / Math.abs(b.value)])];
  }
  if (!sharesUnit(statement, a)) return [];
  const clause = `${clauseBefore}#${clauseAfter}`;
  return [
    ...(/gap|spread|differen|histogram|wid(?:e|th)|by #|# (?:above|below|under|more|fewer|less|away|apart|points)/.test(
      clause,
    )
      ? [gap]
      : []),
    ...(/total|combined|together|round[- ]trip|# (?:trades|transactions|swaps)/.test(clause)
      ? [a.value + b.value]
      : []),
    ...(/ratio|\bper\b|for every/.test(clause) ? [ratio] : []),
  ];
}
