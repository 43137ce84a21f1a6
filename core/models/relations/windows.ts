/** Text of any length as the stretches that the model reads at once. */
import type { RowSpan } from "../../compute/ops/span-max.ts";
import type { Span } from "../../formats/relations/example.ts";
import type { WordEncoder, WordWindow } from "../backbones/words.ts";
import type { Mention } from "../heads/pair.ts";

export interface Window extends WordWindow {
  /** Where windows overlap, an entity is reported by the one that owns its first word. */
  owned: RowSpan;
  /** The words of each sentence. */
  sentences: RowSpan[];
}

type Cutter = Pick<WordEncoder, "cut" | "windowWords" | "windowPositions">;

/** The share of a document's window that may repeat the sentences before it, as their context. */
const CONTEXT_SHARE = 0.35;

/** Windows of a long sentence overlap by half, so any two words `size / 2` apart share one. */
function* partsOf({ text, words: all }: WordWindow, size: number): Generator<Window> {
  const stride = Math.ceil(size / 2);
  const margin = Math.floor((size - stride) / 2);
  for (let from = 0, isLast = all.length === 0; !isLast; from += stride) {
    isLast = from + size >= all.length;
    const words = all.slice(from, from + size);
    const owned = [from === 0 ? 0 : margin, isLast ? words.length : margin + stride] as const;
    yield { text, words, owned, sentences: [[0, words.length]] };
  }
}

/** A window for each sentence or, with `documents`, for as many sentences as fit. */
export function* windowsOf(
  text: string,
  sentences: Span[],
  { cut, windowWords, windowPositions }: Cutter,
  documents = false,
): Generator<Window> {
  let held: ReturnType<Cutter["cut"]>[] = [];
  /** How many of those held were owned by the last window. */
  let repeated = 0;
  const size = () => held.reduce((sum, { positions }) => sum + positions, 0);
  function* flush(): Generator<Window> {
    if (held.length === repeated) return;
    let row = 0;
    const spans = held.map(({ words }): RowSpan => [row, row += words.length]);
    const words = held.flatMap(({ words }) => words);
    yield { text, words, owned: [spans[repeated][0], row], sentences: spans };
  }
  for (const span of sentences) {
    const sentence = cut(text, span);
    if (!documents || sentence.words.length > windowWords) {
      yield* flush();
      [held, repeated] = [[], 0];
      yield* partsOf({ text, words: sentence.words }, windowWords);
      continue;
    }
    const room = windowPositions - sentence.positions;
    if (size() > room) {
      yield* flush();
      while (held.length && size() > Math.min(room, CONTEXT_SHARE * windowPositions)) held.shift();
      repeated = held.length;
    }
    if (sentence.words.length) held.push(sentence);
  }
  yield* flush();
}

/** Entities over a window's words, in order, as the pair head takes them. Its words begin at `row`. */
export function mentionsOf<Own extends { from: number; to: number }>(
  { text, words, sentences }: Window,
  row: number,
  entities: Own[],
): (Own & Mention & Span)[] {
  return entities.map((entity, place) => {
    const { from, to } = entity;
    const [{ start }, { end }] = [words[from], words[to - 1]];
    const sentencePlace = sentences.findIndex(([, last]) => from < last);
    const [first, last] = sentences[sentencePlace];
    return {
      ...entity,
      ...{ text: text.slice(start, end), start, end, place, sentencePlace },
      rows: [row + from, row + to],
      sentence: [row + first, row + Math.max(last, to)],
    };
  });
}

/** The words that a span covers, if any. One that ends inside a word takes all of it. */
export function wordsUnder({ words }: Window, { start, end }: Span) {
  if (end <= words[0].start || start >= words.at(-1)!.end) return undefined;
  const from = words.findIndex((word) => word.end > start);
  const to = words.findLastIndex((word) => word.start < end) + 1;
  return from < to ? { from, to } : undefined;
}
