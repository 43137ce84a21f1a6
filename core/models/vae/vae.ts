/** The paper's VAE: a GRU encoder of texts to latents, and a GRU generator of both back to texts. */
import * as tf from "@tensorflow/tfjs-core";
import { crossEntropy } from "../../compute/ops/cross-entropy.ts";
import { dropout } from "../../compute/ops/dropout.ts";
import { embed } from "../../compute/ops/embed.ts";
import { linear } from "../../compute/ops/linear.ts";
import { mixSeed, normalValues, randomStream } from "../../compute/random.ts";
import { gruBlueprint, runGru } from "../../nn/gru.ts";
import { type Blueprint, layerBlueprint } from "../../nn/initialise.ts";
import { distinctIds, sparseRows } from "../../nn/sparse.ts";
import type { PackedWeights } from "../../nn/weights.ts";
import { END, UNKNOWN } from "../../text/pieces/pieces.ts";
import type { Batch, LabelledConfig } from "../classifier/model.ts";
import { dense } from "../heads/dense.ts";
import { pack } from "../pretrained/sequences.ts";
import type { Shortlist } from "./shortlist.ts";

export interface VaeConfig {
  embedding: number;
  hidden: number;
  latent: number;
  /** In pieces. */
  maxLength: number;
}

export type GeneratorConfig = LabelledConfig & { vae: VaeConfig };

/** A normal distribution for each text: [texts, latent] each. */
export interface Posterior {
  mean: tf.Tensor;
  logVariance: tf.Tensor;
}

/** The generator's first state, and what it is told at every step. */
export interface Condition {
  initial: tf.Tensor;
  steering: tf.Tensor;
}

/** Hiding some of its own past from the generator makes it lean on the latent. */
const PIECE_DROPOUT = 0.05;
const DROPOUT = 0.1;
const BAG_WIDTH = 48;
/**
 * Most of a latent's dimensions stay noise, and Adam jitters their weights as much as any. Damping
 * what enters and leaves the latent keeps that jitter out of the GRUs and out of the KL.
 */
const DAMPING = 0.2;

export const isEncoderWeight = (name: string): boolean => name.startsWith("encoder.");
export const isGeneratorWeight = (name: string): boolean => name.startsWith("generator.");
export const isVaeWeight = (name: string): boolean =>
  isEncoderWeight(name) || isGeneratorWeight(name);

export function vaeBlueprint(config: VaeConfig, pieces: number, labels: number): Blueprint {
  const { embedding, hidden, latent } = config;
  const fromCode = (name: string, outputs: number): Blueprint => ({
    [name]: { shape: [outputs, latent], deviation: 0.1 / Math.sqrt(latent) },
    [`${name}.labels`]: { shape: [labels, outputs], deviation: 0.1 },
  });
  return {
    "encoder.embedding": { shape: [pieces, embedding], deviation: 0.3 },
    ...gruBlueprint("encoder.gru", embedding, hidden),
    ...layerBlueprint("encoder.mean", latent, hidden),
    ...layerBlueprint("encoder.log_variance", latent, hidden),
    "generator.embedding": { shape: [pieces, embedding], deviation: 0.15 },
    ...gruBlueprint("generator.gru", embedding, hidden),
    ...fromCode("generator.initial", hidden),
    ...fromCode("generator.steering", 3 * hidden),
    ...fromCode("generator.bag", BAG_WIDTH),
    "generator.bag.embedding": { shape: [pieces, BAG_WIDTH], deviation: 0.1 },
    "generator.bag.output.bias": { shape: [pieces], deviation: 0 },
    ...layerBlueprint("generator.project", embedding, hidden),
    "generator.output.bias": { shape: [pieces], deviation: 0 },
  };
}

/** KL(q(z|x) ‖ N(0, 1)), summed over the texts. */
export function divergence({ mean, logVariance }: Posterior): tf.Scalar {
  const terms = tf.sub(tf.add(tf.square(mean), tf.exp(logVariance)), tf.add(logVariance, 1));
  return tf.mul(tf.sum(terms), 0.5);
}

export function drawLatents({ mean, logVariance }: Posterior, seed: number): tf.Tensor {
  const noise = tf.tensor(normalValues(mean.size, 1, seed), mean.shape);
  return tf.add(mean, tf.mul(tf.exp(tf.mul(logVariance, 0.5)), noise));
}

/** One pass through the model. Call its methods inside `tf.tidy`. */
export class Vae {
  /** Dropout is on only when a seed is given. */
  constructor(
    readonly config: VaeConfig,
    private readonly weights: PackedWeights,
    private readonly dropoutSeed?: number,
  ) {}

  encode(texts: number[][]): Posterior {
    const { ids, lengths } = pack(texts);
    const { distinct, places } = distinctIds(ids);
    return this.encodeRows(
      sparseRows(this.weights["encoder.embedding"], distinct),
      places,
      lengths,
    );
  }

  /** From embeddings, which may be soft ones. */
  encodeRows(rows: tf.Tensor, ids: Int32Array, lengths: number[]): Posterior {
    const initial = tf.zeros([lengths.length, this.config.hidden]);
    const states = runGru(this.weights, "encoder.gru", { rows, ids, lengths, initial });
    let end = 0;
    const ends = Int32Array.from(lengths, (length) => (end += length) - 1);
    const last = embed(states, ends, { scale: DAMPING });
    return {
      mean: dense(this.weights, "encoder.mean", last),
      logVariance: dense(this.weights, "encoder.log_variance", last),
    };
  }

  condition(latents: tf.Tensor, labels: Int32Array): Condition {
    return {
      initial: this.#fromCode("generator.initial", latents, labels),
      steering: this.#fromCode("generator.steering", latents, labels),
    };
  }

  /** The generator's state after each of the pieces that it is fed. */
  states(condition: Condition, fed: number[][]): tf.Tensor {
    const { ids, lengths } = pack(fed);
    const random = this.dropoutSeed === undefined ? () => 1 : randomStream(this.dropoutSeed);
    const shown = ids.map((id) => id !== END && random() < PIECE_DROPOUT ? UNKNOWN : id);
    const { distinct, places } = distinctIds(shown);
    const rows = embed(this.weights["generator.embedding"], distinct);
    return runGru(this.weights, "generator.gru", { rows, ids: places, lengths, ...condition });
  }

  /** [states, pieces]: the logits of the piece that follows each state. */
  logits(states: tf.Tensor, shortlist?: Shortlist): tf.Tensor {
    const kept = this.dropoutSeed === undefined
      ? states
      : dropout({ x: states }, { rate: DROPOUT, seed: mixSeed(this.dropoutSeed, 1) });
    return this.#output("generator", dense(this.weights, "generator.project", kept), shortlist);
  }

  /** −log p(x | z, c), summed over the texts. With a shortlist it is an estimate. */
  reconstructionLoss(
    latents: tf.Tensor,
    { texts, labels }: Batch,
    shortlist?: Shortlist,
  ): tf.Scalar {
    const states = this.states(this.condition(latents, labels), texts.map((ids) => [END, ...ids]));
    const { ids } = pack(texts.map((ids) => [...ids, END]));
    return crossEntropy(
      this.logits(states, shortlist),
      shortlist ? ids.map(shortlist.placeOf) : ids,
    );
  }

  /** The loss of guessing a text's pieces, in no order, from its latent and its label alone. */
  bagLoss(latents: tf.Tensor, { texts, labels }: Batch, shortlist: Shortlist): tf.Scalar {
    const code = this.#fromCode("generator.bag", latents, labels);
    const logits = this.#output("generator.bag", code, shortlist);
    const counts = new Float32Array(logits.size);
    texts.forEach((ids, row) => {
      for (const id of ids) counts[row * shortlist.ids.length + shortlist.placeOf(id)]++;
    });
    return tf.neg(tf.sum(tf.mul(tf.logSoftmax(logits), tf.tensor(counts, logits.shape))));
  }

  #output(name: string, x: tf.Tensor, shortlist?: Shortlist): tf.Tensor {
    const table = this.weights[`${name}.embedding`];
    const bias = this.weights[`${name}.output.bias`] as tf.Tensor;
    if (!shortlist) return linear(x, table, bias);
    const { ids, corrections } = shortlist;
    const biases = tf.reshape(embed(tf.reshape(bias, [-1, 1]), ids), [-1]);
    return linear(x, embed(table, ids), tf.add(biases, tf.tensor1d(corrections)));
  }

  #fromCode(name: string, latents: tf.Tensor, labels: Int32Array): tf.Tensor {
    const damped = tf.mul(latents, DAMPING);
    return linear(damped, this.weights[name], embed(this.weights[`${name}.labels`], labels));
  }
}
