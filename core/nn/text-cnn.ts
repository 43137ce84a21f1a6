/** The one text CNN (Kim 2014): embeddings, filters of several widths, max-pooling, a classifier. */
import type * as tf from "@tensorflow/tfjs-core";
import { activate } from "../compute/ops/activate.ts";
import { convolveAndPool } from "../compute/ops/convolve.ts";
import { dropout } from "../compute/ops/dropout.ts";
import { linear } from "../compute/ops/linear.ts";
import { mixSeed } from "../compute/random.ts";
import { type Blueprint, layerBlueprint } from "./initialise.ts";
import { distinctIds, sparseRows } from "./sparse.ts";
import type { PackedWeights } from "./weights.ts";

export interface CnnConfig {
  /** The embedding tables whose vectors are joined at each position: tokens, distances and so on. */
  channels: Record<string, { vocabulary: number; size: number }>;
  widths: number[];
  /** Of each width. */
  filters: number;
  classes: number;
  /** Of the sentence vector, and of each distinct embedding. */
  dropout: number;
  embeddingDropout: number;
}

/** For each position: an id in the channel's table, a vector, or an id among the given rows. */
export type ChannelInput = Int32Array | tf.Tensor | { rows: tf.Tensor; ids: Int32Array };

/** Sequences packed with no padding. */
export interface CnnInput {
  lengths: number[];
  channels: Record<string, ChannelInput>;
}

/** Every weight's name starts with `cnn.`. */
export function cnnBlueprint({ channels, widths, filters, classes }: CnnConfig): Blueprint {
  const taps = widths.reduce((a, b) => a + b);
  const joined = Object.values(channels).reduce((sum, { size }) => sum + size, 0);
  const deviation = Math.sqrt(widths.length / taps / joined);
  const blueprint = layerBlueprint("cnn.output", classes, widths.length * filters);
  blueprint["cnn.bias"] = { shape: [widths.length * filters], deviation: 0 };
  for (const [name, { vocabulary, size }] of Object.entries(channels)) {
    blueprint[`cnn.${name}.embedding`] = { shape: [vocabulary, size], deviation: 0.1 };
    blueprint[`cnn.${name}.filters`] = { shape: [taps * filters, size], deviation };
  }
  return blueprint;
}

/** One pass through the model. Call its methods inside `tf.tidy`. */
export class TextCnn {
  #dropouts = 0;

  /** Dropout is on only when a seed is given. */
  constructor(
    readonly config: CnnConfig,
    private readonly weights: PackedWeights,
    private readonly dropoutSeed?: number,
  ) {}

  /** The sentence vectors: [sequences, widths × filters]. */
  encode({ lengths, channels }: CnnInput): tf.Tensor {
    const { config: { widths, embeddingDropout }, weights } = this;
    const parts = Object.entries(channels).map(([name, values]) => {
      const { rows, ids } = this.#rows(name, values);
      const filters = weights[`cnn.${name}.filters`];
      return { rows: this.#dropout(rows, embeddingDropout), ids, filters };
    });
    const pooled = convolveAndPool(parts, weights["cnn.bias"] as tf.Tensor, { lengths, widths });
    return activate({ x: pooled }, "relu");
  }

  /** [sequences, classes] */
  logits(vectors: tf.Tensor): tf.Tensor {
    const { config, weights } = this;
    const kept = this.#dropout(vectors, config.dropout);
    return linear(kept, weights["cnn.output"], weights["cnn.output.bias"] as tf.Tensor);
  }

  #rows(name: string, values: ChannelInput) {
    if ("rows" in values) return values;
    if (!(values instanceof Int32Array)) {
      return { rows: values, ids: new Int32Array(values.shape[0]).map((_, i) => i) };
    }
    const { distinct, places } = distinctIds(values);
    return { rows: sparseRows(this.weights[`cnn.${name}.embedding`], distinct), ids: places };
  }

  #dropout(x: tf.Tensor, rate: number): tf.Tensor {
    if (this.dropoutSeed === undefined || rate === 0) return x;
    return dropout({ x }, { rate, seed: mixSeed(this.dropoutSeed, this.#dropouts++) });
  }
}
