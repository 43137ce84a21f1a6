/** A classifier of pairs: the CNN, a pretrained encoder, or an extractor's network. */
import { concat, type Tensor } from "@tensorflow/tfjs-core";
import { logSoftmax } from "../../compute/ops/cross-entropy.ts";
import type { ModelData } from "../../formats/model.ts";
import { type LoadedWeights, passesOf, rowsOf } from "../../models/inference.ts";
import type { Network, Use } from "../../models/network.ts";
import type { RelationsConfig } from "../../models/relations/survey.ts";
import { configOf } from "../../models/stored.ts";
import type { CnnConfig } from "../../nn/text-cnn.ts";
import type { Pair } from "./instances.ts";

export interface ClassifierConfig extends RelationsConfig {
  /** Words read before the first mention and after the second. */
  context: number;
  /** `consult` is `auto` on a corpus too small to cross-check. */
  selector: "none" | "consult" | "cross-check" | "reinforce";
  /** What the odds of no_relation are multiplied by, in serving. */
  unrelatedOdds?: number;
  cnn?: CnnConfig;
}

/** It gives a sentence vector and logits for each pair, and counts its `passSize` in pairs. */
export type PairNetwork = Network<Pair, { vectors: Tensor; logits: Tensor }>;

/** In training, types are hidden this often, because callers need not give them. */
export const TYPE_DROPOUT = 0.25;

export async function openNetwork(model: ModelData, use: Use): Promise<PairNetwork> {
  const { cnn, pairWidth } = configOf<ClassifierConfig>(model);
  if (cnn) return await (await import("./cnn.ts")).openCnn(model);
  return pairWidth
    ? await (await import("./span-encoder.ts")).openSpanEncoder(model, use)
    : await (await import("./marked-encoder.ts")).openMarkedEncoder(model, use);
}

/** For each pair, its sentence vector and the probability of each label. */
export async function classifyPairs(
  network: PairNetwork,
  { weights, compute }: LoadedWeights,
  pairs: Pair[],
  signal?: AbortSignal,
): Promise<{ vector: Float32Array; probabilities: Float32Array }[]> {
  const results = [];
  for await (const pass of passesOf(pairs, network.passSize, () => 1, signal)) {
    let width = 0;
    const values = await compute(() => {
      const { vectors, logits } = network.forward(weights, pass);
      width = vectors.shape[1]!;
      return concat([vectors, logSoftmax({ logits })], 1);
    });
    for (const row of rowsOf(values, pass.length)) {
      const probabilities = row.subarray(width).map(Math.exp);
      results.push({ vector: row.subarray(0, width), probabilities });
    }
  }
  return results;
}
