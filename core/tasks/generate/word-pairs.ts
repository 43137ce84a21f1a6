/**
 * The pairs of words that recur in the training texts, as hashes. A small generator makes up words
 * and joins words that do not go together; a text of known pairs alone seldom has either fault.
 */
import { scramble } from "../../compute/random.ts";
import type { Prompt } from "../../models/vae/sampling.ts";
import { END, type Pieces, tidyText } from "../../text/pieces/pieces.ts";

export const WORD_PAIRS = "word_pairs";

/** A run of marks counts as a word, so that a sentence ends only where sentences do. */
const WORD = /[\p{L}\p{M}\p{N}]+|[^ \p{L}\p{M}\p{N}]+/gu;
/** Stands before a text's first word, and after its last. */
const EDGE = "";

/** Of a word and the start of the next, which ends in a space if it is whole. It is a stored format. */
function hashOf(first: string, second: string): number {
  let hash = 1;
  for (const letter of `${first} ${second}`) hash = scramble(hash + letter.codePointAt(0)!);
  return hash | 0;
}

const isMarks = (word: string) => /^[^\p{L}\p{M}\p{N}]/u.test(word);
const wordsOf = (text: string): string[] => [...tidyText(text, false).match(WORD) ?? []];

/** The word at `at` with the one before it, and with the one before any marks between. */
function pairsAt(words: string[], at: number): string[][] {
  const [second, before] = [words[at] ?? EDGE, words.slice(Math.max(0, at - 16), at)];
  const firsts = isMarks(second)
    ? [before.at(-1)]
    : [before.at(-1), before.findLast((word) => !isMarks(word))];
  return [...new Set(firsts)].map((first = EDGE) => [first, second]);
}

/** A pair joins `known`, with every start of its second word, when it is seen a second time. */
export function countPairs(text: string, seen: Set<number>, known: Set<number>): void {
  const words = wordsOf(text);
  for (const [first, second] of [...words, EDGE].flatMap((_, at) => pairsAt(words, at))) {
    const whole = hashOf(first, `${second} `);
    if (seen.size !== seen.add(whole).size || known.has(whole)) continue;
    known.add(whole);
    for (let end = 1; end <= second.length; end++) known.add(hashOf(first, second.slice(0, end)));
  }
}

/** A text may not end in a mark that promises more. */
const UNFINISHED = /[,\p{Ps}<]\s*$/u;

/**
 * Allows only the pieces after which a text's pairs are known, or may yet become so. A text must
 * have two words or more, and none twice.
 */
export function guideBy(known: Set<number>, { texts }: Pieces): Prompt["guide"] {
  return (ids, next) => {
    const text = [...ids, next].map((id) => texts[id]).join("");
    const [words, isOver] = [wordsOf(text), next === END];
    const last = words.length - Number(!isOver);
    // A piece reaches into one word, and may end the one before.
    const isKnown = [last - 1, last].every((at) =>
      at < 0 ||
      pairsAt(words, at).every(([first, second]) =>
        known.has(hashOf(first, isOver || at < last ? `${second} ` : second))
      )
    );
    const whole = words.slice(0, last).filter((word) => !isMarks(word));
    return isKnown && new Set(whole).size === whole.length &&
      !(isOver && (whole.length < 2 || UNFINISHED.test(text)));
  };
}
