/** Text from text, with a pretrained model that has a decoder. */
import { decode, type DecodeOptions, type Guide } from "../../nn/decoding/decode.ts";
import { InputError } from "../errors.ts";
import { packSources, promptFor, type Text } from "./sequences.ts";
import type { LoadedPretrained } from "./serving.ts";

export interface Request {
  text: Text;
  seed?: number;
  /**
   * Given the tokens so far, those that may follow: undefined for all. `settings.tokens.end` ends.
   */
  allowed?(tokens: number[]): ArrayLike<number> | undefined;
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

/** For each request, up to `beam` outputs, best first. `maxLength` counts the end token. */
export async function write(
  { settings, tokeniser, serving }: LoadedPretrained,
  requests: Request[],
  options: DecodeOptions,
): Promise<Written[][]> {
  const { end } = settings.tokens!;
  const prompts = requests.map(({ text }) => promptFor(settings, tokeniser, text));
  const guides = prompts.map(({ source, prefix, room }, index): Guide<number[]> => {
    if (room < 1) {
      throw new InputError(
        `text: it has ${
          (source ?? prefix).length
        } tokens; this model takes at most ${settings.maxLength}`,
      );
    }
    const { allowed, seed } = requests[index];
    return {
      start: [],
      seed,
      prompt: prefix.slice(0, -1).map((id) => [id]),
      input: (tokens) => [tokens.at(-1) ?? prefix.at(-1)!],
      allowed: (tokens) => allowed?.(tokens),
      advance: (tokens, token) => [...tokens, token],
      finished: (tokens) =>
        tokens.at(-1) === end || tokens.length >= Math.min(room, options.maxLength),
      // In a batch the weights are read once for all, and a wrong guess is only waste.
      draft: requests.length === 1 ? (tokens) => copiedFrom(source ?? prefix, tokens) : undefined,
    };
  });
  const results = await decode(serving, packSources(prompts), guides, options);
  return results.map((hypotheses) =>
    hypotheses.map(({ tokens: all, logProbability, score }) => {
      const tokens = all.filter((token) => token !== end);
      return {
        text: tokeniser.decode(tokens),
        tokens,
        ended: all.at(-1) === end,
        logProbability,
        score,
      };
    })
  );
}
