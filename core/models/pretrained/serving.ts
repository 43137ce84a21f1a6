/** A pretrained model in memory. Models that differ only in adapters and heads share one base. */
import { createHash } from "node:crypto";
import { getBackend } from "@tensorflow/tfjs-core";
import { ready } from "../../compute/backend.ts";
import type { ModelData, StoredTensors } from "../../formats/model.ts";
import { loadServing, type Serving } from "../../nn/decoding/serving.ts";
import { isAdapter } from "../../nn/lora.ts";
import { Transformer } from "../../nn/transformer/model.ts";
import { disposeWeights, loadPackedWeights, type PackedWeights } from "../../nn/weights.ts";
import type { Tokeniser } from "../../text/tokenisers/tokeniser.ts";
import { tensorsWhere } from "../tensors.ts";
import {
  networkOf,
  type Pretrained,
  settingsOf,
  tokenisersOf,
  weightOf,
  weightsOf,
} from "./model.ts";

export interface LoadedPretrained {
  settings: Pretrained;
  tokeniser: Tokeniser;
  outputTokeniser: Tokeniser;
  serving: Serving;
}

type Base = Omit<LoadedPretrained, "settings">;

/** By the hash of their contents, for as long as any model holds them. */
const bases = new Map<string, { loading: Promise<Base>; holders: number }>();

/** The tensors that serving reads, less adapters: files, and each weight in one precision. */
function baseOf(model: ModelData): ModelData {
  const isInt8 = settingsOf(model).precision === "int8";
  const tensors = tensorsWhere(model, (key) => {
    if (key.startsWith("int8/")) return isInt8;
    if (!key.startsWith("full/")) return key.startsWith("file/");
    return !isAdapter(key) && !(isInt8 && `int8/0/${weightOf(key)}` in model.tensors);
  });
  return { config: model.config, tensors };
}

/** Those that are not merged into the base. */
function adaptersOf(model: ModelData): StoredTensors {
  const { format, precision } = settingsOf(model);
  if (format === 1 && precision === "int8") return {};
  return tensorsWhere({ ...model, tensors: weightsOf(model, "full") }, isAdapter);
}

async function hashOf(base: ModelData): Promise<string> {
  // Weights on a GPU that has been lost are of no use to a model that loads afterwards.
  const hash = createHash("sha256").update(getBackend())
    .update(JSON.stringify(settingsOf(base).transformer));
  for (const key of Object.keys(base.tensors).sort()) {
    const tensor = base.tensors[key];
    hash.update(`${key} ${tensor.dtype} ${tensor.shape}`).update(
      tensor.hash ?? await tensor.read(),
    );
  }
  return hash.digest("hex");
}

async function loadBase(base: ModelData): Promise<Base> {
  const weights = { ...weightsOf(base, "full"), ...weightsOf(base, "int8") };
  const tokenisers = await tokenisersOf(base);
  return { ...tokenisers, serving: await loadServing(settingsOf(base).transformer, weights) };
}

/** Loads a model for inference, in the precision that it was imported for. */
export async function loadPretrained(model: ModelData): Promise<LoadedPretrained> {
  await ready();
  const [settings, stored] = [settingsOf(model), baseOf(model)];
  const key = await hashOf(stored);
  const shared = bases.get(key) ?? { loading: loadBase(stored), holders: 0 };
  bases.set(key, shared);
  shared.holders++;

  let [base, adapters, isOpen] = [undefined as Base | undefined, {} as PackedWeights, true];
  function close(): void {
    if (!isOpen) return;
    isOpen = false;
    disposeWeights(adapters);
    if (--shared.holders > 0) return;
    bases.delete(key);
    base?.serving.close();
  }
  try {
    base = await shared.loading;
    adapters = await loadPackedWeights(adaptersOf(model), base.serving.place);
  } catch (error) {
    close();
    throw error;
  }
  const weights = { ...base.serving.weights, ...adapters };
  const transformer = new Transformer(networkOf(settings), weights);
  return { ...base, settings, serving: { ...base.serving, model: transformer, weights, close } };
}
