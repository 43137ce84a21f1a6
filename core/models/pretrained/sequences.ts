/** How an input text and an output text become a model's sequences. */
import type { Packed, SequenceBatch } from "../../nn/transformer/model.ts";
import type { Frame, Tokeniser } from "../../text/tokenisers/tokeniser.ts";
import type { Pretrained } from "./model.ts";

/** A text, or its ids without the frame, for a task that puts markers of its own among them. */
export type Text = string | number[];

export interface Prompt {
  /** What the encoder reads, if there is one. */
  source?: number[];
  /** What the decoder reads before its first output. It is never empty. */
  prefix: number[];
  /** How many tokens may follow, the end included. Under 1 when the input is too long. */
  room: number;
}

/** For a text that a model is to go on with. */
export const plainFrame = ({ frame }: Tokeniser): Frame => ({ before: frame.before, after: [] });

/**
 * A model with no encoder reads the input itself, within `frame`, and goes on from it. A chat model
 * reads it as a user's turn.
 */
export function promptFor(
  { transformer, tokens, turn, maxLength }: Pretrained,
  tokeniser: Tokeniser,
  input: Text,
  frame: Frame = turn ?? plainFrame(tokeniser),
): Prompt {
  const ids = typeof input === "string" ? tokeniser.ids(input) : input;
  const { before } = tokeniser.frame;
  if (transformer.encoderLayers === 0) {
    const prefix = [...frame.before, ...ids, ...frame.after];
    if (prefix.length === 0) prefix.push(tokens!.start);
    return { prefix, room: maxLength - prefix.length + 1 };
  }
  const framed = tokeniser.framed(ids);
  const source = framed.length > 0 ? framed : [tokens!.end];
  return {
    source,
    prefix: [tokens!.start, ...before],
    room: source.length > maxLength ? 0 : maxLength - before.length,
  };
}

export function pack(sequences: number[][]): Packed {
  return {
    ids: Int32Array.from(sequences.flat()),
    perToken: 1,
    lengths: sequences.map(({ length }) => length),
  };
}

export function packSources(prompts: Prompt[]): Packed | undefined {
  return prompts[0]?.source && pack(prompts.map(({ source }) => source!));
}

/** A batch for teacher forcing. Each `output` ends with the end token. */
export function packPairs(pairs: (Prompt & { output: number[] })[]): SequenceBatch {
  return {
    source: packSources(pairs),
    target: pack(pairs.map(({ prefix, output }) => [...prefix, ...output.slice(0, -1)])),
    labels: Int32Array.from(
      pairs.flatMap(({ prefix, output }) => [...prefix.slice(1).fill(-1), ...output]),
    ),
  };
}
