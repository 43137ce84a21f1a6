/**
 * Examples as targets. What a partial example leaves unlabelled is not taken as negative: a thing
 * that is there goes unlabelled with some probability, and the likelihood allows for that
 * (Elkan and Noto 2008).
 */
import type { RelationsExample } from "../../formats/relations/example.ts";
import { type Candidate, pairsAmong } from "../../models/heads/pair.ts";
import { OUTSIDE, tagAt, tagCount, typeOfTag } from "../../models/heads/tag.ts";
import { directedRelations } from "../../models/relations/facts.ts";
import { sentences } from "../../text/sentences.ts";
import type { ExtractorConfig } from "./model.ts";
import { type Window, windowsOf } from "./windows.ts";

export interface Targets {
  windows: Window[];
  /** [words, tags]: how likely each word's annotation is, were its true tag this one. */
  likelihoods: number[];
  /** `labelled` is how likely a relation of the pair is to be listed, if it holds. */
  pairs: (Candidate & { labels: number[]; labelled: number })[];
}

/** For a partial example, its share of labelled entities is reckoned from this density. */
const WORDS_PER_ENTITY = 5;
const MAX_LABELLED_SHARE = 0.8;
const LABELLED_RELATIONS = 0.4;
/** An example of so few sentences is kept whole, since it is often one that was split wrongly. */
const WHOLE_SENTENCES = 3;

function windowsOfExample({ text }: RelationsExample, size: number): Window[] {
  const spans = sentences(text);
  const stretches = spans.length <= WHOLE_SENTENCES ? [{ start: 0, end: text.length }] : spans;
  return stretches.flatMap((span) => windowsOf(text, span, size));
}

/** The entities within a window, by their words. One that ends inside a word takes all of it. */
function entitiesIn({ words }: Window, { entities }: RelationsExample) {
  const [first, last] = [words[0].start, words.at(-1)!.end];
  return entities.flatMap(({ start, end, type }, index) => {
    if (end <= first || start >= last) return [];
    const from = words.findIndex((word) => word.end > start);
    return [{ index, type, from, to: words.findLastIndex((word) => word.start < end) + 1 }];
  }).sort((a, b) => a.from - b.from || b.to - a.to);
}

export function targetsOf(
  { types, closedTypes, labels }: ExtractorConfig,
  examples: RelationsExample[],
  windowWords: number,
): Targets {
  const targets: Targets = { windows: [], likelihoods: [], pairs: [] };
  const tags = tagCount(types.length);
  const isOpen = types.map((type) => closedTypes.length > 0 && !closedTypes.includes(type));
  let row = 0;
  for (const example of examples) {
    const { entities, partial = [] } = example;
    const thingsOf = (head: number, tail: number) =>
      JSON.stringify([entities[head].id ?? head, entities[tail].id ?? tail]);
    const relations = directedRelations(example);
    const listed = Map.groupBy(relations, ({ head, tail }) => `${head} ${tail}`);
    const relatedThings = new Set(relations.map(({ head, tail }) => thingsOf(head, tail)));
    const saysNothingOfRelations = partial.includes("relations") && relations.length === 0;

    for (const window of windowsOfExample(example, windowWords)) {
      const [own, count] = [entitiesIn(window, example), window.words.length];
      const share = Math.min(MAX_LABELLED_SHARE, own.length * WORDS_PER_ENTITY / count);
      const unmarked = Array.from({ length: tags }, (_, tag) => {
        if (tag === OUTSIDE) return 1;
        return partial.includes("entities") ? 1 - share : Number(isOpen[typeOfTag(tag)]);
      });
      const rows: number[][] = new Array(count).fill(unmarked);
      // Tags cannot nest, so of entities that overlap the first and longest is taught.
      let free = 0;
      for (const { from, to, type } of own) {
        if (from < free) continue;
        const known = types.indexOf(type ?? "");
        for (let at = from; at < to; at++) {
          rows[at] = new Array(tags).fill(0);
          for (const each of known < 0 ? types.keys() : [known]) {
            rows[at][tagAt(each, at, from, to)] = 1;
          }
        }
        free = to;
      }
      for (const likelihoods of rows) targets.likelihoods.push(...likelihoods);

      const candidates = saysNothingOfRelations || labels.length === 0 ? [] : pairsAmong(own);
      for (const [head, tail] of candidates) {
        const stated = listed.get(`${head.index} ${tail.index}`);
        // A document lists a fact once, though other mentions of the two things may state it too.
        const isElsewhere = !stated && relatedThings.has(thingsOf(head.index, tail.index));
        if (isElsewhere || head.from < tail.to && tail.from < head.to) continue;
        targets.pairs.push({
          head: [row + head.from, row + head.to],
          tail: [row + tail.from, row + tail.to],
          window: [row, row + count],
          labels: (stated ?? []).map(({ label }) => labels.indexOf(label)).filter((id) => id >= 0),
          labelled: stated || !partial.includes("relations") ? 1 : LABELLED_RELATIONS,
        });
      }
      targets.windows.push(window);
      row += count;
    }
  }
  return targets;
}
