/**
 * How a pretrained model is stored. Its settings are in `config.pretrained`, beside any of a task's
 * own, and its tensors are:
 *
 * - `file/NAME`: `config.json`, `tokenizer.json` and the other small files, kept for export;
 * - `full/PART/WEIGHT`: the weights as they came, in parts of some rows each, and any adapters;
 * - `int8/PART/WEIGHT`: the matrices as they are served.
 */
import { UnreadableFile } from "../../formats/errors.ts";
import { jsonTensor } from "../../formats/json-tensor.ts";
import {
  type ModelData,
  release,
  type StoredTensor,
  type StoredTensors,
} from "../../formats/model.ts";
import { byteLength, type RowTensor } from "../../formats/safetensors.ts";
import type { TransformerConfig } from "../../nn/transformer/config.ts";
import { splitEntries } from "../../text/tokenisers/scored-tokens.ts";
import { marianSpec } from "../../text/tokenisers/sentencepiece.ts";
import { parseSpec, type TokeniserSpec } from "../../text/tokenisers/spec.ts";
import { type Frame, Tokeniser } from "../../text/tokenisers/tokeniser.ts";
import { splitTensors } from "../tensors.ts";
import { InputError } from "../errors.ts";
import type { Architecture } from "./families/family.ts";
import { type Generation, tokensIn } from "./generation.ts";
import type { Pooling } from "./pooling.ts";
import { joinRows, splitRows } from "./rows.ts";

export interface Pretrained extends Architecture {
  /** In 1, the int8 matrices have any adapters merged in. In 2, adapters are served beside them. */
  format: 1 | 2;
  modelType: string;
  precision: "int8" | "f32";
  /** The hub name and commit, if it came from there. */
  origin?: { source: string; revision: string };
  /** With adapters: how many of the encoder's layers are run, if not all. */
  encoderLayers?: number;
  pooling?: Pooling;
  /** What a chat model's template puts around a lone question. */
  turn?: Frame;
  generation?: Generation;
}

/** The tokens that the settings hold by id. */
export function tokensNamedBy({ tokens, turn, generation }: Pretrained): number[] {
  const framing = [...Object.values(tokens ?? {}), ...Object.values(turn ?? {}).flat()];
  return [...framing, ...generation ? tokensIn(generation) : []];
}

/** The part of the network that is run. */
export function networkOf({ transformer, encoderLayers }: Pretrained): TransformerConfig {
  return { ...transformer, encoderLayers: encoderLayers ?? transformer.encoderLayers };
}

/** A model that already stops at a layer keeps to it, since its heads read that layer. */
export function withLayers(settings: Pretrained, asked?: number): Pretrained {
  const isFewer = asked !== undefined && asked < settings.transformer.encoderLayers;
  return isFewer ? { encoderLayers: asked, ...settings } : settings;
}

export function isPretrained({ config }: ModelData): boolean {
  return config instanceof Object && "pretrained" in config;
}

export function settingsOf(model: ModelData): Pretrained {
  if (!isPretrained(model)) {
    throw new InputError("This model was not imported from Hugging Face's format.");
  }
  const { pretrained } = model.config as { pretrained: Pretrained };
  if (pretrained.format !== 1 && pretrained.format !== 2) {
    throw new InputError("This model was stored by a later release of Ieum.");
  }
  return pretrained;
}

/** The task that serves a model as it is imported. */
export function taskOf(model: ModelData): "classify" | "embed" | "complete" {
  if ("labels" in (model.config as object)) return "classify";
  return settingsOf(model).transformer.decoderLayers > 0 ? "complete" : "embed";
}

export function parseJson(name: string, bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (cause) {
    throw new UnreadableFile(`${name} is not JSON: ${(cause as Error).message}`);
  }
}

/** Marian cuts its two languages differently; other families have only a source side. */
export async function tokeniserSpecOf(
  { tensors }: ModelData,
  side: "source" | "target" = "source",
): Promise<TokeniserSpec> {
  const json = async (name: string) => parseJson(name, await tensors[`file/${name}`].read());
  if (!hasTwoSides({ tensors })) return parseSpec(await json("tokenizer.json"));
  const ids = await json("vocab.json") as Record<string, number>;
  return marianSpec(`${side}.spm`, await tensors[`file/${side}.spm`].read(), ids);
}

export const hasTwoSides = ({ tensors }: Pick<ModelData, "tensors">): boolean =>
  "file/target.spm" in tensors;

/** `outputTokeniser` cuts the texts that the model is to write. Either one decodes. */
export async function tokenisersOf(
  model: ModelData,
): Promise<{ tokeniser: Tokeniser; outputTokeniser: Tokeniser }> {
  if (hasTwoSides(model)) {
    return {
      tokeniser: new Tokeniser(await tokeniserSpecOf(model)),
      outputTokeniser: new Tokeniser(await tokeniserSpecOf(model, "target")),
    };
  }
  const file = model.tensors["file/tokenizer.json"];
  const spare = new Uint8Array(byteLength(file));
  const { rest, batches } = splitEntries(await file.read(spare));
  const tokeniser = new Tokeniser(parseSpec(parseJson("tokenizer.json", rest)), batches);
  release(spare);
  return { tokeniser, outputTokeniser: tokeniser };
}

type Fields = Record<string, unknown>;
const { rawJSON } = JSON as unknown as { rawJSON(source: string): object };

/**
 * Changes some fields of a JSON file. Numbers keep their spelling: transformers refuses 1 for 1.0.
 */
export async function editJson(
  file: StoredTensor,
  changes: (fields: Fields) => Fields,
): Promise<StoredTensor> {
  const keepSpelling = (_: string, value: unknown, { source = "" } = {}) =>
    typeof value === "number" && String(value) !== source ? rawJSON(source) : value;
  const fields = JSON.parse(new TextDecoder().decode(await file.read()), keepSpelling);
  return jsonTensor({ ...fields, ...changes(fields) });
}

export type Copy = "full" | "int8";

/** The weight that a tensor is a part of, if it is one. */
export function weightOf(key: string): string | undefined {
  return key.match(/^(?:full|int8)\/\d+\/(.+)/)?.[1];
}

export function inParts(copy: Copy, weights: Record<string, RowTensor>): StoredTensors {
  return Object.fromEntries(
    Object.entries(weights).flatMap(([name, tensor]) =>
      splitRows(tensor).map((part, index) => [`${copy}/${index}/${name}`, part])
    ),
  );
}

export function weightsOf({ tensors }: ModelData, copy: Copy): Record<string, RowTensor> {
  const parts: Record<string, StoredTensor[]> = {};
  for (const [key, tensor] of Object.entries(splitTensors(tensors, `${copy}/`)[0])) {
    const [index, name] = key.split("/");
    (parts[name] ??= [])[Number(index)] = tensor;
  }
  return Object.fromEntries(Object.entries(parts).map(([name, list]) => [name, joinRows(list)]));
}

/** The matrix that scales or an adapter belong to. */
export const matrixOf = (name = ""): string => name.replace(/\.(scales|lora_up|lora_down)$/, "");

/** Replaces or adds weights, and drops every int8 copy that this outdates. */
export function withWeights(model: ModelData, weights: Record<string, RowTensor>): ModelData {
  const names = Object.keys(weights);
  const changed = new Set(settingsOf(model).format === 1 ? names.map(matrixOf) : names);
  const kept = Object.entries(model.tensors).filter(([key]) =>
    key.startsWith("int8/")
      ? !changed.has(matrixOf(weightOf(key)))
      : !((weightOf(key) ?? "") in weights)
  );
  return {
    config: model.config,
    tensors: { ...Object.fromEntries(kept), ...inParts("full", weights) },
  };
}
