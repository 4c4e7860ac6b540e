import { LEARNER_NAMES, type Learner, type Recalled } from "@/lib/core/lessons";
import { type Situation, similarity } from "./situation";

export const LESSONS_PER_ROLE = 3;

/** A lesson from a situation less alike than this would mislead more than it would teach. */
const MIN_SIMILARITY = 0.6;

/** A lesson that is kept in memory, as a backtest's are. */
export interface Memory {
  id: string;
  role: Learner;
  text: string;
  situation: Situation;
  /** When its outcome was known, in Unix milliseconds. */
  knownAt: number;
}

export interface Match {
  index: number;
  similarity: number;
}

/** The `limit` most similar of `count` items, the best first. Of two that are equal, the later one wins. */
export function nearest(count: number, similarityAt: (index: number) => number, limit: number): Match[] {
  const best: Match[] = [];
  let floor = MIN_SIMILARITY;
  for (let index = count - 1; index >= 0; index--) {
    const similarity = similarityAt(index);
    if (similarity <= floor) continue;
    best.splice(best.findLastIndex((match) => match.similarity >= similarity) + 1, 0, { index, similarity });
    if (best.length > limit) best.pop();
    if (best.length === limit) floor = best.at(-1)?.similarity ?? floor;
  }
  return best;
}

/** Each role's lessons from the situations most like this one, among those known by `asOf`. */
export function recall(memories: readonly Memory[], situation: Situation, asOf: Date): Recalled {
  const recallFor = (role: Learner): Recalled[Learner] => {
    const known = memories.filter((memory) => memory.role === role && memory.knownAt <= asOf.getTime());
    const at = (index: number): Memory => known[index] as Memory;
    return nearest(known.length, (index) => similarity(situation, at(index).situation), LESSONS_PER_ROLE).map(
      ({ index, similarity }) => ({ id: at(index).id, text: at(index).text, similarity }),
    );
  };
  return Object.fromEntries(LEARNER_NAMES.map((role) => [role, recallFor(role)]));
}
