/** Distillation: on made-up texts, an extractor is held to what its base makes of them. */
import * as tf from "@tensorflow/tfjs-core";
import { untaped } from "../../compute/untaped.ts";
import type { ModelData } from "../../formats/model.ts";
import { openWordEncoder, type WordEncoder } from "../../models/backbones/words.ts";
import type { Loss } from "../../models/fit/gradient-phase.ts";
import type { ReplaySource } from "../../models/fit/replay.ts";
import { openTeacher, softCrossEntropy, widened } from "../../models/fit/teacher.ts";
import { pairLogits, pairVectors } from "../../models/heads/pair.ts";
import { OUTSIDE, tagLogits } from "../../models/heads/tag.ts";
import { type Example, sampledByLabel, textMaker } from "../../models/relations/made-up-text.ts";
import { configOf } from "../../models/stored.ts";
import { loadExtractor } from "./extractor.ts";
import { keptRelations } from "./kept-head.ts";
import type { ExtractorConfig } from "./model.ts";
import type { Context } from "./options.ts";
import { pairTargets, type Passage, passagesOf, tagLikelihoods } from "./targets.ts";

/** Of the three parts of the loss. */
const WEIGHTS = { states: 30, tags: 2, pairs: 4 };

/** Lets a corpus's entity stand where the base saw none. */
const FLOOR = 1e-5;

const isMadeUp = ({ example }: Passage) => (example as Example).madeUp;

/** [words, tags]: within the entities that a real example lists, only their own tags. */
function allowedTags(config: ExtractorConfig, passages: Passage[]): Float32Array {
  return Float32Array.from(passages.flatMap((passage) =>
    tagLikelihoods(config, passage)
      .flatMap((row) => isMadeUp(passage) || row[OUTSIDE] ? row.map(() => 1) : row)
  ));
}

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
  const { headsOnly, labels } = configOf<ExtractorConfig>(state);
  // Over a frozen encoder, the kept relations cannot be forgotten, and need not hold the head back.
  const kept = keptRelations(configOf(state), config);
  const held = labels.map((label) => Number(!headsOnly || !kept.includes(label)));
  // An encoder that is not trained gives the base's own states.
  const own: Partial<WordEncoder> = headsOnly ? {} : await openWordEncoder(base, "training");
  const { weights: fixed, close } = await openTeacher(base, own);

  function loss(examples: Example[]): Loss | undefined {
    // Heads fit a small corpus by heart, so its own texts hold the tags too.
    const windows = passagesOf(
      config,
      examples.filter(({ madeUp }) => madeUp || headsOnly),
      student,
    );
    const { candidates: pairs } = pairTargets(config, windows.filter(isMadeUp));
    const words = windows.reduce((sum, { words }) => sum + words.length, 0);
    if (!windows.length) return undefined;
    return {
      count: words,
      of(weights) {
        const states = student.forward(weights, windows);
        const taught = own.forward ? untaped(() => own.forward!(fixed, windows)) : states;
        const tagged = tagLogits(weights, states);
        const tags = untaped(() => {
          const base = tf.add(widened(tf.softmax(tagLogits(fixed, taught)), tagged), FLOOR);
          const agreed = tf.mul(
            base,
            tf.tensor(allowedTags(configOf(state), windows), tagged.shape),
          );
          return tf.div(agreed, tf.sum(agreed, 1, true));
        });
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
          parts.push(tf.mul(tf.sum(tf.mul(crossEntropy, held)), WEIGHTS.pairs / pairs.length));
        }
        return tf.mul(tf.addN(parts), words);
      },
    };
  }
  return { loss, close };
}
