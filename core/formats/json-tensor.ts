/** JSON kept as a tensor, which unlike a config is stored once however many checkpoints have it. */
import { type ModelData, type StoredTensor, storedTensor } from "./model.ts";

export function jsonTensor(value: unknown): StoredTensor {
  const bytes = new TextEncoder().encode(JSON.stringify(value));
  return storedTensor("U8", [bytes.length], bytes);
}

export async function readJsonTensor<Value>(
  { tensors }: Pick<ModelData, "tensors">,
  name: string,
): Promise<Value> {
  return JSON.parse(new TextDecoder().decode(await tensors[name].read()));
}
