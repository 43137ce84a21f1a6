/** The one decoder loop. Every hypothesis of every source shares each pass over the weights. */
import * as tf from "@tensorflow/tfjs-core";
import { type Placement, readValues } from "../../compute/backend.ts";
import { logSoftmax } from "../../compute/ops/cross-entropy.ts";
import { release } from "../../formats/model.ts";
import { pacer } from "../pacer.ts";
import type { TransformerConfig } from "../transformer/config.ts";
import type { Packed } from "../transformer/model.ts";
import { CachedDecoder } from "./cache.ts";
import { type Guide, type Hypothesis, Search, type SearchOptions } from "./search.ts";
import type { Serving } from "./serving.ts";

export type { Guide, Hypothesis };

export interface DecodeOptions extends SearchOptions {
  signal?: AbortSignal;
  /** With a beam of 1: choose from the logits as they are. The hypotheses' scores then mean nothing. */
  rawLogits?: boolean;
  /**
   * Called after each step with all the tokens that a source's best output is sure to start with.
   */
  onSettled?(source: number, tokens: number[]): void;
}

/** The most that is decoded together. More would gain no speed, and the cache grows with each. */
const GROUP_LIMITS = { hypotheses: 64, inputPositions: 2_048, outputPositions: 16_384 };
/** Half a gigabyte of keys and values. */
const CACHED_FLOATS = 2 ** 27;

/** Runs of sources, as [first, end], that keep within the limits or are alone. */
function groupsOf(
  { heads, keyHeads = heads, headSize, decoderLayers }: TransformerConfig,
  inputLengths: number[],
  { beam, maxLength }: SearchOptions,
): [number, number][] {
  const { hypotheses, inputPositions } = GROUP_LIMITS;
  const perPosition = 2 * decoderLayers * keyHeads * headSize;
  const outputPositions = Math.min(GROUP_LIMITS.outputPositions, CACHED_FLOATS / perPosition);
  const size = Math.min(hypotheses, outputPositions / Math.min(maxLength, 1_024)) / beam;
  const groups: [number, number][] = [];
  let positions = Infinity;
  inputLengths.forEach((length, index) => {
    positions += length;
    if (positions <= inputPositions && index - groups.at(-1)![0] < size) groups.at(-1)![1]++;
    else {
      groups.push([index, index + 1]);
      positions = length;
    }
  });
  return groups;
}

/**
 * For each guide, its finished hypotheses, best first and possibly none. `source` has a sequence
 * for each guide, or is undefined for a model with no encoder.
 */
export async function decode<State>(
  { model, place }: Serving,
  source: Packed | undefined,
  guides: Guide<State>[],
  options: DecodeOptions,
): Promise<Hypothesis<State>[][]> {
  if (options.sampling && options.beam !== 1) throw new RangeError("sampling needs a beam of 1");
  if ((source?.lengths.length ?? 0) !== (model.config.encoderLayers > 0 ? guides.length : 0)) {
    throw new RangeError("expected one source for each guide, or none for a model with no encoder");
  }
  const pause = pacer(options.signal);
  const searches = guides.map((guide, index) => new Search(guide, options, index));
  const inputLengths = guides.map(({ prompt = [] }, i) =>
    prompt.length + (source?.lengths[i] ?? 0)
  );
  for (const [first, end] of groupsOf(model.config, inputLengths, options)) {
    await pause();
    const group = searches.slice(first, end);
    const decoder = place(() => new CachedDecoder(model, source && slice(source, first, end)));
    try {
      for (const [source, { unread }] of group.entries()) {
        while (place(() => decoder.readAhead({ source, ...unread }))) await pause();
      }
      while (group.some((search) => !search.done)) {
        await step(decoder, group, place, options.rawLogits);
        group.forEach((search, index) => options.onSettled?.(first + index, search.settled));
        await pause();
      }
    } finally {
      decoder.close();
    }
  }
  return searches.map((search) => search.finished);
}

async function step<State>(
  decoder: CachedDecoder,
  searches: Search<State>[],
  place: Placement,
  rawLogits = false,
): Promise<void> {
  const extensions = searches.map((search, index) => search.extensions(index));
  const tensor = place(() =>
    tf.tidy(() => {
      const logits = decoder.extend(extensions.flat());
      return rawLogits ? logits : logSoftmax({ logits });
    })
  );
  const scores = await readValues(tensor).finally(() => tensor.dispose());
  const vocabulary = tensor.shape[1]!;
  let start = 0;
  searches.forEach((search, index) => {
    if (search.done) return;
    const length = extensions[index].reduce((sum, { outputs }) => sum + outputs, 0);
    const rows = Array.from({ length }, () => scores.subarray(start, start += vocabulary));
    if (rows.some(([score]) => Number.isNaN(score))) {
      throw new RangeError("the model's scores are NaN");
    }
    search.advance(rows);
  });
  release(scores);
}

function slice({ ids, perToken, lengths }: Packed, start: number, end: number): Packed {
  const idsBefore = (index: number) =>
    perToken * lengths.slice(0, index).reduce((a, b) => a + b, 0);
  return {
    ids: ids.subarray(idsBefore(start), idsBefore(end)),
    perToken,
    lengths: lengths.slice(start, end),
  };
}
