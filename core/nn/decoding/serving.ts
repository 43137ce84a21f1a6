import type { StoredTensors } from "../../formats/model.ts";
import type { TransformerConfig } from "../transformer/config.ts";
import { Transformer } from "../transformer/model.ts";
import { disposeWeights, loadPackedWeights } from "../weights.ts";

/** A model whose weights, f32 or int8, are packed for inference. */
export interface Serving {
  model: Transformer;
  close(): void;
}

export async function loadServing(
  config: TransformerConfig,
  stored: StoredTensors,
): Promise<Serving> {
  const weights = await loadPackedWeights(stored);
  return { model: new Transformer(config, weights), close: () => disposeWeights(weights) };
}
