/** A pretrained encoder under a task's own head, the same in training as in serving. */
import type { ModelData } from "../../formats/model.ts";
import type { Transformer } from "../../nn/transformer/model.ts";
import type { PackedWeights, Weights } from "../../nn/weights.ts";
import type { Tokeniser } from "../../text/tokenisers/tokeniser.ts";
import { settingsOf } from "./model.ts";

export type Use = "training" | "serving";

export interface PretrainedEncoder {
  tokeniser: Tokeniser;
  maxLength: number;
  learningRate?: number;
  model(weights: PackedWeights, dropoutSeed?: number): Transformer;
  close(): void;
}

export async function openPretrained(model: ModelData, use: Use): Promise<PretrainedEncoder> {
  const { maxLength } = settingsOf(model);
  if (use === "training") {
    const tuning = await (await import("./tuning.ts")).openTuning(model);
    return {
      ...tuning,
      maxLength,
      model: (weights, seed) => tuning.model(weights as Weights, seed),
    };
  }
  const { loadPretrained } = await import("./serving.ts");
  const { tokeniser, serving } = await loadPretrained(model);
  return { tokeniser, maxLength, model: () => serving.model, close: serving.close };
}
