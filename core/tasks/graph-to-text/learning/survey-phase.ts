/** The first phase: one pass over the new examples, adding what they show to the lexicon. */
import { mixSeed, randomStream } from "../../../compute/random.ts";
import type { Phase } from "../../../models/phase.ts";
import { InputError } from "../../task.ts";
import { type LanguageCode, languageOfText } from "../languages.ts";
import { LANGUAGES } from "../wording/languages.ts";
import type { ModelConfig } from "../worder.ts";
import { align } from "./align.ts";
import { emptyLexicon, isOpen, loadLexicon, saveLexicon } from "./lexicon.ts";
import type { Context, Example, Options } from "./options.ts";
import { pairsOf } from "./pairs.ts";
import { survey } from "./survey.ts";

export interface Surveyed {
  language: LanguageCode;
  read: number;
  /** Examples whose text was seen to state at least one of their triples. */
  usable: number;
}

const PAGE = 100;
/** A larger corpus is sampled: more would only add to counts that are already decisive. */
const MAX_EXAMPLES = 200_000;
const MIN_USABLE_SHARE = 0.05;

export async function chooseLanguage({ base, options, fresh }: Context): Promise<LanguageCode> {
  const inherited = (base?.config as ModelConfig | undefined)?.language;
  if (inherited && options.language && inherited !== options.language) {
    throw new InputError(
      `options.language is "${options.language}", but the base writes "${inherited}"`,
    );
  }
  const texts = (await fresh.sample(0, Math.min(PAGE, fresh.count))).map(({ text }) => text);
  const korean = texts.filter((text) => languageOfText(text) === "ko").length;
  return inherited ?? options.language ?? (2 * korean > texts.length ? "ko" : "en");
}

export const surveyPhase: Phase<Example, Options> = {
  name: "survey",
  cost: 1,
  async open(state, context) {
    const { fresh, base, seed, options } = context;
    const stored = state.tensors.lexicon ?? base?.tensors.lexicon;
    const lexicon = stored ? await loadLexicon(stored) : emptyLexicon();
    // More examples about the same subjects must not take a wording away from new ones.
    for (const own of state.tensors.lexicon ? [] : lexicon.predicates.values()) {
      own.wasOpen = isOpen(own);
    }
    const counts = state.tensors.lexicon
      ? { ...state.config as Surveyed }
      : { language: await chooseLanguage(context), read: 0, usable: 0 };
    const language = LANGUAGES[counts.language];
    const reader = await language.reader();
    const total = Math.min(fresh.count, MAX_EXAMPLES);
    return {
      async step(step) {
        const random = randomStream(mixSeed(seed, step));
        const end = Math.min(total, (step + 1) * PAGE);
        const examples = await fresh.sample(step * PAGE, end - step * PAGE);
        for (const example of examples) {
          const alignments = pairsOf(example, language, reader, options.revre)
            .map(({ facts, text }) => align(language, reader, facts, text));
          for (const alignment of alignments) survey(lexicon, language, reader, alignment, random);
          const isUsable = alignments.some(({ clauses }) => clauses.length > 0);
          // Most sentences of a relations corpus state more than their triples, and that is no fault.
          if (isUsable || "triples" in example) counts.read++;
          if (isUsable) counts.usable++;
        }
        const done = end === total;
        if (done && counts.usable < MIN_USABLE_SHARE * counts.read) {
          throw new InputError(
            `only ${counts.usable} of ${counts.read} new texts state one of their own triples; ` +
              "each text must name the subjects and objects of its triples",
          );
        }
        const metrics = done ? { usable_examples: counts.usable } : undefined;
        return { done, progress: done ? 1 : end / total, examples: examples.length, metrics };
      },
      save: () =>
        Promise.resolve({ config: { ...counts }, tensors: { lexicon: saveLexicon(lexicon) } }),
      close() {},
    };
  },
};
