/** The one transformer. A part runs if the weights have it: see `weightShapes`. */
import * as tf from "@tensorflow/tfjs-core";
import { activate } from "../../compute/ops/activate.ts";
import { attention, type AttentionInputs } from "../../compute/ops/attention.ts";
import { crossEntropy } from "../../compute/ops/cross-entropy.ts";
import { dropout } from "../../compute/ops/dropout.ts";
import { embed } from "../../compute/ops/embed.ts";
import { linear } from "../../compute/ops/linear.ts";
import type { Matrix } from "../../compute/ops/matrix.ts";
import { lowRank } from "../../compute/ops/low-rank.ts";
import { normalise } from "../../compute/ops/normalise.ts";
import { rotate } from "../../compute/ops/rotate.ts";
import { mixSeed } from "../../compute/random.ts";
import type { PackedWeights } from "../weights.ts";
import type { Stack, TransformerConfig } from "./config.ts";
import { relativeBuckets, rotations, sinusoids } from "./positions.ts";

/** Sequences packed with no padding. A position's `perToken` embeddings are summed. */
export interface Packed {
  ids: Int32Array;
  perToken: number;
  lengths: number[];
}

/** Mixes the rows of x for the attention block of the given name, such as `decoder.0.self`. */
export type Attend = (block: string, x: tf.Tensor) => tf.Tensor;

interface Layer {
  weight: Matrix;
  bias?: tf.Tensor;
  down?: Matrix;
  up?: Matrix;
}

/** One pass through the model. Call its methods inside `tf.tidy`. */
export class Transformer {
  #dropouts = 0;
  readonly #layers = new Map<string, Layer>();

  /** Dropout is on only when a seed is given. */
  constructor(
    readonly config: TransformerConfig,
    private readonly weights: PackedWeights,
    private readonly dropoutSeed?: number,
  ) {}

  /** [source positions, width]. `watch` sees each layer's input, before it is freed. */
  encode(source: Packed, watch?: (x: tf.Tensor) => void): tf.Tensor {
    const x = this.embed("encoder", source, positionsOf(source));
    return this.layers("encoder", x, this.#attendWithin("encoder", source), undefined, watch);
  }

  /** [target positions, width], each position seeing those before it. */
  decode(target: Packed, source?: Packed): tf.Tensor {
    const { heads, attentionScale: scale, encoderLayers } = this.config;
    let attendToSource: Attend | undefined;
    if (encoderLayers > 0) {
      if (source?.lengths.length !== target.lengths.length) {
        throw new RangeError("an encoder-decoder model needs one source for each target");
      }
      const memory = this.encode(source);
      const settings = {
        heads,
        scale,
        queryLengths: target.lengths,
        keyLengths: source.lengths,
        causal: false,
      };
      attendToSource = (block, x) =>
        attention({
          queries: this.project(`${block}.query`, x),
          ...this.keysAndValues(block, memory),
        }, settings);
    }
    const x = this.embed("decoder", target, positionsOf(target));
    return this.layers("decoder", x, this.#attendWithin("decoder", target), attendToSource);
  }

  /** [rows, vocabulary] */
  logits(x: tf.Tensor): tf.Tensor {
    const { outputScale } = this.config;
    const scaled = outputScale === 1 ? x : tf.mul(x, outputScale);
    return linear(
      scaled,
      this.weights.output ?? this.weights.embedding,
      this.tensor("output.bias"),
    );
  }

  embed(
    stack: Stack,
    { ids, perToken }: Omit<Packed, "lengths">,
    positions: Int32Array,
  ): tf.Tensor {
    const { config, weights } = this;
    if (ids.length !== positions.length * perToken) {
      throw new RangeError(`expected ${positions.length} × ${perToken} ids, not ${ids.length}`);
    }
    let x = embed(weights.embedding, ids, { perToken, scale: config.embeddingScale });
    if (config.positions.kind === "sinusoidal") {
      x = add(x, tf.tensor(sinusoids(positions, config.width), x.shape));
    } else if (config.positions.kind === "learned") {
      const { offset } = config.positions;
      x = add(x, embed(weights[`${stack}.positions`], positions.map((p) => p + offset)));
    }
    if (config.segments) {
      x = add(x, embed(weights[`${stack}.segments`], new Int32Array(positions.length)));
    }
    if (config.embeddingNorm) x = this.#normalise(`${stack}.embedding_norm`, x);
    if (this.dropoutSeed !== undefined) x = this.#dropout(x);
    return weights[`${stack}.widen`] ? this.project(`${stack}.widen`, x) : x;
  }

  layers(
    stack: Stack,
    x: tf.Tensor,
    attendToSelf: Attend,
    attendToSource?: Attend,
    watch?: (x: tf.Tensor) => void,
  ): tf.Tensor {
    for (let index = 0; index < this.config[`${stack}Layers`]; index++) {
      watch?.(x);
      x = this.#block(`${stack}.${index}.self`, x, attendToSelf);
      if (attendToSource) x = this.#block(`${stack}.${index}.cross`, x, attendToSource);
      x = this.#block(`${stack}.${index}.feed`, x, this.#feedForward);
    }
    return this.config.normFirst ? this.#normalise(`${stack}.norm`, x) : x;
  }

  /** A linear layer, with its low-rank adapter if it has one. */
  project(name: string, x: tf.Tensor): tf.Tensor {
    const { weight, bias, down, up } = this.#layer(name);
    const y = linear(x, weight, bias);
    return down ? lowRank(x, down, up!, y) : y;
  }

  keysAndValues(block: string, x: tf.Tensor): { keys: tf.Tensor; values: tf.Tensor } {
    return { keys: this.project(`${block}.key`, x), values: this.project(`${block}.value`, x) };
  }

  /** Gives what a block's self-attention reads, for rows that stand at the given positions. */
  selfAttentionInputs(
    stack: Stack,
    positions: Int32Array,
  ): (block: string, x: tf.Tensor) => AttentionInputs {
    const { positions: encoding, headSize, headNorm } = this.config;
    const bias = this.tensor(`${stack}.relative_positions`);
    const rotation = encoding.kind === "rotary" &&
      tf.tensor(rotations(positions, encoding.frequencies), [positions.length, headSize]);
    const headsOf = (name: string, input: tf.Tensor) => {
      let x = this.project(name, input);
      if (headNorm) {
        x = tf.reshape(this.#normalise(`${name}_norm`, tf.reshape(x, [-1, headSize])), x.shape);
      }
      return rotation ? rotate({ x }, rotation) : x;
    };
    return (block, x) => ({
      queries: headsOf(`${block}.query`, x),
      keys: headsOf(`${block}.key`, x),
      values: this.project(`${block}.value`, x),
      bias,
    });
  }

  /** A weight that is never packed, if the model has it. */
  tensor(name: string): tf.Tensor | undefined {
    return this.weights[name] as tf.Tensor | undefined;
  }

  /** A residual block. It frees its input: a pass holds one block's tensors at a time. */
  #block(name: string, x: tf.Tensor, mix: Attend): tf.Tensor {
    const { normFirst } = this.config;
    const y = tf.tidy(() => {
      const mixed = mix(name, normFirst ? this.#normalise(`${name}.norm`, x) : x);
      const sum = this.#dropout(this.project(`${name}.out`, mixed), x);
      return normFirst ? sum : this.#normalise(`${name}.norm`, sum);
    });
    x.dispose();
    return y;
  }

  #attendWithin(stack: Stack, sequences: Packed): Attend {
    const { lengths } = sequences;
    const { heads, attentionScale: scale, positions } = this.config;
    const inputs = this.selfAttentionInputs(stack, positionsOf(sequences));
    const buckets = relativeBuckets(positions, stack, Math.max(...lengths));
    const settings = {
      heads,
      scale,
      buckets,
      queryLengths: lengths,
      keyLengths: lengths,
      causal: stack === "decoder",
    };
    return (block, x) => attention(inputs(block, x), settings);
  }

  #feedForward: Attend = (block, x) => {
    const factor = this.config.gated ? this.project(`${block}.factor`, x) : undefined;
    return activate({ x: this.project(`${block}.up`, x), factor }, this.config.activation);
  };

  #normalise(name: string, x: tf.Tensor): tf.Tensor {
    const { weight, bias } = this.#layer(name);
    return normalise({ x, gain: weight as tf.Tensor, bias }, this.config.normEpsilon);
  }

  /** Remembered, since looking weights up by name would take a twentieth of a token's time. */
  #layer(name: string): Layer {
    let layer = this.#layers.get(name);
    if (!layer) {
      const [weight, down, up] = ["", ".lora_down", ".lora_up"].map((part) =>
        this.weights[name + part]
      );
      this.#layers.set(name, layer = { weight, bias: this.tensor(`${name}.bias`), down, up });
    }
    return layer;
  }

  #dropout(x: tf.Tensor, residual?: tf.Tensor): tf.Tensor {
    if (this.dropoutSeed === undefined) return add(x, residual!);
    const seed = mixSeed(this.dropoutSeed, this.#dropouts++);
    return dropout({ x, residual }, { rate: this.config.dropout, seed });
  }
}

function add(x: tf.Tensor, residual: tf.Tensor): tf.Tensor {
  return dropout({ x, residual }, { rate: 0, seed: 0 });
}

function positionsOf({ lengths }: Packed): Int32Array {
  if (lengths.length === 0 || lengths.some((length) => length < 1)) {
    throw new RangeError("expected at least one sequence, and no empty one");
  }
  return Int32Array.from(lengths.flatMap((length) => Array.from({ length }, (_, i) => i)));
}

export interface SequenceBatch {
  /** Left out for a model with no encoder. */
  source?: Packed;
  /** The decoder's input. */
  target: Packed;
  /** The token that follows each target position, or -1 to ignore the position. */
  labels: Int32Array;
}

/** Token cross-entropy under teacher forcing, summed. Dropout is on only when a seed is given. */
export function sequenceLoss(
  config: TransformerConfig,
  weights: PackedWeights,
  { source, target, labels }: SequenceBatch,
  { dropoutSeed, labelSmoothing }: { dropoutSeed?: number; labelSmoothing?: number } = {},
): tf.Scalar {
  return tf.tidy(() => {
    const model = new Transformer(config, weights, dropoutSeed);
    const states = model.decode(target, source);
    // A long prompt's positions would each take a score for every token of the vocabulary.
    const scored = labels.map((_, row) => row).filter((row) => labels[row] >= 0);
    const logits = model.logits(scored.length < labels.length ? embed(states, scored) : states);
    return crossEntropy(logits, scored.map((row) => labels[row]), labelSmoothing);
  });
}
