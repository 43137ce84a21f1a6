/**
 * Low-rank adapters (LoRA): a frozen matrix W acts as W + up·down, and only the two are trained.
 */
import { mixSeed, normalValues } from "../compute/random.ts";
import { storedTensor, type StoredTensors } from "../formats/model.ts";
import { type TransformerConfig, weightShapes } from "./transformer/config.ts";
import { isLayerMatrix, readWeight } from "./weights.ts";

export const isAdapter = (name: string): boolean => /\.lora_(up|down)$/.test(name);

/**
 * An adapter for every matrix in the layers. `up` starts at zero, so the model starts unchanged.
 */
export function initAdapters(config: TransformerConfig, rank: number, seed: number): StoredTensors {
  const adapters: StoredTensors = {};
  Object.entries(weightShapes(config)).forEach(([name, shape], index) => {
    if (!isLayerMatrix(name, shape)) return;
    const [outputs, inputs] = shape;
    const down = normalValues(rank * inputs, inputs ** -0.5, mixSeed(seed, index));
    adapters[`${name}.lora_down`] = storedTensor("F32", [rank, inputs], down);
    adapters[`${name}.lora_up`] = storedTensor(
      "F32",
      [outputs, rank],
      new Float32Array(outputs * rank),
    );
  });
  return adapters;
}

async function merged(stored: StoredTensors, name: string): Promise<Uint8Array> {
  const [rank, inputs] = stored[`${name}.lora_down`].shape;
  const [frozen, up, down] = await Promise.all(
    ["", ".lora_up", ".lora_down"].map((suffix) => readWeight(stored, name + suffix)),
  );
  const sum = frozen.slice();
  for (let cell = 0; cell < up.length; cell++) {
    const [row, from, factor] = [Math.floor(cell / rank) * inputs, cell % rank * inputs, up[cell]];
    for (let i = 0; i < inputs; i++) sum[row + i] += factor * down[from + i];
  }
  return new Uint8Array(sum.buffer);
}

/** The same model without adapters. Each matrix takes its adapter in when it is read. */
export function mergeAdapters(stored: StoredTensors): StoredTensors {
  return Object.fromEntries(
    Object.entries(stored).filter(([name]) => !isAdapter(name)).map(([name, tensor]) => [
      name,
      stored[`${name}.lora_up`]
        ? { dtype: "F32", shape: tensor.shape, read: () => merged(stored, name) }
        : tensor,
    ]),
  );
}
