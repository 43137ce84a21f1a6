import type { ModelData, StoredTensors } from "../formats/model.ts";

export function withPrefix(tensors: StoredTensors, prefix: string): StoredTensors {
  return Object.fromEntries(Object.entries(tensors).map(([name, t]) => [prefix + name, t]));
}

/** The tensors under a prefix, without it, and the rest. */
export function splitTensors(
  tensors: StoredTensors,
  prefix: string,
): [StoredTensors, StoredTensors] {
  const parts: [StoredTensors, StoredTensors] = [{}, {}];
  for (const [name, tensor] of Object.entries(tensors)) {
    if (name.startsWith(prefix)) parts[0][name.slice(prefix.length)] = tensor;
    else parts[1][name] = tensor;
  }
  return parts;
}

export function tensorsWhere(
  { tensors }: ModelData,
  test: (name: string) => boolean,
): StoredTensors {
  return Object.fromEntries(Object.entries(tensors).filter(([name]) => test(name)));
}

/** The same model with tensors added or replaced. */
export function withTensors({ config, tensors }: ModelData, added: StoredTensors): ModelData {
  return { config, tensors: { ...tensors, ...added } };
}
