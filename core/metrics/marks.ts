/** How a model did on one thing that an example asks of it. Two models' marks are compared in pairs. */
export interface Mark {
  /** From 0 to 1. */
  score: number;
  /** The labels, predicates or relations that it bears on. */
  topics?: string[];
  /**
   * Whether the model finds the example's own answer plausible: 1 if it is the model's too, and 0
   * or less on average for an answer drawn at random. Absent if the model has no opinion.
   */
  agreement?: number;
}

/** For a model that ranks its labels, best first. A near miss still agrees, by the log of its rank. */
export function markRanking(ranked: string[], gold: string, topic = gold): Mark {
  const [rank, { length }] = [ranked.indexOf(gold) + 1, ranked];
  const mark = { score: Number(rank === 1), topics: [topic] };
  if (!rank || length < 2) return mark;
  const byChance = ranked.reduce((sum, _, index) => sum + Math.log(index + 1), 0) / length;
  return { ...mark, agreement: 1 - Math.log(rank) / byChance };
}
