/** Vocabulary pruning: a smaller table to store and train, and a smaller output layer to compute. */
import type { ModelData } from "../../formats/model.ts";
import { type Language, pruneSpec, tokensOfLanguages } from "../../text/tokenisers/prune.ts";
import {
  editJson,
  hasTwoSides,
  jsonTensor,
  type Pretrained,
  settingsOf,
  tokeniserSpecOf,
  weightsOf,
  withWeights,
} from "./model.ts";
import { InputError } from "../task.ts";
import { pickRows } from "./rows.ts";

const BY_TOKEN = ["embedding", "output", "output.bias"];

/** Keeps the given tokens, and enough others to spell any text. Run `quantisePhase` afterwards. */
export async function pruneToTokens(
  model: ModelData,
  wanted: Iterable<number>,
): Promise<ModelData> {
  if (hasTwoSides(model)) {
    throw new InputError("A Marian vocabulary already fits its languages, and cannot be pruned.");
  }
  const settings = settingsOf(model);
  const { tokens, transformer } = settings;
  const { spec, kept } = pruneSpec(await tokeniserSpecOf(model), [
    ...wanted,
    ...Object.values(tokens ?? {}),
  ]);
  const renumber = (id: number) => kept.indexOf(id);
  const full = weightsOf(model, "full");
  const { tensors } = withWeights(
    model,
    Object.fromEntries(
      BY_TOKEN.filter((name) => name in full).map((name) => [name, pickRows(full[name], kept)]),
    ),
  );

  tensors["file/tokenizer.json"] = jsonTensor(spec);
  for (const name of ["config.json", "generation_config.json", "tokenizer_config.json"]) {
    if (!tensors[`file/${name}`]) continue;
    tensors[`file/${name}`] = await editJson(tensors[`file/${name}`], (fields) => {
      for (const [key, value] of Object.entries(fields)) {
        if (key.endsWith("_token_id") && typeof value === "number") fields[key] = renumber(value);
        if (/^(decoder_)?vocab_size$/.test(key)) fields[key] = kept.length;
      }
      return { ...fields, added_tokens_decoder: undefined, bad_words_ids: undefined };
    });
  }
  const pretrained: Pretrained = {
    ...settings,
    transformer: { ...transformer, vocabulary: kept.length },
    tokens: tokens && { start: renumber(tokens.start), end: renumber(tokens.end) },
  };
  return { config: { ...model.config as object, pretrained }, tensors };
}

export async function pruneToLanguages(
  model: ModelData,
  languages?: Language[],
): Promise<ModelData> {
  if (!languages) return model;
  return pruneToTokens(model, tokensOfLanguages(await tokeniserSpecOf(model), languages));
}
