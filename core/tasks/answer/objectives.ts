/** What each kind of model learns from a question. */
import * as tf from "@tensorflow/tfjs-core";
import { LRUCache } from "lru-cache";
import { crossEntropy } from "../../compute/ops/cross-entropy.ts";
import type { ModelData } from "../../formats/model.ts";
import type { QuestionExample } from "../../formats/questions/example.ts";
import { parseQuestion } from "../../formats/questions/parse.ts";
import { openEncoder } from "../../models/backbones/encoder.ts";
import type { Objective } from "../../models/fit/gradient-phase.ts";
import { settingsOf } from "../../models/pretrained/model.ts";
import { openTuning } from "../../models/pretrained/tuning.ts";
import { InputError } from "../task.ts";
import { encoderLogits } from "./encoder.ts";
import type { kindOf } from "./load.ts";
import { type Match, matchesOf, matchLogits, withinWindow } from "./matching.ts";
import { readingOf } from "./model.ts";
import { type Fitted, targetOf, Template } from "./template.ts";

type OwnObjective = Omit<Objective<QuestionExample>, "updates">;

/** About 60 MB of matches. */
const CACHED_OPTIONS = 60_000;
const EXCLUDED = -1e4;

/** Leaves out a question that the model would refuse. */
function usable(template: Template, examples: QuestionExample[]): (Fitted & { right: number })[] {
  return examples.flatMap((example) => {
    const parsed = parseQuestion(example);
    try {
      return [{ ...template.fit(parsed), right: parsed.places[example.answer] }];
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

export const objectives: Record<
  ReturnType<typeof kindOf>,
  (state: ModelData) => Promise<OwnObjective>
> = {
  matching(state) {
    const { typePrefix } = readingOf(state);
    // Matching a question costs far more than learning from it, and is the same in every epoch.
    const cache = new LRUCache<string, { matches: Match[]; right: number }, QuestionExample>({
      maxSize: CACHED_OPTIONS,
      sizeCalculation: ({ matches }, key) => matches.length + Math.ceil(key.length / 500),
      memoMethod(_key, _stale, { context: example }) {
        const parsed = withinWindow(parseQuestion(example));
        return { matches: matchesOf(parsed, typePrefix), right: parsed.places[example.answer] };
      },
    });
    return Promise.resolve({
      learningRate: 0.01,
      microBatch: 32,
      loss(examples) {
        const questions = examples.map((context) =>
          cache.memo(JSON.stringify(context), { context })
        );
        const width = Math.max(...questions.map(({ matches }) => matches.length));
        const padded = <Value>(value: (matches: Match[], at: number) => Value) =>
          questions.flatMap(({ matches }) =>
            Array.from({ length: width }, (_, at) => value(matches, at))
          );
        const matches = padded((matches, at) => matches[at] ?? matches[0]);
        const mask = padded((matches, at) => at < matches.length ? 0 : EXCLUDED);
        return {
          count: questions.length,
          of(weights) {
            const logits = tf.reshape(matchLogits(weights, matches), [questions.length, width]);
            return crossEntropy(
              tf.add(logits, tf.tensor(mask, logits.shape)),
              Int32Array.from(questions, ({ right }) => right),
            );
          },
        };
      },
    });
  },

  /** The paper's objective: to write the right option. */
  async writer(state) {
    const tuning = await openTuning(state);
    const template = new Template(tuning.tokeniser, readingOf(state), settingsOf(state));
    return {
      // Half the usual rate, since the base can already do most of this.
      learningRate: tuning.learningRate / 2,
      microBatch: Math.ceil(tuning.microBatch / 4),
      loss: (examples, seed) =>
        tuning.loss(
          usable(template, examples)
            .map(({ ids, parsed, right }) => ({
              input: ids,
              output: targetOf(parsed.options[right]),
            })),
          seed,
        ),
      close: tuning.close,
    };
  },

  async encoder(state) {
    const [reading, encoder] = [readingOf(state), await openEncoder(state, "training")];
    const template = new Template(encoder.tokeniser, reading, settingsOf(state));
    return {
      learningRate: encoder.learningRate!,
      microBatch: 1,
      loss(examples, seed) {
        const questions = usable(template, examples);
        if (questions.length === 0) return undefined;
        return {
          count: questions.length,
          of: (weights) =>
            tf.addN(questions.map((question) => {
              const logits = encoderLogits(encoder, weights, question, { ...reading, seed });
              return crossEntropy(tf.reshape(logits, [1, -1]), Int32Array.of(question.right));
            })),
        };
      },
      close: encoder.close,
    };
  },
};
