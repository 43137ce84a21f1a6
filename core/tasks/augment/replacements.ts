/** The words that each word-level method offers in place of a word. */
import type { Table } from "../../models/backbones/word-vectors.ts";
import { memoised } from "../../text/memoised.ts";
import type { Grammar, Lemma } from "./grammar.ts";
import type { Entry, Lexicon } from "./lexicon.ts";

export type WordMethod = "embedding" | "synonym" | "antonym";

export interface Sources {
  grammar: Grammar;
  lexicon: Lexicon;
  table: Table;
  /** The words whose cosine with `word` is `least` or more, the nearest first. */
  neighbours(word: string, least: number): string[];
}

const MIN_CONFIDENCE = 0.5;
/** For vectors that do not say at what cosine their neighbours are interchangeable. */
const MIN_NEIGHBOUR_COSINE = 0.7;
const MAX_NEIGHBOURS = 10;
/** Nearer vectors than this make a dictionary's link surer, and farther ones less sure. */
const SYNONYM_COSINE = 0.75;

export function neighbourFinder(table: Table): Sources["neighbours"] {
  const find = memoised((key) => {
    const [word, least] = key.split("\t");
    const row = table.rowOf(word);
    return row === undefined
      ? []
      : table.nearest(row, MAX_NEIGHBOURS, Number(least)).map(({ word }) => word);
  });
  return (word, least) => find(`${word}\t${least}`);
}

/** Opposites occur in the same contexts, so plain word vectors put them side by side. */
function areOpposed({ grammar, lexicon }: Sources, a: string, b: string): boolean {
  const opposes = (word: string, other: string) =>
    lexicon.entriesOf(word).some(({ relation, target }) =>
      relation === "antonym" && target === other
    );
  const opposesKin = (word: string, other: string) =>
    lexicon.entriesOf(word).some(({ relation, target, confidence = 1 }) =>
      relation === "synonym" && confidence >= MIN_CONFIDENCE && opposes(target, other)
    );
  return grammar.lookOpposed(a, b) || opposes(a, b) || opposes(b, a) || opposesKin(a, b) ||
    opposesKin(b, a);
}

function nearNouns(sources: Sources, { word, pos }: Lemma, given?: number): string[] {
  if (pos !== "noun") return [];
  const least = given ?? sources.table.interchangeable ?? MIN_NEIGHBOUR_COSINE;
  return sources.neighbours(word, least).filter((near) =>
    near !== word && sources.grammar.isNoun(near) && !areOpposed(sources, word, near)
  );
}

function linked(sources: Sources, method: WordMethod, { word, pos }: Lemma, given?: number) {
  const { grammar, lexicon, table } = sources;
  const least = given ?? MIN_CONFIDENCE;
  const rowOf = (lemma: string) => table.rowOf(grammar.rootOf(lemma)) ?? table.rowOf(lemma);
  /** A dictionary also lists rare senses and dead words. The vectors show which pairs are alive. */
  function support(target: string): number {
    const [own, other] = [rowOf(word), rowOf(target)];
    if (other === undefined) return 0.4;
    if (own === undefined) return 0.55;
    return method === "antonym" ? 1 : Math.max(0, table.cosine(own, other) / SYNONYM_COSINE) ** 2;
  }
  function isSure({ target, confidence }: Entry): boolean {
    return confidence === undefined || confidence * support(target) >= least;
  }
  const targets = lexicon.entriesOf(word).filter((entry) =>
    entry.relation === method && (entry.pos ?? pos) === pos && entry.target !== word &&
    isSure(entry) &&
    (method === "antonym" || entry.confidence === undefined ||
      !areOpposed(sources, word, entry.target))
  );
  return [...new Set(targets.map(({ target }) => target))];
}

export function replacements(
  sources: Sources,
  method: WordMethod,
  lemma: Lemma,
  minConfidence?: number,
): string[] {
  return method === "embedding"
    ? nearNouns(sources, lemma, minConfidence)
    : linked(sources, method, lemma, minConfidence);
}
