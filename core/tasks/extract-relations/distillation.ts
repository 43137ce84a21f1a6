/** Distillation: on made-up texts, an extractor is held to what its base makes of them. */
import * as tf from "@tensorflow/tfjs-core";
import { untaped } from "../../compute/untaped.ts";
import type { ModelData } from "../../formats/model.ts";
import { openWordEncoder, type WordEncoder } from "../../models/backbones/words.ts";
import type { Loss } from "../../models/fit/gradient-phase.ts";
import type { ReplaySource } from "../../models/fit/replay.ts";
import { openTeacher, softCrossEntropy, widened } from "../../models/fit/teacher.ts";
import { pairLogits, pairVectors } from "../../models/heads/pair.ts";
import { tagLogits } from "../../models/heads/tag.ts";
import { type Example, sampledByLabel, textMaker } from "../../models/relations/made-up-text.ts";
import { configOf } from "../../models/stored.ts";
import { loadExtractor } from "./extractor.ts";
import type { ExtractorConfig } from "./model.ts";
import type { Context } from "./options.ts";
import { pairTargets, passagesOf } from "./targets.ts";

/** Of the three parts of the loss. */
const WEIGHTS = { states: 30, tags: 2, pairs: 4 };

export async function madeUpExamples(
  base: ModelData,
  { train }: Context,
): Promise<ReplaySource<Example>> {
  const { network } = configOf<ExtractorConfig>(base);
  const [makeTexts, extractor] = [await textMaker(base, train), await loadExtractor(base)];
  return {
    steps: 80,
    async sample(seed) {
      const inputs = makeTexts(network ? 200 : 16, seed).map(({ text }) => ({ text }));
      const outputs = await extractor.predict(inputs);
      return sampledByLabel(outputs.map(({ entities, triples }, index) => ({
        ...inputs[index],
        entities: entities.map(({ start, end, type }) => ({ start, end, type })),
        relations: triples.map(({ head, tail, predicate }) => ({ head, tail, label: predicate })),
      })));
    },
    close: extractor.close,
  };
}

export async function openDistillation(base: ModelData, state: ModelData, student: WordEncoder) {
  const config = configOf<ExtractorConfig>(base);
  const { headsOnly } = configOf<ExtractorConfig>(state);
  // An encoder that is not trained gives the base's own states.
  const own: Partial<WordEncoder> = headsOnly ? {} : await openWordEncoder(base, "training");
  const { weights: fixed, close } = await openTeacher(base, own);

  function loss(examples: Example[]): Loss | undefined {
    const windows = passagesOf(config, examples, student);
    const { candidates: pairs } = pairTargets(config, windows);
    const words = windows.reduce((sum, { words }) => sum + words.length, 0);
    if (!windows.length) return undefined;
    return {
      count: words,
      of(weights) {
        const states = student.forward(weights, windows);
        const taught = own.forward ? untaped(() => own.forward!(fixed, windows)) : states;
        const tagged = tagLogits(weights, states);
        const tags = untaped(() => widened(tf.softmax(tagLogits(fixed, taught)), tagged));
        const parts = [
          tf.mul(tf.mean(tf.squaredDifference(states, taught)), WEIGHTS.states),
          tf.mul(softCrossEntropy(tagged, tags), WEIGHTS.tags / words),
        ];
        if (pairs.length) {
          const logits = pairLogits(weights, pairVectors(weights, states, pairs));
          const holds = untaped(() =>
            widened(tf.sigmoid(pairLogits(fixed, pairVectors(fixed, taught, pairs))), logits)
          );
          const crossEntropy = tf.sub(tf.softplus(logits), tf.mul(holds, logits));
          parts.push(tf.mul(tf.sum(crossEntropy), WEIGHTS.pairs / pairs.length));
        }
        return tf.mul(tf.addN(parts), words);
      },
    };
  }
  return { loss, close };
}
