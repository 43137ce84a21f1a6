/** The selector's score for each instance that it judged. A model keeps them, by hashes. */
import { createHash } from "node:crypto";
import { type ModelData, type StoredTensor, storedTensor } from "../../../formats/model.ts";
import type { Instance, Pair } from "../instances.ts";

/** An instance that scores at least this is selected. */
export const SELECTED = 0.5;

/** 48 bits, which a float64 holds exactly. Stored models depend on it. */
export function hashOf(...parts: (string | number)[]): number {
  return createHash("sha256").update(parts.join("\0")).digest().readUIntBE(0, 6);
}

export function mentionsKey({ text, head, tail }: Pair, ...more: string[]): number {
  return hashOf(text, head.start, head.end, tail.start, tail.end, ...more);
}

export const instanceKey = (instance: Instance) => mentionsKey(instance, instance.label);

export const float64Tensor = (values: Float64Array) =>
  storedTensor("U8", [values.byteLength], values);

export async function readFloat64(tensor: StoredTensor): Promise<Float64Array> {
  return new Float64Array(new Uint8Array(await tensor.read()).buffer);
}

/** The tensor `verdicts`: each instance's key, then its score. */
export function verdictsTensor(verdicts: [key: number, score: number][]): StoredTensor {
  return float64Tensor(Float64Array.from(verdicts.flat()));
}

/** Gives an instance's score, or undefined if it was not judged. */
export async function readVerdicts({ tensors }: ModelData) {
  const values = tensors.verdicts ? await readFloat64(tensors.verdicts) : [];
  const scores = new Map<number, number>();
  for (let at = 0; at < values.length; at += 2) scores.set(values[at], values[at + 1]);
  return (instance: Instance) => scores.size ? scores.get(instanceKey(instance)) : undefined;
}

/** What was not judged, such as a label that people gave, counts as selected. */
export async function selected(state: ModelData): Promise<(instance: Instance) => boolean> {
  const scoreOf = await readVerdicts(state);
  return (instance) => (scoreOf(instance) ?? 1) >= SELECTED;
}
