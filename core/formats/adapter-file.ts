/**
 * A shipped model that needs the shared encoder. Its file leaves out the encoder's tensors, and
 * those that it has in common with the offline starter of its name, if there is one.
 */
import { createHash } from "node:crypto";
import type { ModelFile } from "./model-file.ts";
import { type ModelData, type StoredTensor, storedTensor } from "./model.ts";

interface Config {
  pretrained: { format: number; encoderLayers?: number };
  /** The adapter whose tensors this one has, by their names and hashes. */
  twin?: { name: string; tensors: Record<string, string> };
  /** The encoder's fingerprint, and the names of the starter's tensors. */
  needs: { encoder: string; starter: string[] };
}

/** A weight that no pruning or precision changes, and that tells one encoder from another. */
const FINGERPRINT = "full/0/encoder.0.feed.norm";

const digest = async (tensor?: StoredTensor) =>
  tensor && createHash("sha256").update(await tensor.read()).digest("hex");

async function halved(tensor: StoredTensor): Promise<StoredTensor> {
  if (tensor.dtype !== "F32") return tensor;
  const values = new Float32Array(new Uint8Array(await tensor.read()).buffer);
  return storedTensor("F16", tensor.shape, new Float16Array(values));
}

/** What to ship of a model with a head, and perhaps LoRA adapters, on the encoder. */
export async function splitAdapter(model: ModelFile, starter?: ModelData): Promise<ModelFile> {
  const needs = { encoder: await digest(model.tensors[FINGERPRINT]), starter: [] as string[] };
  const tensors: ModelData["tensors"] = {};
  for (const [name, tensor] of Object.entries(model.tensors)) {
    if (/\.lora_(up|down)$/.test(name)) tensors[name] = await halved(tensor);
    else if (/^(file|full|int8)\//.test(name)) continue;
    else if (await digest(tensor) === await digest(starter?.tensors[name])) {
      needs.starter.push(name);
    } else tensors[name] = tensor;
  }
  return { ...model, config: { ...model.config as object, needs }, tensors, probes: undefined };
}

/** What to ship of an adapter whose tensors are all in the adapter of another `name`. */
export async function twinOf(adapter: ModelFile, name: string): Promise<ModelFile> {
  const hashes = Object.entries(adapter.tensors).map(async (
    [key, own],
  ) => [key, await digest(own)]);
  const twin = { name, tensors: Object.fromEntries(await Promise.all(hashes)) };
  return { ...adapter, config: { ...adapter.config as object, twin }, tensors: {} };
}

/** An adapter with its tensors, which `read` gives by the name of its twin if it has one. */
export async function withTwin(adapter: ModelFile, read: (name: string) => Promise<ModelData>) {
  const { twin, ...config } = adapter.config as Config;
  if (!twin) return adapter;
  const shared = Object.entries((await read(twin.name)).tensors).filter(([key]) =>
    twin.tensors[key]
  );
  return { ...adapter, config, tensors: Object.fromEntries(shared) };
}

/** The whole model, or nothing if the adapter was trained on another encoder. */
export async function joinAdapter(
  adapter: ModelFile,
  starter: ModelData | undefined,
  encoder: ModelData,
): Promise<ModelFile | undefined> {
  const { needs, pretrained: { format, encoderLayers }, ...config } = adapter.config as Config;
  if (await digest(encoder.tensors[FINGERPRINT]) !== needs.encoder) return;
  const shared = Object.fromEntries(needs.starter.map((name) => [name, starter!.tensors[name]]));
  return {
    ...adapter,
    config: {
      ...config,
      pretrained: { ...(encoder.config as Config).pretrained, format, encoderLayers },
    },
    tensors: { ...encoder.tensors, ...shared, ...adapter.tensors },
  };
}
