/** Rewrites of a sentence in which a word or a phrase, or a few, are replaced. */
import { gapBetween } from "../../formats/relations/example.ts";
import type { Edit } from "../../text/edits.ts";
import type { Lemma } from "./grammar.ts";
import { replacements, type Sources, type WordMethod } from "./replacements.ts";

export function inRandomOrder<Item>(items: Item[], random: () => number): Item[] {
  return items.map((item) => ({ item, key: random() })).sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

function wordEdits(sources: Sources, method: WordMethod, sentence: string, confidence?: number) {
  const targetsOf = (lemma: Lemma) => replacements(sources, method, lemma, confidence);
  return sources.grammar.slots(sentence, (lemma) => targetsOf(lemma).length > 0)
    .filter(({ negated }) => !(negated && method === "antonym"))
    .flatMap((slot) => targetsOf(slot).flatMap((target) => slot.fill(target) ?? []));
}

/** Only links that are taken at their word, unless a request asks for less. */
const PARAPHRASE_CONFIDENCE = Infinity;

/** The edits that a method offers, in groups. A later group is for when the earlier give nothing. */
export function* editsOf(
  sources: Sources,
  method: WordMethod | "paraphrase",
  sentence: string,
  confidence?: number,
): Generator<Edit[]> {
  if (method !== "paraphrase") return yield wordEdits(sources, method, sentence, confidence);
  yield [
    ...wordEdits(sources, "synonym", sentence, confidence ?? PARAPHRASE_CONFIDENCE),
    ...sources.grammar.phrases(sentence),
  ];
  yield sources.grammar.forms(sentence);
}

/** Up to `most` rewrites in random order, each of up to `size` edits. */
export function combined(edits: Edit[], size: number, most: number, random: () => number) {
  const distinct = [...new Map(edits.map((edit) => [JSON.stringify(edit), edit])).values()];
  return inRandomOrder(distinct, random).slice(0, most).map((first) => {
    const chosen = [first];
    for (const edit of size > 1 ? inRandomOrder(distinct, random) : []) {
      // Each was fitted to its neighbours as they were.
      if (chosen.length < size && chosen.every((each) => gapBetween(each, edit) > 1)) {
        chosen.push(edit);
      }
    }
    return chosen.sort((a, b) => a.start - b.start);
  });
}
