import { storedTensor, type StoredTensors } from "../../formats/model.ts";
import { readWeight } from "../../nn/weights.ts";

/** The mean of each named tensor, summed in the order given, so that every worker gets the same. */
export async function average(copies: StoredTensors[], names: string[]): Promise<StoredTensors> {
  const means: StoredTensors = {};
  for (const name of names) {
    const [first, ...others] = await Promise.all(copies.map((copy) => readWeight(copy, name)));
    const mean = first.slice();
    for (const values of others) for (let i = 0; i < mean.length; i++) mean[i] += values[i];
    for (let i = 0; i < mean.length; i++) mean[i] /= copies.length;
    means[name] = storedTensor("F32", copies[0][name].shape, mean);
  }
  return means;
}
