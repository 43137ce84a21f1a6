/** The sets of facts that might answer: what the rules accept, and the best of each other field. */
import type { Fact } from "../graph/graph.ts";
import type { Candidate } from "./candidates.ts";
import type { Query } from "./question.ts";
import { type Appraisal, appraise, promise } from "./score.ts";
import type { Token } from "./tokens.ts";
import { possible } from "./vetoes.ts";

export type Features = Record<string, number>;

export interface Choice extends Appraisal {
  facts: Fact[];
  /** The rules alone would answer with it. */
  isRuled: boolean;
  features: Features;
}

const TIE = 0.02;
/** Each costs the encoder some milliseconds the first time. */
const MAX_CHOICES = 24;

export function highest<Item>(items: Item[], scoreOf: (item: Item) => number): Item[] {
  const scores = items.map(scoreOf);
  const top = scores.reduce((most, each) => Math.max(most, each), -Infinity);
  return items.filter((_, at) => scores[at] > top - TIE);
}

const columnOf = ({ candidate: { fact, setting } }: Appraisal) =>
  `${setting.role}/${fact.predicate.key}`;

export function choicesOf(query: Query, candidates: Candidate[], all: Token[]): Choice[] {
  const appraisals = possible(
    query,
    candidates.map((candidate) => appraise(query, candidate, all)),
  );
  const ruled = highest(appraisals, ({ score }) => score);
  const taken = new Set(ruled.map(columnOf));
  const others = [...Map.groupBy(appraisals, columnOf)].filter(([column]) => !taken.has(column))
    .map(([, column]) => highest(column, promise))
    .sort(([one], [other]) => promise(other) - promise(one));
  return [...ruled.length > 0 ? [ruled] : [], ...others].slice(0, MAX_CHOICES).map((tied) => ({
    ...tied[0],
    facts: tied.map(({ candidate }) => candidate.fact),
    isRuled: tied === ruled,
    features: {},
  }));
}
