/** A classifier of pairs: the CNN, or a pretrained encoder. */
import type { Tensor } from "@tensorflow/tfjs-core";
import { tidy } from "@tensorflow/tfjs-core";
import { type Placement, readValues } from "../../compute/backend.ts";
import { logSoftmax } from "../../compute/ops/cross-entropy.ts";
import type { ModelData } from "../../formats/model.ts";
import type { CnnConfig } from "../../nn/text-cnn.ts";
import type { PackedWeights } from "../../nn/weights.ts";
import { configOf, type RelationsConfig } from "../../models/relations/model.ts";
import type { Use } from "../../models/pretrained/encoder.ts";
import type { Pair } from "./instances.ts";

export interface ClassifierConfig extends RelationsConfig {
  /** Words read before the first mention and after the second. */
  context: number;
  selector: "none" | "cross-check" | "reinforce";
  /** What the odds of no_relation are multiplied by, in serving. */
  unrelatedOdds?: number;
  cnn?: CnnConfig;
}

export interface Network {
  /** Pairs that one pass should take. */
  microBatch: number;
  learningRate: number;
  /** A seed turns on the noise of training. Call the result inside `tf.tidy`. */
  read(
    pairs: Pair[],
    seed?: number,
  ): (weights: PackedWeights) => { vectors: Tensor; logits: Tensor };
  close(): void;
}

/** In training, types are hidden this often, because callers need not give them. */
export const TYPE_DROPOUT = 0.25;

export async function openNetwork(model: ModelData, use: Use): Promise<Network> {
  return configOf<ClassifierConfig>(model).cnn
    ? await (await import("./cnn.ts")).openCnn(model)
    : await (await import("./marked-encoder.ts")).openMarkedEncoder(model, use);
}

/** For each pair, its sentence vector and the probability of each label. */
export async function judge(
  network: Network,
  weights: PackedWeights,
  pairs: Pair[],
  place: Placement = (work) => work(),
): Promise<{ vector: Float32Array; probabilities: Float32Array }[]> {
  if (pairs.length === 0) return [];
  const pass = network.read(pairs);
  const tensors = place(() =>
    tidy(() => {
      const { vectors, logits } = pass(weights);
      return [vectors, logSoftmax({ logits })];
    })
  );
  try {
    const [vectors, logs] = await Promise.all(tensors.map(readValues));
    const row = (values: Float32Array, index: number) =>
      values.subarray(
        index * values.length / pairs.length,
        (index + 1) * values.length / pairs.length,
      );
    return pairs.map((_, i) => ({
      vector: row(vectors, i),
      probabilities: row(logs, i).map(Math.exp),
    }));
  } finally {
    for (const tensor of tensors) tensor.dispose();
  }
}
