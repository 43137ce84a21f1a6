/**
 * Examples as targets. What a partial example leaves unlabelled is not taken as negative: a thing
 * that is there goes unlabelled with some probability, and the likelihood allows for that
 * (Elkan and Noto 2008).
 */
import type { RowSpan } from "../../compute/ops/span-max.ts";
import { NO_RELATION, type RelationsExample } from "../../formats/relations/example.ts";
import type { WordEncoder } from "../../models/backbones/words.ts";
import { type Candidate, pairsAmong } from "../../models/heads/pair.ts";
import { type Found, OUTSIDE, tagAt, tagCount, typeOfTag } from "../../models/heads/tag.ts";
import { directedRelations, thingsOf } from "../../models/relations/facts.ts";
import { SAME_THING } from "../../models/relations/names.ts";
import { WHOLE_SENTENCES } from "../../models/relations/survey.ts";
import { sentences } from "../../text/sentences.ts";
import type { ExtractorConfig } from "./model.ts";
import { mentionsOf, type Window, windowsOf, wordsUnder } from "../../models/relations/windows.ts";

/** A window of an example. */
export interface Passage extends Window {
  example: RelationsExample;
  /** The row of its first word, among the words of the batch. */
  row: number;
  /** The example's entities within it, by their words. */
  entities: { index: number; from: number; to: number }[];
}

/** Two things. A relation holds between them if any pair of their mentions states it. */
export interface ThingPair {
  /** Which of the candidates are pairs of their mentions. */
  candidates: RowSpan;
  labels: number[];
  /** For each relation, how likely it is to be listed if it holds. */
  coverage: Float32Array;
  weight: number;
}

/** For a partial example, its share of labelled entities is reckoned from this density. */
const WORDS_PER_ENTITY = 5;
const MAX_LABELLED_SHARE = 0.8;
const LABELLED_RELATIONS = 0.4;
/** Whoever names only some entities lists few of the facts about the others. */
const LABELLED_OF_UNNAMED = 0.2;
/** A passage that labels fewer pairs for its length counts more, so that dense ones cannot drown it. */
const WORDS_PER_FACT = 8;
const MAX_WEIGHT = 4;

export function passagesOf(
  { documents }: ExtractorConfig,
  examples: RelationsExample[],
  encoder: WordEncoder,
): Passage[] {
  let row = 0;
  return examples.flatMap((example) => {
    const { text } = example;
    const spans = sentences(text);
    const isWhole = !documents && spans.length <= WHOLE_SENTENCES;
    const stretches = isWhole ? [{ start: 0, end: text.length }] : spans;
    return Array.from(windowsOf(text, stretches, encoder, documents), (window) => {
      const { words } = window;
      const entities = example.entities.flatMap((entity, index) => {
        const under = wordsUnder(window, entity);
        return under ? [{ index, ...under }] : [];
      }).sort((a, b) => a.from - b.from || b.to - a.to);
      return { ...window, example, entities, row: (row += words.length) - words.length };
    });
  });
}

/** [words, tags]: how likely each word's annotation is, were its true tag this one. */
export function tagLikelihoods(
  { types, closedTypes }: ExtractorConfig,
  { example, entities, words }: Passage,
): number[][] {
  const tags = tagCount(types.length);
  const share = Math.min(MAX_LABELLED_SHARE, entities.length * WORDS_PER_ENTITY / words.length);
  const coverageOf = (type: string) =>
    example.coverage?.[type] ??
      (example.partial?.includes("entities")
        ? share
        : Number(closedTypes.length === 0 || closedTypes.includes(type)));
  const unmarked = Array.from(
    { length: tags },
    (_, tag) => tag === OUTSIDE ? 1 : 1 - coverageOf(types[typeOfTag(tag)]),
  );
  const rows: number[][] = new Array(words.length).fill(unmarked);
  // Tags cannot nest, so of entities that overlap the first and longest is taught.
  let free = 0;
  for (const { index, from, to } of entities) {
    if (from < free) continue;
    const known = types.indexOf(example.entities[index].type ?? "");
    for (let at = from; at < to; at++) {
      rows[at] = new Array(tags).fill(0);
      for (const each of known < 0 ? types.keys() : [known]) {
        rows[at][tagAt(each, at, from, to)] = 1;
      }
    }
    free = to;
  }
  return rows;
}

/** The pairs of a passage's listed entities, and of any that the model has `found` beside them. */
export function pairTargets(
  { labels, unused = [], documents }: ExtractorConfig,
  passages: Passage[],
  found: (passage: Passage) => Found[] = () => [],
): { candidates: Candidate[]; things: ThingPair[] } {
  const [candidates, things] = [[] as Candidate[], [] as ThingPair[]];
  const sameThing = labels.indexOf(SAME_THING);
  for (const passage of labels.length > 0 ? passages : []) {
    const { example, entities, words } = passage;
    const isPartial = example.partial?.includes("relations");
    const relations = directedRelations(example);
    if (isPartial && relations.length === 0) continue;

    const thingOf = thingsOf(example);
    const extra = found(passage)
      .filter(({ from, to }) => !entities.some((own) => own.from < to && from < own.to))
      .map(({ from, to }) => ({ index: -1, from, to }));
    const inOrder = [...entities, ...extra].sort((a, b) => a.from - b.from);
    const mentions = mentionsOf(passage, passage.row, inOrder).map((mention) => (
      { ...mention, thing: thingOf(example.entities[mention.index] ?? mention) }
    ));
    const keyOf = (head: string, tail: string) => `${head}\0${tail}`;
    const listed = Map.groupBy(
      relations,
      ({ head, tail }) => keyOf(thingOf(example.entities[head]), thingOf(example.entities[tail])),
    );
    const isHere = (index: number) => entities.some((own) => own.index === index);
    const coverageOf = (usual: number) =>
      Float32Array.from(
        labels,
        (label) => unused.includes(label) ? 0 : example.coverage?.[label] ?? usual,
      );
    const usual = isPartial ? example.coverage?.["*"] ?? LABELLED_RELATIONS : 1;
    const isByNames = !isPartial && relations.length > 0 && example.partial?.includes("entities");
    const [ofListed, ofUnlisted, ofUnnamed] = [1, usual, isByNames ? LABELLED_OF_UNNAMED : usual]
      .map(coverageOf);
    const density = WORDS_PER_FACT * (relations.length + 1) / words.length;
    const weight = Math.max(1, Math.min(MAX_WEIGHT, 1 / density));

    const pairs = pairsAmong(mentions, documents).filter(({ head, tail }) =>
      head.text !== tail.text
    );
    const groups = Map.groupBy(
      pairs,
      ({ head, tail }, place) => head.thing === tail.thing ? place : keyOf(head.thing, tail.thing),
    );
    for (const [key, own] of groups) {
      const stated = typeof key === "string" ? listed.get(key) : undefined;
      // A document lists a fact once, and this window may lack the mentions that state it.
      if (stated?.every(({ head, tail }) => !isHere(head) || !isHere(tail))) continue;
      const ids = typeof key === "number"
        ? [sameThing]
        : (stated ?? []).filter(({ label }) => label !== NO_RELATION)
          .map(({ label }) => labels.indexOf(label));
      const isNamed = own.some(({ head, tail }) => head.index >= 0 && tail.index >= 0);
      things.push({
        candidates: [candidates.length, candidates.push(...own)],
        labels: ids.filter((id) => id >= 0),
        coverage: stated ? ofListed : isNamed ? ofUnlisted : ofUnnamed,
        weight,
      });
    }
  }
  return { candidates, things };
}
