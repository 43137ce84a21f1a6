/** Text from text, with a pretrained model that has a decoder. */
import { decode, type DecodeOptions, type Guide } from "../../nn/decoding/decode.ts";
import { applyRules } from "../../nn/decoding/rules.ts";
import type { Frame } from "../../text/tokenisers/tokeniser.ts";
import { InputError } from "../errors.ts";
import type { Generation } from "./generation.ts";
import { packSources, promptFor, type Text } from "./sequences.ts";
import type { LoadedPretrained } from "./serving.ts";

export interface Request {
  text: Text;
  /** For a model with no encoder: what goes around the text, in place of the usual. */
  frame?: Frame;
  seed?: number;
  /**
   * Given the tokens so far, those that may follow: undefined for all. `settings.tokens.end` ends.
   */
  allowed?(tokens: number[]): ArrayLike<number> | undefined;
}

export interface WriteOptions extends Omit<DecodeOptions, "maxLength"> {
  /** By default, what `generation` says. */
  maxLength?: number;
  /** The settings to follow. A task that has tuned a model for its own outputs follows none. */
  generation?: Generation;
}

export interface Written {
  text: string;
  /** Without the end token. */
  tokens: number[];
  /** False if it was cut off at the most tokens. */
  ended: boolean;
  logProbability: number;
  score: number;
}

/** A pass for three positions costs little more than one for one, since both wait on memory. */
const DRAFT_LENGTH = 2;

/**
 * Outputs often copy from their input: guesses what follows the longest match of the last tokens.
 */
function copiedFrom(input: number[], tokens: number[]): number[] {
  let [best, longest] = [0, 0];
  for (let end = 1; end < input.length; end++) {
    let length = 0;
    while (
      length < Math.min(end, tokens.length) && input[end - 1 - length] === tokens.at(-1 - length)
    ) length++;
    if (length > longest) [best, longest] = [end, length];
  }
  return input.slice(best, best + Math.min(longest, DRAFT_LENGTH));
}

/** The most that a model's own settings may have it write. */
const MAX_TOKENS = 2_048;
const USUAL_TOKENS = 64;

/** What a model's settings allow after a prefix of the given length. */
function ownLimit({ maxNewTokens, maxLength = 0 }: Generation, read: number): number {
  return Math.min(MAX_TOKENS, maxNewTokens || Math.max(0, maxLength - read) || USUAL_TOKENS);
}

/** For each request, up to `beam` outputs, best first. `maxLength` counts the end token. */
export async function write(
  { settings, tokeniser, serving }: LoadedPretrained,
  requests: Request[],
  { generation, maxLength, ...options }: WriteOptions,
): Promise<Written[][]> {
  const ends = settings.generation?.ends ?? [settings.tokens!.end];
  const prompts = requests.map(({ text, frame }) => promptFor(settings, tokeniser, text, frame));
  const plans = prompts.map(({ source, prefix, room }) => {
    if (room < 1) {
      const { length } = source ?? prefix;
      throw new InputError(
        `text: it has ${length} tokens; this model takes at most ${settings.maxLength}`,
      );
    }
    // A first token that is forced counts as written.
    const read = source && generation?.forcedFirst !== undefined ? prefix.slice(0, 1) : prefix;
    const wanted = maxLength ?? ownLimit(generation ?? { ends }, read.length);
    return { copied: source ?? prefix, read, limit: Math.min(room, wanted) };
  });
  const guides = plans.map(({ copied, read, limit }, index): Guide<number[]> => {
    const { allowed, seed } = requests[index];
    return {
      start: [],
      seed,
      prompt: read.slice(0, -1).map((id) => [id]),
      input: (tokens) => [tokens.at(-1) ?? read.at(-1)!],
      allowed: (tokens) => allowed?.(tokens),
      adjust(tokens, scores) {
        if (!generation || allowed?.(tokens)) return;
        const sequence = [...read, ...tokens];
        applyRules(scores, generation, { sequence, written: tokens.length, limit, ends });
      },
      advance: (tokens, token) => [...tokens, token],
      finished: (tokens) => ends.includes(tokens.at(-1)!) || tokens.length >= limit,
      // In a batch the weights are read once for all, and a wrong guess is only waste.
      draft: requests.length === 1 ? (tokens) => copiedFrom(copied, tokens) : undefined,
    };
  });
  const results = await decode(serving, packSources(prompts), guides, {
    lengthPenalty: generation?.lengthPenalty,
    earlyStopping: generation?.earlyStopping,
    // Transformers penalises logits when it has one hypothesis, and log-probabilities in a beam.
    rawLogits: options.beam === 1 && generation !== undefined,
    maxLength: plans.reduce((most, { limit }) => Math.max(most, limit), 1),
    ...options,
  });
  return results.map((hypotheses, index) =>
    hypotheses.map(({ tokens: all, logProbability, score }) => {
      const tokens = all.filter((token) => !ends.includes(token));
      const wasForced = generation?.forcedLast !== undefined && all.length === plans[index].limit;
      const ended = ends.includes(all.at(-1)!) && !wasForced;
      return { text: tokeniser.decode(tokens), tokens, ended, logProbability, score };
    })
  );
}
