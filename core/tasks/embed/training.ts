/** Tunes an encoder so that a question lies nearest to its right option, as a search needs. */
import * as tf from "@tensorflow/tfjs-core";
import type { z } from "zod";
import { crossEntropy } from "../../compute/ops/cross-entropy.ts";
import type { ModelData } from "../../formats/model.ts";
import type { QuestionExample } from "../../formats/questions/example.ts";
import { pooledWindows } from "../../models/backbones/embedder.ts";
import { openEncoder } from "../../models/backbones/encoder.ts";
import { updatesFor } from "../../models/fit/budget.ts";
import { fit, isTrainable } from "../../models/fit/fit.ts";
import { gradientPhase } from "../../models/fit/gradient-phase.ts";
import { learningOptions } from "../../models/fit/options.ts";
import { cosines } from "../../models/heads/cosine.ts";
import { meanPool, spansOf } from "../../models/heads/pooling.ts";
import { SHARED_ENCODER } from "../../models/loaders.ts";
import { isPretrained, settingsOf } from "../../models/pretrained/model.ts";
import { tuningOptions } from "../../models/pretrained/tuning.ts";
import { InputError, type Training } from "../task.ts";
import { evaluation, queryOf } from "./evaluation.ts";
import type { Input, Output } from "./index.ts";

const [EPOCHS, MIN_UPDATES] = [2, 30];
/** Cosines are logits at this scale, as in sentence-transformers' ranking loss. */
const SCALE = 20;
const QUESTIONS_PER_PASS = 16;

const optionsSchema = learningOptions({ epochs: EPOCHS, batch_size: 32, learning_rate: 0.002 })
  .extend(tuningOptions.shape);
type Options = z.infer<typeof optionsSchema>;

function requireMeanPooled(base?: ModelData): void {
  const { pooling } = base && isPretrained(base) ? settingsOf(base) : { pooling: undefined };
  if (pooling?.modes.join() === "mean") return;
  throw new InputError(
    `base: expected an encoder whose vector is the mean of its tokens, such as ${SHARED_ENCODER}`,
  );
}

const tunePhase = gradientPhase<QuestionExample, Options>({
  name: "tune",
  cost: 1,
  isTrained: isTrainable,
  async open(state, context) {
    const encoder = await openEncoder(state, "training");
    const pooling = settingsOf(state).pooling!;
    const { epochs, learning_rate = encoder.learningRate! } = context.options;
    return {
      updates: updatesFor(epochs, { epochs: EPOCHS, min: MIN_UPDATES }, context),
      learningRate: learning_rate,
      microBatch: QUESTIONS_PER_PASS,
      // The options of the other questions in a pass are wrong answers too.
      loss(examples, seed) {
        const options = [...new Set(examples.flatMap((example) => example.options))];
        const labels = Int32Array.from(
          examples,
          (example) => options.indexOf(example.options[example.answer]),
        );
        const texts = [...examples.map(queryOf), ...options]
          .map((text) => pooledWindows(encoder, pooling, text));
        const spans = spansOf(texts.map((windows) => windows.flat()));
        return {
          count: examples.length,
          of(weights) {
            const means = meanPool(encoder.forward(weights, texts.flat(), seed), spans);
            const [asked, offered] = tf.split(means, [examples.length, options.length]);
            return crossEntropy(tf.mul(cosines(asked, offered), SCALE), labels);
          },
        };
      },
      close: encoder.close,
    };
  },
});

export const training: Training<QuestionExample, Input, Output, Options> = {
  corpusKinds: ["questions"],
  defaultBase: () => SHARED_ENCODER,
  options: optionsSchema,
  evaluation,
  ...fit<QuestionExample, Options, object>({
    task: "embed",
    configure: (_, { base }) => (requireMeanPooled(base), {}),
    // `configure` has refused a job with no pretrained base.
    fromScratch: (_, surveyed) => surveyed,
    heads: () => ({}),
    train: [tunePhase],
  }),
};
