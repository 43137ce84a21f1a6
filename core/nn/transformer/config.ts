/** The one transformer's settings, and the weights that they imply. Families are configurations. */
import type { Activation } from "../../compute/ops/activate.ts";
import { mixSeed, normalValues } from "../../compute/random.ts";
import { storedTensor, type StoredTensors } from "../../formats/model.ts";

export interface TransformerSize {
  vocabulary: number;
  width: number;
  heads: number;
  hidden: number;
  /** 0 for a language model such as GPT-2. */
  encoderLayers: number;
  /** 0 for an encoder such as BERT. */
  decoderLayers: number;
  dropout: number;
}

/** T5's bias on attention scores, which is learned for each bucket of distances. */
export interface RelativeBias {
  buckets: number;
  maxDistance: number;
}

export type Positions =
  | { kind: "sinusoidal" }
  /** Position p is row `offset + p` of a table of `rows` rows. */
  | { kind: "learned"; rows: number; offset: number; relative?: RelativeBias }
  | { kind: "relative" } & RelativeBias
  /** Each pair of a head's elements turns by the position times its frequency. */
  | { kind: "rotary"; frequencies: number[] };

export function relativeBiasOf(positions: Positions): RelativeBias | undefined {
  if (positions.kind === "learned") return positions.relative;
  return positions.kind === "relative" ? positions : undefined;
}

export interface TransformerConfig extends TransformerSize {
  headSize: number;
  /** The heads of keys and values, when there are fewer of them than of queries. */
  keyHeads?: number;
  /** Each head of the queries and the keys is normalised. */
  headNorm?: boolean;
  positions: Positions;
  norm: "layer" | "rms";
  normEpsilon: number;
  /** Normalise before each block and at the end, instead of after each block. */
  normFirst: boolean;
  activation: Activation;
  embeddingScale: number;
  attentionScale: number;
  outputScale: number;
  /** Linear layers have biases: all of them, or those listed, such as `self.query`. */
  bias?: boolean | string[];
  /** The feed-forward block multiplies its activation by a second projection. */
  gated?: boolean;
  embeddingNorm?: boolean;
  /** The width of the embeddings, when they are narrower and projected to `width`. */
  embeddingWidth?: number;
  /** The rows of BERT's table of segments. All text is in the first. */
  segments?: number;
  /** The output layer is not the embedding table. */
  untiedOutput?: boolean;
  outputBias?: boolean;
}

export type Stack = "encoder" | "decoder";

/** Ieum's own small models: pre-norm, sinusoidal positions and one table for every token. */
export function scratchConfig(size: TransformerSize): TransformerConfig {
  const { vocabulary, width, heads, hidden, encoderLayers, decoderLayers, dropout } = size;
  if (width % heads !== 0) {
    throw new RangeError(`width ${width} is not a multiple of ${heads} heads`);
  }
  return {
    ...{ vocabulary, width, heads, hidden, encoderLayers, decoderLayers, dropout },
    headSize: width / heads,
    positions: { kind: "sinusoidal" },
    norm: "layer",
    normEpsilon: 1e-5,
    normFirst: true,
    activation: "relu",
    embeddingScale: Math.sqrt(width),
    attentionScale: Math.sqrt(heads / width),
    outputScale: 1,
  };
}

/** Every weight's name and shape. Matrices are [outputs, inputs]. */
export function weightShapes(config: TransformerConfig): Record<string, number[]> {
  const { vocabulary, width, hidden, positions, embeddingWidth = width } = config;
  const { heads, keyHeads = heads, headSize, bias } = config;
  const shapes: Record<string, number[]> = { embedding: [vocabulary, embeddingWidth] };
  const linear = (name: string, outputs: number, inputs: number) => {
    shapes[name] = [outputs, inputs];
    const isBiased = Array.isArray(bias) ? bias.some((part) => name.endsWith(part)) : bias;
    if (isBiased) shapes[`${name}.bias`] = [outputs];
  };
  const norm = (name: string, size = width) => {
    shapes[name] = [size];
    if (config.norm === "layer") shapes[`${name}.bias`] = [size];
  };

  for (const stack of ["encoder", "decoder"] as const) {
    const layers = config[`${stack}Layers`];
    if (layers === 0) continue;
    if (positions.kind === "learned") {
      shapes[`${stack}.positions`] = [positions.rows, embeddingWidth];
    }
    const relative = relativeBiasOf(positions);
    if (relative) shapes[`${stack}.relative_positions`] = [relative.buckets, heads];
    if (config.segments) shapes[`${stack}.segments`] = [config.segments, embeddingWidth];
    if (config.embeddingNorm) norm(`${stack}.embedding_norm`, embeddingWidth);
    if (embeddingWidth !== width) linear(`${stack}.widen`, width, embeddingWidth);
    const attentions = stack === "decoder" && config.encoderLayers > 0
      ? ["self", "cross"]
      : ["self"];
    for (let index = 0; index < layers; index++) {
      const layer = `${stack}.${index}`;
      for (const block of attentions) {
        norm(`${layer}.${block}.norm`);
        linear(`${layer}.${block}.query`, heads * headSize, width);
        linear(`${layer}.${block}.key`, keyHeads * headSize, width);
        linear(`${layer}.${block}.value`, keyHeads * headSize, width);
        linear(`${layer}.${block}.out`, width, heads * headSize);
      }
      for (const part of config.headNorm ? ["query", "key"] : []) {
        norm(`${layer}.self.${part}_norm`, headSize);
      }
      norm(`${layer}.feed.norm`);
      linear(`${layer}.feed.up`, hidden, width);
      if (config.gated) linear(`${layer}.feed.factor`, hidden, width);
      linear(`${layer}.feed.out`, width, hidden);
    }
    if (config.normFirst) norm(`${stack}.norm`);
  }
  if (config.untiedOutput) shapes.output = [vocabulary, width];
  if (config.outputBias) shapes["output.bias"] = [vocabulary];
  return shapes;
}

/** Matrices keep their input's variance, less for those that add to the residual stream. */
export function initWeights(config: TransformerConfig, seed: number): StoredTensors {
  const depth = Math.max(config.encoderLayers, config.decoderLayers);
  return Object.fromEntries(
    Object.entries(weightShapes(config)).map(([name, shape], index) => {
      const [rows, columns] = shape;
      const variance = 1 / columns / (name.endsWith(".out") ? 2 * depth : 1);
      const values = shape.length === 1
        ? new Float32Array(rows).fill(name.endsWith("norm") ? 1 : 0)
        : normalValues(rows * columns, Math.sqrt(variance), mixSeed(seed, index));
      return [name, storedTensor("F32", shape, values)];
    }),
  );
}
