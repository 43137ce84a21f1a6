/** The phases that find a corpus's labels and learn its pieces. A base's keep their numbers. */
import type { ModelData } from "../../../formats/model.ts";
import { type Counted, newCharacters, refinePieces, ROUNDS } from "../../../text/pieces/learn.ts";
import { chunksOf, RESERVED, tidyText } from "../../../text/pieces/pieces.ts";
import { countingPhase, ranked, readCounts } from "../../../models/fit/counting-phase.ts";
import type { Phase } from "../../../models/phase.ts";
import { InputError } from "../../task.ts";
import { type Example, labelKey, type LabelledConfig } from "../model.ts";
import { storedWords, WORDS, wordsOf } from "./babble.ts";
import { type CnnOptions, continued } from "./options.ts";

export const MAX_LABELS = 1_000;
/** Pieces are learned from this many of the commonest chunks. */
const MAX_CHUNKS = 100_000;
const [LABEL, CHUNK] = ["l", "c"];

function labelsOf(known: string[], counted: Counted): string[] {
  const all = [...known, ...counted.map(([label]) => label)];
  const labels = [...Map.groupBy(all, labelKey).values()].map(([commonest]) => commonest);
  if (labels.length <= MAX_LABELS) return labels;
  throw new InputError(
    `The corpus has ${labels.length} labels, and the limit is ${MAX_LABELS}; was the right ` +
      "column read as the label?",
  );
}

function countPhase(cased: boolean): Phase<Example, CnnOptions> {
  const phase = countingPhase<Example, CnnOptions>(
    "survey",
    CHUNK,
    () =>
      Promise.resolve(({ text, label }, count) => {
        count(LABEL + label);
        for (const chunk of chunksOf(tidyText(text, cased))) count(CHUNK + chunk);
      }),
  );
  return {
    ...phase,
    open: (state, context) =>
      phase.open(state, context.fresh.count ? { ...context, train: context.fresh } : context),
  };
}

function vocabularyPhase(cased: boolean): Phase<Example, CnnOptions> {
  return {
    name: "vocabulary",
    cost: 1,
    async open(state: ModelData, { base, options }) {
      const inherited = continued(base);
      const counts = await readCounts(state);
      const [labelCounts, all] = [ranked(counts, LABEL), ranked(counts, CHUNK)];
      const labels = labelsOf(inherited?.labels ?? [], labelCounts);
      const known = inherited?.pieces ?? RESERVED;
      const room = inherited ? options.vocabulary / 4 : options.vocabulary - known.length;
      const characters = newCharacters(known, all, room / 2);
      const [fixed, most] = [[...known, ...characters], room - characters.length];
      const chunks = all.slice(0, MAX_CHUNKS);
      const oldWords = await wordsOf(base);
      const mayJoin = (piece: string) => options.units === "subwords" || /^ .$/u.test(piece);
      let { learned = [], done = false } = state.config as { learned?: string[]; done?: boolean };
      return {
        step(round) {
          learned = refinePieces({ fixed, learned, most }, chunks, round, mayJoin);
          done = round === ROUNDS - 1;
          return Promise.resolve({ done, progress: (round + 1) / ROUNDS });
        },
        save() {
          if (!done) return Promise.resolve({ config: { learned }, tensors: state.tensors });
          const total = (counted: Counted, each: (key: string) => number) =>
            counted.reduce((sum, [key, count]) => sum + each(key) * count, 0);
          const meanLength = total(all, (chunk) => chunk.length) / total(labelCounts, () => 1) || 1;
          const pieces = [...fixed, ...learned];
          const config: LabelledConfig = { format: 1, labels, pieces, cased, meanLength };
          return Promise.resolve({ config, tensors: { [WORDS]: storedWords(oldWords, chunks) } });
        },
        close() {},
      };
    },
  };
}

export const surveyPhases = (cased: boolean) => [countPhase(cased), vocabularyPhase(cased)];
