import { mixSeed, normalValues } from "../compute/random.ts";
import { storedTensor, type StoredTensors } from "../formats/model.ts";
import { readWeight } from "./weights.ts";

/** A weight's shape, and the deviation of its first values. */
export type Blueprint = Record<string, { shape: number[]; deviation: number }>;

/** A layer whose outputs start about as large as its inputs, and its bias. */
export function layerBlueprint(name: string, outputs: number, inputs: number): Blueprint {
  return {
    [name]: { shape: [outputs, inputs], deviation: Math.sqrt(1 / inputs) },
    [`${name}.bias`]: { shape: [outputs], deviation: 0 },
  };
}

/** Random weights. Those that `base` has keep its rows, and may have more after them. */
export async function initialise(
  blueprint: Blueprint,
  seed: number,
  base: StoredTensors = {},
): Promise<StoredTensors> {
  const weights: StoredTensors = {};
  for (const [name, { shape, deviation }] of Object.entries(blueprint)) {
    const own = mixSeed(seed, ...new TextEncoder().encode(name));
    const values = normalValues(shape.reduce((a, b) => a * b), deviation, own);
    if (base[name]) values.set(await readWeight(base, name));
    weights[name] = storedTensor("F32", shape, values);
  }
  return weights;
}
