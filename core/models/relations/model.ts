/** What the stored models of both relation tasks share. */
import { decoderPlacement, ready } from "../../compute/backend.ts";
import { readJsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData, StoredTensors } from "../../formats/model.ts";
import { loadPackedWeights } from "../../nn/weights.ts";
import type { Language } from "../../text/tokenisers/prune.ts";
import type { Pretrained } from "../pretrained/model.ts";
import { InputError } from "../errors.ts";
import { describer, type Vocabulary, vocabulary } from "./features.ts";

export interface RelationsConfig {
  format: 1;
  language: Language;
  labels: string[];
  types: string[];
  pretrained?: Pretrained;
}

export function configOf<Config extends RelationsConfig>({ config }: ModelData): Config {
  if ((config as Config).format === 1) return config as Config;
  throw new InputError("This model was stored by a later release of Ieum.");
}

/** The task's own weights, as against a pretrained encoder's and the tensors that are not weights. */
export const isOwnWeight = (name: string) => /^(cnn\.|head\.|encoder\.|embedding)/.test(name);

export function ownWeights({ tensors }: ModelData): StoredTensors {
  return Object.fromEntries(Object.entries(tensors).filter(([name]) => isOwnWeight(name)));
}

export async function vocabularyOf(model: ModelData): Promise<Vocabulary> {
  const features = await readJsonTensor<string[]>(model, "features");
  return vocabulary(features, await describer(configOf(model).language));
}

/** A model from scratch answers on WASM sooner than one read from a GPU takes, so it stays there. */
export async function loadOwnWeights(model: ModelData) {
  await ready();
  const place = decoderPlacement(configOf(model).pretrained ? Infinity : 0);
  return { place, weights: await loadPackedWeights(ownWeights(model), place) };
}
