/** The phases that find a corpus's labels and learn its pieces. A base's keep their numbers. */
import { jsonTensor } from "../../formats/json-tensor.ts";
import type { Counted } from "../../text/pieces/learn.ts";
import { chunksOf, RESERVED, tidyText } from "../../text/pieces/pieces.ts";
import { newExamples } from "../fit/budget.ts";
import { countingPhase, ranked, readCounts } from "../fit/counting-phase.ts";
import { learnPieces } from "../fit/pieces.ts";
import { steppedPhase } from "../fit/stepped.ts";
import { growLabels, labelKey } from "../labels.ts";
import type { Phase } from "../phase.ts";
import { continued } from "../stored.ts";
import { type Labelled, type LabelledConfig, labelsOf, WORDS, wordsOf } from "./model.ts";
import type { CnnOptions } from "./options.ts";

/** Pieces are learned from this many of the commonest chunks. */
const MAX_CHUNKS = 100_000;
/** `SET` counts the examples that have no label or several, by how many. */
const [LABEL, CHUNK, SET] = ["l", "c", "s"];
const MAX_WORDS = 20_000;
/** A rarer word may be one person's name or number, which a model file should not spell out. */
const MIN_WORD_COUNT = 3;

function commonWords(old: Counted, added: Counted): Counted {
  const counts = new Map(old);
  for (const [word, count] of added) counts.set(word, (counts.get(word) ?? 0) + count);
  return ranked(counts, "").filter(([, count]) => count >= MIN_WORD_COUNT).slice(0, MAX_WORDS);
}

const total = (counted: Counted, each: (key: string) => number) =>
  counted.reduce((sum, [key, count]) => sum + each(key) * count, 0);

export const surveyPhases = (cased: boolean): Phase<Labelled, CnnOptions>[] => [
  countingPhase<Labelled, CnnOptions>("survey", CHUNK, () => (example, count) => {
    const { text, labels } = example;
    for (const label of labelsOf(example)) count(LABEL + label);
    if (labels) count(SET + labels.length);
    for (const chunk of chunksOf(tidyText(text, cased))) count(CHUNK + chunk);
  }, newExamples),

  steppedPhase("vocabulary", 1, async (state, { base, options }) => {
    const old = continued<LabelledConfig>(base);
    const counts = await readCounts(state);
    const [found, chunks, sets] = [LABEL, CHUNK, SET].map((prefix) => ranked(counts, prefix));
    const labels = growLabels(old?.labels ?? [], found.map(([label]) => label), labelKey);
    return learnPieces(state, {
      known: old?.pieces ?? RESERVED,
      room: old ? options.vocabulary / 4 : options.vocabulary - RESERVED.length,
      chunks,
      maxChunks: MAX_CHUNKS,
      mayJoin: (piece) => options.units === "subwords" || /^ .$/u.test(piece),
    }, async (pieces) => {
      const examples = total(found, () => 1) + total(sets, (size) => 1 - Number(size));
      const meanLength = total(chunks, ({ length }) => length) / examples || 1;
      const config: LabelledConfig = { format: 1, labels, pieces, cased, meanLength };
      if (sets.length || old?.multiLabel) config.multiLabel = true;
      const words = commonWords(await wordsOf(base), chunks.slice(0, MAX_CHUNKS));
      return { config, tensors: { [WORDS]: jsonTensor(words) } };
    });
  }),
];
