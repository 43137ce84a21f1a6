/** The paper's losses, by its equation numbers. Call them inside `tf.tidy`. */
import * as tf from "@tensorflow/tfjs-core";
import { crossEntropy } from "../../compute/ops/cross-entropy.ts";
import { linear } from "../../compute/ops/linear.ts";
import { mixSeed } from "../../compute/random.ts";
import { type CnnConfig, TextCnn } from "../../nn/text-cnn.ts";
import type { Weights } from "../../nn/weights.ts";
import { END, windowsOf } from "../../text/pieces/pieces.ts";
import { type Batch, piecesOf } from "../classifier/model.ts";
import { cnnLogits } from "../classifier/network.ts";
import { batcher } from "../classifier/training.ts";
import type { VaeOptions } from "./options.ts";
import { shortlistFor } from "./shortlist.ts";
import { divergence, drawLatents, type GeneratorConfig, Vae, type VaeConfig } from "./vae.ts";

export interface Networks {
  cnn: CnnConfig;
  vae: VaeConfig;
  weights: Weights;
  options: VaeOptions;
}

/** Sharpens the soft embeddings, so that they look like the pieces that the CNN and encoder were trained on. */
const SOFT_TEMPERATURE = 0.5;

export function vaeBatcher(config: GeneratorConfig) {
  const pieces = piecesOf(config);
  return batcher(config.labels, (text) => windowsOf(pieces.encode(text), config.vae.maxLength));
}

export const piecesIn = ({ texts }: Batch): number =>
  texts.reduce((sum, { length }) => sum + length + 1, 0);

const plus = (loss: tf.Tensor, weight: number, term: tf.Tensor): tf.Scalar =>
  tf.add(loss, tf.mul(term, weight));

/**
 * Equation 4, summed over the texts, with two guards against posterior collapse: some KL is free, and
 * the latent alone must predict the text's pieces. Without a seed it is the plain bound.
 */
export function vaeLoss(
  { vae: config, weights, options }: Omit<Networks, "cnn">,
  batch: Batch,
  seed?: number,
): tf.Scalar {
  const vae = new Vae(config, weights, seed);
  const posterior = vae.encode(batch.texts);
  const latents = drawLatents(posterior, mixSeed(seed ?? 0, 2));
  const kl = divergence(posterior);
  if (seed === undefined) return tf.add(vae.reconstructionLoss(latents, batch), kl);
  const shortlist = shortlistFor(
    batch.texts,
    weights["generator.embedding"].shape[0],
    mixSeed(seed, 3),
  );
  const reconstruction = vae.reconstructionLoss(latents, batch, shortlist);
  const charged = tf.maximum(kl, options.free_nats * batch.texts.length);
  return tf.addN([reconstruction, charged, vae.bagLoss(latents, batch, shortlist)]) as tf.Scalar;
}

/** Equations 1 to 3: real texts, and generated ones on which it should also not waver. */
export function discriminatorLoss(
  { cnn, weights, options }: Networks,
  real: Batch,
  generated: Batch,
  seed: number,
): tf.Scalar {
  const all = cnnLogits(cnn, weights, [...real.texts, ...generated.texts], seed);
  const [onReal, onGenerated] = tf.split(all, [real.texts.length, generated.texts.length]);
  const logs = tf.logSoftmax(onGenerated);
  const entropy = tf.neg(tf.sum(tf.mul(tf.exp(logs), logs)));
  const unsupervised = plus(
    crossEntropy(onGenerated, generated.labels),
    options.entropy_weight,
    entropy,
  );
  const supervised = tf.div(crossEntropy(onReal, real.labels), real.texts.length);
  return plus(supervised, options.generated_weight / generated.texts.length, unsupervised);
}

/**
 * Equations 5 to 7, weighted as in equation 8. `generated` was sampled from `latents`; each of its
 * pieces is replaced by the mean embedding under the distribution that it was drawn from.
 */
export function controlLoss(
  { cnn, vae: config, weights, options }: Networks,
  latents: tf.Tensor,
  { texts, labels }: Batch,
): tf.Scalar {
  const vae = new Vae(config, weights);
  const fed = texts.map((ids) => [END, ...ids.slice(0, -1)]);
  const logits = vae.logits(vae.states(vae.condition(latents, labels), fed));
  const shares = tf.softmax(tf.mul(logits, 1 / SOFT_TEMPERATURE));
  const soft = (table: string) => linear(shares, tf.transpose(weights[table]));
  const lengths = texts.map(({ length }) => length);

  const discriminator = new TextCnn(cnn, weights);
  const seen = discriminator.encode({
    lengths,
    channels: { pieces: soft("cnn.pieces.embedding") },
  });
  const attribute = tf.div(crossEntropy(discriminator.logits(seen), labels), texts.length);

  const each = new Int32Array(shares.shape[0]).map((_, position) => position);
  const { mean } = vae.encodeRows(soft("encoder.embedding"), each, lengths);
  const latent = tf.mean(tf.squaredDifference(mean, latents));
  return plus(tf.mul(attribute, options.attribute_weight), options.latent_weight, latent);
}
