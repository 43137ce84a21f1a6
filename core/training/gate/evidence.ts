/** What the gate learns of a new version and the live one, as sums that survive between slices. */
import type { Mark } from "../../metrics/marks.ts";
import { sumTallies, type Tally } from "../../metrics/tally.ts";

/** Where examples come from. The first four show what the live version knew. */
export type Source =
  /** Those that the live version carries. */
  | "probes"
  /** The job's validation corpora. */
  | "validation"
  /** The live version's own held-out and training examples. */
  | "held"
  | "trained"
  /** Those that take the place of its training examples, as when a text is given another label. */
  | "corrected"
  /** Examples that are new to it: held out, or trained on by an earlier job or by this one alone. */
  | "newHeld"
  | "earlier"
  | "latest";

/** Sums over pairs of marks. */
export interface Pairs {
  count: number;
  own: number;
  live: number;
  /** Of the differences. */
  squares: number;
  /** The live version's marks that have an agreement, and the sum of those and of their squares. */
  opinions: number;
  agreement: number;
  agreementSquares: number;
}

export interface Findings {
  inputs: number;
  all: Pairs;
  /** A list, as a topic is a user's text and may be `__proto__`. */
  topics: [string, Pairs][];
}

export type Evidence = Partial<Record<Source, Findings>>;

const NONE = {
  ...{ count: 0, own: 0, live: 0, squares: 0 },
  ...{ opinions: 0, agreement: 0, agreementSquares: 0 },
};

const sum = (all: Partial<Pairs>[]) => ({ ...NONE, ...sumTallies(all as Tally[]) });

export function pool(...parts: (Findings | undefined)[]): Findings {
  const found = parts.filter((part) => part !== undefined);
  const byTopic = Map.groupBy(found.flatMap(({ topics }) => topics), ([topic]) => topic);
  return {
    inputs: found.reduce((total, { inputs }) => total + inputs, 0),
    all: sum(found.map(({ all }) => all)),
    topics: [...byTopic].map(([topic, each]) => [topic, sum(each.map(([, pairs]) => pairs))]),
  };
}

/**
 * `own` and `live` are the two versions' marks on the same examples. With `known`, the live
 * version's opinion counts only on those topics.
 */
export function findingsOf(inputs: number, own: Mark[], live: Mark[], known?: Findings): Findings {
  const names = known && new Set(known.topics.map(([name]) => name));
  const each = live.map(({ score, agreement, topics = [] }, index): Findings => {
    const hasOpinion = agreement !== undefined && topics.every((name) => names?.has(name) ?? true);
    const all = sum([
      { count: 1, own: own[index].score, live: score, squares: (own[index].score - score) ** 2 },
      hasOpinion ? { opinions: 1, agreement, agreementSquares: agreement ** 2 } : {},
    ]);
    return { inputs: 0, all, topics: topics.map((topic) => [topic, all]) };
  });
  return { ...pool(...each), inputs };
}
