/** From Hugging Face's files to a stored model. */
import { z } from "zod";
import { describeIssues, TooLarge, UnreadableFile } from "../../formats/errors.ts";
import { jsonTensor } from "../../formats/json-tensor.ts";
import { type ModelData, storedTensor, type StoredTensors } from "../../formats/model.ts";
import {
  type ByteSource,
  readSafetensors,
  type RowTensor,
  SafetensorsError,
} from "../../formats/safetensors.ts";
import { weightShapes } from "../../nn/transformer/config.ts";
import { parseSpec } from "../../text/tokenisers/spec.ts";
import { wordListSettings, wordListSpec } from "../../text/tokenisers/word-list.ts";
import type { Family } from "./families/family.ts";
import { familyOf, locate, OUTPUT_BIAS } from "./families/index.ts";
import {
  editJson,
  inParts,
  parseJson,
  type Pretrained,
  settingsOf,
  tokenisersOf,
} from "./model.ts";
import { type ReadChecked, readPooling } from "./pooling.ts";
import type { Conversion } from "./request.ts";
import { byRows, sliceRows, transposed } from "./rows.ts";

/** A model's files, by path. */
export type Repository = Map<string, ByteSource>;

const MAX_SMALL_FILE_BYTES = 64 * 2 ** 20;
/** In int8, with room to run, this is what the 4 GB WASM heap can serve. */
const MAX_PARAMETERS = 2e9;
const ALSO_KEPT = ["generation_config.json", "tokenizer_config.json", "special_tokens_map.json"];

function checked<Value>(name: string, parse: () => Value): Value {
  try {
    return parse();
  } catch (error) {
    throw error instanceof z.ZodError
      ? new UnreadableFile(`${name}: ${describeIssues(error)}`)
      : error;
  }
}

/** Reads a small file, if there is one of that name, and keeps it in `kept`. */
async function keep(repository: Repository, name: string, kept: StoredTensors) {
  const file = repository.get(name);
  if (!file) return undefined;
  if (file.size > MAX_SMALL_FILE_BYTES) throw new TooLarge(`${name} is over the limit of 64 MB`);
  const bytes = await file.read(0, file.size);
  kept[`file/${name}`] = storedTensor("U8", [bytes.length], bytes);
  return bytes;
}

function jsonReader(repository: Repository, kept: StoredTensors = {}): ReadChecked {
  return async (name, schema) => {
    const bytes = await keep(repository, name, kept);
    return bytes && checked(name, () => schema.parse(parseJson(name, bytes)));
  };
}

function missing(name: string, advice = ""): never {
  throw new UnreadableFile(`The model has no ${name}${advice}.`);
}

/** Every tensor of every shard, by the name that a model without a head gives it. */
async function tensorsIn(
  repository: Repository,
  prefix: string,
): Promise<Record<string, RowTensor>> {
  const indexSchema = z.object({ weight_map: z.record(z.string(), z.string()) });
  const index = await jsonReader(repository)("model.safetensors.index.json", indexSchema);
  const tensors: Record<string, RowTensor> = {};
  for (const shard of new Set(index ? Object.values(index.weight_map) : ["model.safetensors"])) {
    const file = repository.get(shard) ??
      missing(
        shard,
        "; Ieum reads weights in safetensors only, which transformers' save_pretrained writes",
      );
    const contents = await readSafetensors(file, { skipUnsupported: true }).catch((error) => {
      throw error instanceof SafetensorsError
        ? new UnreadableFile(`${shard}: ${error.message}`)
        : error;
    });
    for (const [name, tensor] of Object.entries(contents.tensors)) {
      const inner = name.startsWith(prefix) ? name.slice(prefix.length) : name;
      tensors[inner.replace(/\.gamma$/, ".weight").replace(/\.beta$/, ".bias")] = tensor;
    }
  }
  // A file has one copy of a tied table, under any of its names.
  const table = ["shared", "encoder.embed_tokens", "decoder.embed_tokens", "lm_head"].find((name) =>
    `${name}.weight` in tensors
  );
  if (table) tensors["shared.weight"] = tensors[`${table}.weight`];
  return tensors;
}

function ourWeights(
  { modelType, transformer }: Pretrained,
  tensors: Record<string, RowTensor>,
): Record<string, RowTensor> {
  const family = familyOf(modelType);
  return Object.fromEntries(
    Object.entries(weightShapes(transformer)).map(([weight, shape]) => {
      const { name, fusedThird, ...place } = locate(family, transformer, weight);
      const found = tensors[name] ?? missing(`tensor ${name} in f32, f16 or bf16`);
      const whole = name === OUTPUT_BIAS
        ? [1, ...shape]
        : shape.with(0, shape[0] * (fusedThird === undefined ? 1 : 3));
      const expected = place.transposed ? whole.toReversed() : whole;
      if (String(found.shape) !== String(expected) || !found.dtype.includes("F")) {
        throw new UnreadableFile(
          `Tensor ${name} is ${found.dtype}[${found.shape}]; config.json implies floats of shape [${expected}].`,
        );
      }
      const upright = name === OUTPUT_BIAS
        ? byRows({ ...found, shape })
        : place.transposed
        ? transposed(found)
        : found;
      return [weight, sliceRows(upright, (fusedThird ?? 0) * shape[0], shape[0])];
    }),
  );
}

async function tokeniserFiles(repository: Repository, family: Family): Promise<StoredTensors> {
  const files: StoredTensors = {};
  const read = jsonReader(repository, files);
  if (repository.has("source.spm")) {
    await read("vocab.json", z.record(z.string(), z.int())) ?? missing("vocab.json");
    for (const name of ["source.spm", "target.spm"]) {
      await keep(repository, name, files) ?? missing(name);
    }
    return files;
  }
  const list = !repository.has("tokenizer.json") && await keep(repository, "vocab.txt", {});
  if (list) {
    const settings = await read("tokenizer_config.json", wordListSettings);
    const spec = wordListSpec(new TextDecoder().decode(list), settings);
    return { "file/tokenizer.json": jsonTensor(spec) };
  }
  const advice = ", which a fast tokenizer's save_pretrained writes";
  const spec = parseSpec(
    await read("tokenizer.json", z.unknown()) ?? missing("tokenizer.json", advice),
  );
  if (!family.collapsesSpaces || spec.pre_tokenizer?.type !== "Metaspace") return files;
  const pre_tokenizer = {
    type: "Sequence",
    pretokenizers: [{ type: "WhitespaceSplit" }, spec.pre_tokenizer],
  };
  return {
    "file/tokenizer.json": await editJson(files["file/tokenizer.json"], () => ({ pre_tokenizer })),
  };
}

/** Checks everything but the weights' values, and gives the model without its weights. */
export async function describe(
  repository: Repository,
  { precision = "int8" }: Conversion,
  origin?: Pretrained["origin"],
): Promise<ModelData> {
  const files: StoredTensors = {};
  const read = jsonReader(repository, files);
  const config = await read("config.json", z.looseObject({ model_type: z.string() })) ??
    missing("config.json");
  const family = familyOf(config.model_type);
  const tensors = await tensorsIn(repository, family.prefix);
  const architecture = checked("config.json", () => family.read(config, (name) => name in tensors));
  const pretrained: Pretrained = {
    format: 1,
    modelType: config.model_type,
    precision,
    origin,
    ...architecture,
  };
  const { vocabulary, decoderLayers, headSize } = architecture.transformer;
  if (!Number.isInteger(headSize)) {
    throw new UnreadableFile("config.json: the width is not a multiple of the number of heads");
  }
  const parameters = Object.values(ourWeights(pretrained, tensors)).reduce(
    (sum, { shape }) => sum + shape[0] * (shape[1] ?? 1),
    0,
  );
  if (parameters > MAX_PARAMETERS) {
    throw new TooLarge(`The model has ${parameters} parameters; the limit is ${MAX_PARAMETERS}.`);
  }

  Object.assign(files, await tokeniserFiles(repository, family));
  const { tokeniser } = await tokenisersOf({ config, tensors: files });
  const needed = Math.max(tokeniser.texts.length - 1, ...Object.values(architecture.tokens ?? {})) +
    1;
  if (needed > vocabulary) {
    throw new UnreadableFile(
      `The tokeniser and config.json use ${needed} tokens, but the model has ${vocabulary}.`,
    );
  }
  for (const name of ALSO_KEPT) await read(name, z.looseObject({}));
  if (decoderLayers === 0) pretrained.pooling = await readPooling(read);
  return { config: { pretrained }, tensors: files };
}

/** The parts of a described model's weights, not yet read. */
export async function weightParts(
  repository: Repository,
  model: ModelData,
): Promise<StoredTensors> {
  const settings = settingsOf(model);
  return inParts(
    "full",
    ourWeights(settings, await tensorsIn(repository, familyOf(settings.modelType).prefix)),
  );
}
