/**
 * Vocabulary pruning: a smaller table to store and train, and a smaller output layer to compute.
 */
import { jsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData } from "../../formats/model.ts";
import { type Language, pruneSpec, tokensOfLanguages } from "../../text/tokenisers/prune.ts";
import { renumbered } from "./generation.ts";
import {
  editJson,
  hasTwoSides,
  type Pretrained,
  settingsOf,
  tokenisersOf,
  tokeniserSpecOf,
  tokensNamedBy,
  weightsOf,
  withWeights,
} from "./model.ts";
import type { Phase } from "../phase.ts";
import { InputError } from "../errors.ts";
import type { ImportOptions } from "./request.ts";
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
  const { tokens, turn, generation, transformer } = settings;
  const { spec, kept } = pruneSpec(await tokeniserSpecOf(model), [
    ...wanted,
    ...tokensNamedBy(settings),
  ]);
  const renumber = (id: number) => kept.indexOf(id);
  const renumberAll = (ids: unknown): unknown =>
    Array.isArray(ids) ? ids.map(renumberAll) : typeof ids === "number" ? renumber(ids) : ids;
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
        if (/_token_id$|suppress_tokens$|^bad_words_ids$/.test(key)) {
          fields[key] = renumberAll(value);
        }
        if (/^(decoder_)?vocab_size$/.test(key)) fields[key] = kept.length;
      }
      return { ...fields, added_tokens_decoder: undefined };
    });
  }
  const pretrained: Pretrained = {
    ...settings,
    transformer: { ...transformer, vocabulary: kept.length },
    tokens: tokens && { start: renumber(tokens.start), end: renumber(tokens.end) },
    turn: turn && { before: turn.before.map(renumber), after: turn.after.map(renumber) },
    generation: generation && renumbered(generation, renumber),
  };
  return { config: { ...model.config as object, pretrained }, tensors };
}

/** With neither languages nor tokens to keep, the model stays whole. */
export async function pruneFor(
  model: ModelData,
  languages?: Language[],
  tokens?: number[],
): Promise<ModelData> {
  if (!languages && !tokens) return model;
  const written = languages ? tokensOfLanguages(await tokeniserSpecOf(model), languages) : [];
  return pruneToTokens(model, [...written, ...tokens ?? []]);
}

const EXAMPLES_PER_STEP = 1_000;

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value instanceof Object ? Object.values(value).flatMap(textsIn) : [];
}

/**
 * Notes the tokens of every text in the corpora, and in its last step prunes to them and the
 * languages'.
 */
export const prunePhase: Phase<unknown, ImportOptions> = {
  name: "prune",
  cost: 0.2,
  async open(state, { options: { corpora, languages }, train }) {
    const { used = [], ...config } = state.config as { used?: number[] };
    const wanted = new Set(used);
    const tokeniser = corpora && (await tokenisersOf(state)).tokeniser;
    let pruned: ModelData | undefined;
    return {
      async step(step) {
        const start = step * EXAMPLES_PER_STEP;
        if (tokeniser && start < train.count) {
          for (const text of textsIn(await train.read(start, EXAMPLES_PER_STEP))) {
            for (const id of tokeniser.ids(text)) wanted.add(id);
          }
          return { done: false, progress: start / train.count };
        }
        pruned = await pruneFor(
          { config, tensors: state.tensors },
          languages,
          corpora && [...wanted],
        );
        return { done: true, progress: 1 };
      },
      save: () => Promise.resolve(pruned ?? { ...state, config: { ...config, used: [...wanted] } }),
      close() {},
    };
  },
};
