/** From Hugging Face's files to a stored model. */
import { z } from "zod";
import { TooLarge, UnreadableFile } from "../../formats/errors.ts";
import type { ModelData, StoredTensors } from "../../formats/model.ts";
import { readSafetensors, type RowTensor, SafetensorsError } from "../../formats/safetensors.ts";
import { weightShapes } from "../../nn/transformer/config.ts";
import type { Tokeniser } from "../../text/tokenisers/tokeniser.ts";
import { readTurn } from "./chat.ts";
import type { Architecture } from "./families/family.ts";
import { familyOf, locate, OUTPUT_BIAS } from "./families/index.ts";
import { generationSchema } from "./generation.ts";
import { headPlaces, readHead } from "./head.ts";
import { inParts, type Pretrained, settingsOf, tokenisersOf, tokensNamedBy } from "./model.ts";
import { readPooling } from "./pooling.ts";
import { checked, jsonReader, keep, missing, type Repository } from "./repository.ts";
import type { Conversion } from "./request.ts";
import { byRows, sliceRows, transposed } from "./rows.ts";
import { tokeniserFiles } from "./tokeniser-files.ts";

/** In int8, with room to run, this is what the 4 GB WASM heap can serve. */
const MAX_PARAMETERS = 2e9;
const ALSO_KEPT = ["tokenizer_config.json", "special_tokens_map.json"];

const configSchema = z.looseObject({
  model_type: z.string(),
  quantization_config: z.null("is not supported; import the original weights").optional(),
});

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

function floatsIn(tensors: Record<string, RowTensor>, name: string, shape: number[]): RowTensor {
  const found = tensors[name] ?? missing(`tensor ${name} in f32, f16 or bf16`);
  if (String(found.shape) === String(shape) && found.dtype.includes("F")) return found;
  throw new UnreadableFile(
    `Tensor ${name} is ${found.dtype}[${found.shape}]; config.json implies floats of shape [${shape}].`,
  );
}

/** A classifier's head, under the names that `classify` gives its own. */
function headWeights(model: ModelData, tensors: Record<string, RowTensor>): StoredTensors {
  const [{ labels }, { modelType, transformer }] = [
    model.config as { labels?: string[] },
    settingsOf(model),
  ];
  const places = labels ? headPlaces(familyOf(modelType), labels.length, transformer.width) : {};
  return Object.fromEntries(
    Object.entries(places).map(([weight, place]) => [weight, floatsIn(tensors, ...place)]),
  );
}

function ourWeights(
  { modelType, transformer }: Pretrained,
  tensors: Record<string, RowTensor>,
): Record<string, RowTensor> {
  const family = familyOf(modelType);
  return Object.fromEntries(
    Object.entries(weightShapes(transformer)).map(([weight, shape]) => {
      const { name, fusedThird, ...place } = locate(family, transformer, weight);
      const whole = name === OUTPUT_BIAS
        ? [1, ...shape]
        : shape.with(0, shape[0] * (fusedThird === undefined ? 1 : 3));
      const found = floatsIn(tensors, name, place.transposed ? whole.toReversed() : whole);
      const upright = name === OUTPUT_BIAS
        ? byRows({ ...found, shape })
        : place.transposed
        ? transposed(found)
        : found;
      return [weight, sliceRows(upright, (fusedThird ?? 0) * shape[0], shape[0])];
    }),
  );
}

/** How a model with a decoder is prompted, and how it writes and ends. */
async function writingOf(
  { tokens, transformer }: Architecture,
  repository: Repository,
  files: StoredTensors,
  tokeniser: Tokeniser,
): Promise<Pick<Pretrained, "tokens" | "turn" | "generation">> {
  const read = jsonReader(repository, files);
  const { generation, start } = await read("generation_config.json", generationSchema) ??
    (await read("config.json", generationSchema))!;
  await keep(repository, "chat_template.jinja", files);
  const hasEncoder = transformer.encoderLayers > 0;
  const chat = hasEncoder ? undefined : await readTurn({ tensors: files }, tokeniser);
  const usual = generation.ends[0] ?? tokens!.end;
  const end = chat?.closing.find((id) => tokeniser.special.has(id)) ?? usual;
  return {
    tokens: { start: hasEncoder ? start ?? tokens!.start : tokens!.start, end },
    turn: chat?.turn,
    generation: { ...generation, ends: [...new Set([end, usual, ...generation.ends])] },
  };
}

/** Checks everything but the weights' values, and gives the model without its weights. */
export async function describe(
  repository: Repository,
  { precision = "int8", head = true }: Conversion,
  origin?: Pretrained["origin"],
): Promise<ModelData> {
  const files: StoredTensors = {};
  const read = jsonReader(repository, files);
  const config = await read("config.json", configSchema) ??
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

  Object.assign(files, await tokeniserFiles(repository, family, vocabulary));
  const { tokeniser } = await tokenisersOf({ config, tensors: files });
  for (const name of ALSO_KEPT) await read(name, z.looseObject({}));
  if (decoderLayers === 0) pretrained.pooling = await readPooling(read);
  else if (repository.has("modules.json")) {
    throw new UnreadableFile("modules.json: embeddings from a decoder are not supported");
  } else Object.assign(pretrained, await writingOf(architecture, repository, files, tokeniser));
  const named = [...tokensNamedBy(pretrained), ...tokeniser.framed([])];
  const needed = 1 + named.reduce((a, b) => Math.max(a, b), tokeniser.texts.length - 1);
  if (needed > vocabulary) {
    throw new UnreadableFile(
      `The tokeniser and config.json use ${needed} tokens, but the model has ${vocabulary}.`,
    );
  }
  const classifier = head && !repository.has("modules.json") && await readHead(read, family);
  const model = { config: { ...classifier, pretrained }, tensors: files };
  headWeights(model, tensors);
  return model;
}

/** The parts of a described model's weights, not yet read. */
export async function weightParts(
  repository: Repository,
  model: ModelData,
): Promise<StoredTensors> {
  const settings = settingsOf(model);
  const tensors = await tensorsIn(repository, familyOf(settings.modelType).prefix);
  return { ...inParts("full", ourWeights(settings, tensors)), ...headWeights(model, tensors) };
}
