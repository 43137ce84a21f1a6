/** Scores of relation classifiers and extractors. `no_relation` is never a hit. */
import type { Tally } from "./tally.ts";

const ratio = (part: number, whole: number) => whole === 0 ? 0 : part / whole;

/** Counts of things that were found, wanted, or both, under `name`. */
export function tallyMatches(name: string, found: Set<string>, wanted: Set<string>): Tally {
  return {
    [`${name} hits`]: found.intersection(wanted).size,
    [`${name} found`]: found.size,
    [`${name} wanted`]: wanted.size,
  };
}

export function scoreMatches(name: string, tally: Tally) {
  const [hits, found, wanted] = ["hits", "found", "wanted"].map((key) =>
    tally[`${name} ${key}`] ?? 0
  );
  return {
    precision: ratio(hits, found),
    recall: ratio(hits, wanted),
    f1: ratio(2 * hits, found + wanted),
  };
}

const DIRECTION = /\(e[12],e[12]\)$/;
const DIRECTED = "directed ";

/**
 * SemEval-2010's official counts, for labels such as `Cause-Effect(e2,e1)`: a relation's two
 * directions are one class, in which the wrong direction is a miss. Other labels count for nothing.
 */
export function tallyDirected(pairs: [gold: string, predicted: string][]): Tally {
  const tally: Tally = {};
  function count(label: string, what: string): void {
    const key = `${DIRECTED}${label.replace(DIRECTION, "")} ${what}`;
    if (DIRECTION.test(label)) tally[key] = (tally[key] ?? 0) + 1;
  }
  for (const [gold, predicted] of pairs) {
    count(gold, "wanted");
    count(predicted, "found");
    if (gold === predicted) count(gold, "hits");
  }
  return tally;
}

/** The official macro-F1, if any gold label had a direction. */
export function scoreDirected(tally: Tally): number | undefined {
  const scores = Object.keys(tally).sort()
    .filter((key) => key.startsWith(DIRECTED) && key.endsWith(" wanted"))
    .map((key) => scoreMatches(key.slice(0, -" wanted".length), tally).f1);
  return scores.length ? scores.reduce((a, b) => a + b) / scores.length : undefined;
}
