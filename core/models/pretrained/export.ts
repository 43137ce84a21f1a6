/** From a stored model back to the files that Python's transformers loads. */
import type { ModelData, StoredTensor, StoredTensors } from "../../formats/model.ts";
import { streamSafetensors } from "../../formats/safetensors.ts";
import { mergeAdapters } from "../../nn/lora.ts";
import { readWeight } from "../../nn/weights.ts";
import { splitTensors } from "../tensors.ts";
import { familyOf, locate, OUTPUT_BIAS } from "./families/index.ts";
import { editJson, settingsOf, weightsOf } from "./model.ts";
import { joinRows, transposed } from "./rows.ts";

function asFloats(weights: StoredTensors, name: string): StoredTensor {
  async function read() {
    const { buffer, byteOffset, byteLength } = await readWeight(weights, name);
    return new Uint8Array(buffer, byteOffset, byteLength);
  }
  return { dtype: "F32", shape: weights[name].shape, read };
}

/** The weights under the names and in the layouts of the family's own files. */
export function theirWeights(model: ModelData): StoredTensors {
  const { modelType, transformer } = settingsOf(model);
  const family = familyOf(modelType);
  const weights = mergeAdapters(weightsOf(model, "full"));
  const places = Object.keys(weights).map((weight) => ({
    weight,
    ...locate(family, transformer, weight),
  }));
  const tensors: StoredTensors = {};
  for (const [name, thirds] of Map.groupBy(places, ({ name }) => name)) {
    thirds.sort((a, b) => a.fusedThird! - b.fusedThird!);
    const whole = joinRows(thirds.map(({ weight }) => asFloats(weights, weight)));
    const prefix = family.exportAs.prefixed && thirds[0].weight !== "output" ? family.prefix : "";
    if (name === OUTPUT_BIAS) tensors[name] = { ...whole, shape: [1, ...whole.shape] };
    else tensors[prefix + name] = thirds[0].transposed ? transposed(whole) : whole;
  }
  return tensors;
}

async function* contents(file: () => Promise<StoredTensor>): AsyncGenerator<Uint8Array> {
  yield await (await file()).read();
}

/**
 * Each file's bytes, by its path in the folder. The weights are f32, with any adapters merged in.
 */
export function exportFiles(model: ModelData): Record<string, AsyncIterable<Uint8Array>> {
  const architectures = [familyOf(settingsOf(model).modelType).exportAs.architecture];
  // A model file may come from anywhere, and these names become paths.
  const files = Object.entries(splitTensors(model.tensors, "file/")[0]).filter(([name]) =>
    /^([\w-]+\/)?\w+\.(json|spm|jinja)$/.test(name)
  );
  return {
    ...Object.fromEntries(
      files.map(([name, file]) => [name, contents(() => Promise.resolve(file))]),
    ),
    "config.json": contents(() =>
      editJson(
        model.tensors["file/config.json"],
        () => ({ architectures, dtype: "float32", torch_dtype: undefined }),
      )
    ),
    "model.safetensors": streamSafetensors(theirWeights(model), { format: "pt" }),
  };
}
