/** Each sentence is rewritten and filtered by itself, and a variant takes one rewrite of each. */
import { randomStream } from "../../compute/random.ts";
import type { ModelData } from "../../formats/model.ts";
import { loadTable } from "../../models/backbones/word-vectors.ts";
import type { Library } from "../../models/library.ts";
import { pacer } from "../../nn/pacer.ts";
import { applyEdits, type Edit, moveSpan, overlap, shifted } from "../../text/edits.ts";
import { languageOf } from "../../text/language.ts";
import { sentences } from "../../text/sentences.ts";
import type { Predictor } from "../task.ts";
import type { Filter } from "./filter.ts";
import { ResourceLoader, type Resources } from "./resources.ts";
import { roundTrips } from "./round-trip.ts";
import type { Input, Output } from "./schemas.ts";
import { inRandomOrder, replaceWords } from "./word-level.ts";

export interface Rewrite {
  edits: Edit[];
  similarity: number;
}

export interface Augmenter extends Predictor<Input, Output> {
  /** The variants as edits, by which a caller can move spans of its own. */
  rewrite(
    input: Input,
    signal?: AbortSignal,
    library?: Library,
  ): Promise<{ rewrites: Rewrite[]; filter: string }>;
}

export const DEFAULT_COUNT = 3;
/** Text with no full stops is taken in pieces, so that time grows in step with its length. */
const PIECE = /\S[^]{0,998}\S(?!\S)|\S{1,1000}/g;

function sentencesOf({ text, protect = [] }: Input) {
  return sentences(text).flatMap(({ start, end }) =>
    [...text.slice(start, end).matchAll(PIECE)].map(({ 0: piece, index }) => {
      const span = { start: start + index, end: start + index + piece.length };
      const own = protect.filter((each) => overlap(each, span));
      return { ...span, text: piece, protect: own.map((each) => shifted(each, -span.start)) };
    })
  );
}

/** Close enough for a paraphrase, or far enough for an opposite. */
async function passing(filter: Filter, input: Input, text: string, candidates: Edit[][]) {
  const distinct = new Map(candidates.map((edits) => [applyEdits(text, edits), edits]));
  distinct.delete(text);
  if (distinct.size === 0) return [];
  const similarities = await filter.similarities(text, [...distinct.keys()]);
  const bound = filter.bounds[input.method];
  const [least, most] = input.method === "antonym"
    ? [input.min_similarity ?? -Infinity, input.max_similarity ?? bound]
    : [input.min_similarity ?? bound, input.max_similarity ?? Infinity];
  return [...distinct.values()].map((edits, index) => ({ edits, similarity: similarities[index] }))
    .filter(({ similarity }) => similarity >= least && similarity <= most);
}

async function rewritesOf(
  resources: Resources,
  input: Input,
  signal?: AbortSignal,
): Promise<Rewrite[]> {
  const { method, count = DEFAULT_COUNT, seed = 0 } = input;
  const [random, pace, all] = [randomStream(seed), pacer(signal), sentencesOf(input)];
  const translated = resources.translators &&
    await roundTrips(resources.translators, resources.grammar, all, count, signal);
  const choices: Rewrite[][] = [];
  for (const [index, sentence] of all.entries()) {
    await pace();
    const candidates = translated?.[index] ??
      replaceWords(resources, input, sentence, 2 * count + 2, random);
    const passed = await passing(resources.filter, input, sentence.text, candidates);
    if (passed.length === 0) continue;
    choices.push(passed.map(({ edits, similarity }) => (
      { edits: edits.map((edit) => shifted(edit, sentence.start)), similarity }
    )));
  }
  if (method === "antonym") return inRandomOrder(choices.flat(), random).slice(0, count);
  const most = choices.reduce((most, { length }) => Math.max(most, length), 0);
  return Array.from({ length: Math.min(count, most) }, (_, index) => {
    const chosen = choices.map((rewrites) => rewrites[index % rewrites.length]);
    return {
      edits: chosen.flatMap(({ edits }) => edits),
      similarity: chosen.reduce((least, { similarity }) => Math.min(least, similarity), 1),
    };
  });
}

export async function loadAugmenter(vectors: ModelData): Promise<Augmenter> {
  const table = await loadTable(vectors);
  const loader = new ResourceLoader(table);
  const rewrite: Augmenter["rewrite"] = async (input, signal, library) => {
    using resources = await loader.open(
      input,
      input.language ?? languageOf(input.text),
      library,
      signal,
    );
    return { rewrites: await rewritesOf(resources, input, signal), filter: resources.filter.name };
  };
  return {
    rewrite,
    async predict(inputs, signal, library) {
      const [outputs, pace] = [[] as Output[], pacer(signal)];
      for (const input of inputs) {
        await pace();
        const { rewrites, filter } = await rewrite(input, signal, library);
        const variants = rewrites.map(({ edits, similarity }) => ({
          text: applyEdits(input.text, edits),
          similarity: Math.round(similarity * 1e4) / 1e4,
          protect: (input.protect ?? []).map((span) => moveSpan(span, edits)),
        }));
        outputs.push({ variants, filter });
      }
      return outputs;
    },
    close: table.close,
  };
}
