/** Text of any length as the stretches that the model reads: sentences, or parts of long ones. */
import type { Span } from "../../formats/relations/example.ts";
import type { WordWindow } from "../../models/backbones/words.ts";
import { words } from "../../text/words.ts";

export interface Window extends WordWindow {
  /** Where windows overlap, an entity is reported by the one that owns its first word. */
  owned: [from: number, to: number];
}

/** Windows of a long sentence overlap by half, so any two words `size / 2` apart share one. */
export function windowsOf(text: string, { start, end }: Span, size: number): Window[] {
  const all = words(text.slice(start, end))
    .map((word) => ({ text: word.text, start: start + word.start, end: start + word.end }));
  const stride = Math.ceil(size / 2);
  const margin = Math.floor((size - stride) / 2);
  const windows: Window[] = [];
  for (let from = 0, isLast = all.length === 0; !isLast; from += stride) {
    isLast = from + size >= all.length;
    const owned: Window["owned"] = [from === 0 ? 0 : margin, isLast ? size : margin + stride];
    windows.push({ text, words: all.slice(from, from + size), owned });
  }
  return windows;
}
