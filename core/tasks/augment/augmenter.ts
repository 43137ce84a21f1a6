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
import { DEFAULT_METHOD, type Input, type Output } from "./schemas.ts";
import { combined, editsOf, inRandomOrder } from "./word-level.ts";

export interface Rewrite {
  edits: Edit[];
  similarity: number;
}

interface Rewritten {
  rewrites: Rewrite[];
  /** Why there are none. */
  reason?: string;
}

export interface Augmenter extends Predictor<Input, Output> {
  /** The variants as edits, by which a caller can move spans of its own. */
  rewrite(
    input: Input,
    signal?: AbortSignal,
    library?: Library,
  ): Promise<Rewritten & { filter: string }>;
}

export const DEFAULT_COUNT = 3;
/** The encoder takes about a second for this much, with all its candidates. */
const MOST_ENCODED_CHARACTERS = 3_000;
/** Rewrites within this of the closest keep their random order, so that seeds differ. */
const AS_CLOSE = 0.03;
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

/** Close enough for a paraphrase, the closest first, or far enough for an opposite. */
async function passing(filter: Filter, input: Input, text: string, candidates: Edit[][]) {
  const { method = DEFAULT_METHOD } = input;
  const distinct = new Map(candidates.map((edits) => [applyEdits(text, edits), edits]));
  distinct.delete(text);
  if (distinct.size === 0) return [];
  const similarities = await filter.similarities(text, [...distinct.keys()]);
  const bound = filter.bounds[method];
  const [least, most] = method === "antonym"
    ? [input.min_similarity ?? -Infinity, input.max_similarity ?? bound]
    : [input.min_similarity ?? bound, input.max_similarity ?? Infinity];
  const passed = [...distinct.values()]
    .map((edits, index) => ({ edits, similarity: similarities[index] }))
    .filter(({ similarity }) => similarity >= least && similarity <= most);
  const closeEnough = Math.max(...passed.map(({ similarity }) => similarity)) - AS_CLOSE;
  const rankOf = ({ similarity }: Rewrite) => Math.min(similarity, closeEnough);
  return passed.sort((a, b) => rankOf(b) - rankOf(a));
}

function reasonOf({ method = DEFAULT_METHOD }: Input, offered: number, free: number): string {
  if (free > 0) {
    return method === "antonym"
      ? "Every candidate stayed too close to the text. A higher max_similarity lets more through."
      : "Every candidate strayed too far from the text. A lower min_similarity lets more through.";
  }
  if (offered > 0) return "Every word that could be replaced is protected.";
  if (method === "round-trip") {
    return "Every translation came back unchanged, or with other names, numbers or negations.";
  }
  const cause = method === "antonym"
    ? "No word outside a negation has a known opposite."
    : "No word has a replacement that is known to fit here.";
  return `${cause} A lexicon of your own or a lower min_confidence offers more.`;
}

async function rewritesOf(
  resources: Resources,
  input: Input,
  signal?: AbortSignal,
): Promise<Rewritten> {
  const { method = DEFAULT_METHOD, count = DEFAULT_COUNT, seed = 0, words = 1 } = input;
  const [random, pace, all] = [randomStream(seed), pacer(signal), sentencesOf(input)];
  const translated = resources.translators &&
    await roundTrips(resources.translators, resources.grammar, all, count, signal);
  let [offered, free] = [0, 0];
  function* candidatesOf(index: number): Generator<Edit[][]> {
    if (method === "round-trip") return yield translated![index];
    const { text, protect } = all[index];
    for (const edits of editsOf(resources, method, text, input.min_confidence)) {
      offered += edits.length;
      const allowed = edits.filter((edit) => !protect.some((span) => overlap(span, edit)));
      // Two opposites could cancel out.
      yield combined(allowed, method === "antonym" ? 1 : words, 2 * count + 2, random);
    }
  }
  const choices: Rewrite[][] = [];
  for (const [index, sentence] of all.entries()) {
    await pace();
    for (const candidates of candidatesOf(index)) {
      free += candidates.length;
      const passed = await passing(resources.filter, input, sentence.text, candidates);
      if (passed.length === 0) continue;
      choices.push(passed.map(({ edits, similarity }) => (
        { edits: edits.map((edit) => shifted(edit, sentence.start)), similarity }
      )));
      break;
    }
  }
  if (choices.length === 0) return { rewrites: [], reason: reasonOf(input, offered, free) };
  if (method === "antonym") {
    return { rewrites: inRandomOrder(choices.flat(), random).slice(0, count) };
  }
  const most = choices.reduce((most, { length }) => Math.max(most, length), 0);
  const rewrites = Array.from({ length: Math.min(count, most) }, (_, index) => {
    const chosen = choices.map((rewrites) => rewrites[index % rewrites.length]);
    return {
      edits: chosen.flatMap(({ edits }) => edits),
      similarity: chosen.reduce((least, { similarity }) => Math.min(least, similarity), 1),
    };
  });
  return { rewrites };
}

export async function loadAugmenter(vectors: ModelData): Promise<Augmenter> {
  const table = await loadTable(vectors);
  const loader = new ResourceLoader(table);
  const rewrite: Augmenter["rewrite"] = async (input, signal, library) => {
    const isLong = input.text.length > MOST_ENCODED_CHARACTERS && input.method !== "round-trip";
    using resources = await loader.open(
      isLong ? { ...input, encoder: input.encoder ?? null } : input,
      input.language ?? languageOf(input.text),
      library,
      signal,
    );
    return { ...await rewritesOf(resources, input, signal), filter: resources.filter.name };
  };
  return {
    rewrite,
    async predict(inputs, signal, library) {
      const [outputs, pace] = [[] as Output[], pacer(signal)];
      for (const input of inputs) {
        await pace();
        const { rewrites, ...rest } = await rewrite(input, signal, library);
        const variants = rewrites.map(({ edits, similarity }) => ({
          text: applyEdits(input.text, edits),
          similarity: Math.round(similarity * 1e4) / 1e4,
          protect: (input.protect ?? []).map((span) => moveSpan(span, edits)),
        }));
        outputs.push({ variants, ...rest });
      }
      return outputs;
    },
    close: table.close,
  };
}
