/** The sets of facts that might answer: what the rules accept, and the best of each other field. */
import type { Fact } from "../graph/graph.ts";
import type { Candidate } from "./candidates.ts";
import type { Query } from "./question.ts";
import { type Appraisal, appraise, promise } from "./score.ts";
import type { Token } from "./tokens.ts";
import { isPossible, nearMisses } from "./vetoes.ts";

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
const MAX_PAIRS = 4;
const END_OF_SPAN =
  /^(?:(.+?) ?)?(?:start|end|from|to|시작|종료)(?: ?(?:date|time|at|일|일시|시간))?$/;

export function highest<Item>(items: Item[], scoreOf: (item: Item) => number): Item[] {
  const scores = items.map(scoreOf);
  const top = scores.reduce((most, each) => Math.max(most, each), -Infinity);
  return items.filter((_, at) => scores[at] > top - TIE);
}

const columnOf = ({ candidate: { fact, setting } }: Appraisal) =>
  `${setting.role}/${fact.predicate.key}`;

/** The fields that one object grouped, or that are two ends of one span, may answer together. */
function partnersOf({ candidate: { fact, setting } }: Appraisal): string | undefined {
  const { words, sentKey, key } = fact.predicate;
  const span = END_OF_SPAN.exec(words.join(" "));
  const group = span ? span[1] ?? "" : sentKey && sentKey !== key ? words[0] : undefined;
  return group === undefined ? undefined : `${setting.role}/${group}`;
}

export function choicesOf(query: Query, candidates: Candidate[], all: Token[]): Choice[] {
  const appraised = candidates.map((candidate) => appraise(query, candidate, all));
  const missed = nearMisses(query, appraised);
  const appraisals = appraised.filter((each) => !missed.has(each));
  const possible = new Set(appraisals.filter((each) => isPossible(query, each)));
  const ruled = highest([...possible], ({ score }) => score);
  const columns = [...Map.groupBy(appraisals, columnOf).values()].map((column) =>
    highest(column, promise)
  );
  const isRuled = (tied: Appraisal[]) =>
    tied.length === ruled.length && tied.every((each) => ruled.includes(each));
  const others = columns.filter((tied) => !isRuled(tied)).sort(([one], [other]) =>
    promise(other) - promise(one)
  );
  const pairs = [...Map.groupBy(appraisals, partnersOf)]
    .filter(([name, tied]) => name !== undefined && tied.length === 2 && !isRuled(tied))
    .map(([, tied]) => tied.sort((one, other) => promise(other) - promise(one)));
  return [...ruled.length > 0 ? [ruled] : [], ...others].slice(0, MAX_CHOICES)
    .concat(pairs.slice(0, MAX_PAIRS)).map((tied) => ({
      ...tied[0],
      facts: tied.map(({ candidate }) => candidate.fact),
      isRuled: tied === ruled,
      features: {
        "ruled out": Number(!possible.has(tied[0])),
        "a pair": Number(pairs.includes(tied)),
        "a pair, named alike": Number(
          pairs.includes(tied) && promise(tied[0]) - promise(tied[1]) < TIE,
        ),
        "several fields": Number(new Set(tied.map(columnOf)).size > 1),
      },
    }));
}

/** The words of the field's key, after those of the field that holds it. */
export const nameOf = ({ field: { fact }, candidate: { setting } }: Choice): string =>
  [setting.role ?? [], fact.predicate.words].flat().join(" ");
