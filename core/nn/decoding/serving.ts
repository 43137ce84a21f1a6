import { decoderPlacement, type Placement, ready } from "../../compute/backend.ts";
import type { StoredTensors } from "../../formats/model.ts";
import type { TransformerConfig } from "../transformer/config.ts";
import { Transformer } from "../transformer/model.ts";
import { disposeWeights, loadPackedWeights, type PackedWeights } from "../weights.ts";

/** A model whose weights, f32 or int8, are packed for inference. */
export interface Serving {
  model: Transformer;
  weights: PackedWeights;
  /** Calls of a decoder's methods go inside this: a small one stays on WASM beside a GPU. */
  place: Placement;
  close(): void;
}

export async function loadServing(
  config: TransformerConfig,
  stored: StoredTensors,
): Promise<Serving> {
  await ready();
  const parameters = Object.values(stored).reduce(
    (sum, { shape }) => sum + shape[0] * (shape[1] ?? 1),
    0,
  );
  const place = decoderPlacement(config.decoderLayers > 0 ? parameters : Infinity);
  const weights = await loadPackedWeights(stored, place);
  const close = () => disposeWeights(weights);
  return { model: new Transformer(config, weights), weights, place, close };
}
