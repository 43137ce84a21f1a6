/** Finds names in text, as whole words, in time that is linear in the text. */
import type { Span } from "../../formats/relations/example.ts";
import { isParticles, offsetAfter, runs, type Word } from "../../text/words.ts";

export interface Mention extends Span {
  /** Those that go by this name. */
  things: number[];
}

/** A trie over words, so that spacing around punctuation does not matter. */
interface Node {
  next?: Map<string, Node>;
  things?: number[];
}

/** These bound the work for each word, and for each pair of mentions. */
const MAX_NAME_WORDS = 16;
const MAX_NAMESAKES = 16;
const MAX_PARTICLES = 8;

const isHangul = (word: string) => word >= "가" && word < "\ud7a4";
const ALPHANUMERIC = /^[\p{L}\p{N}]/u;

/** Whether two runs are parts of one word, as in `B52`, `3.5` and `K리그`, but not `Acme는`. */
function areOneWord(all: Word[], at: number): boolean {
  const [before, left, right, after] = [all[at - 2], all[at - 1], all[at], all[at + 1]];
  if (!left || left.end !== right?.start) return false;
  if (ALPHANUMERIC.test(left.text) && ALPHANUMERIC.test(right.text)) {
    return !isHangul(right.text) || !isParticles(right.text);
  }
  const isNumber = (first?: Word, mark?: Word, last?: Word) =>
    first?.end === mark!.start && mark!.end === last?.start &&
    /^\d+[.,]\d+$/.test(first.text + mark!.text + last.text);
  return isNumber(left, right, after) || isNumber(before, left, right);
}

export class Gazetteer {
  readonly #root: Node = {};

  /** Letter case matters, but a name in lower case is also found at the start of a sentence. */
  add(name: string, thing: number): void {
    const parts = runs(name).map(({ text }) => text);
    const isTooShort = parts.join("").length < 2 || !parts.some((part) => ALPHANUMERIC.test(part));
    if (isTooShort || parts.length > MAX_NAME_WORDS) return;
    for (const first of new Set([parts[0], parts[0][0].toUpperCase() + parts[0].slice(1)])) {
      let node = this.#root;
      for (const part of parts.with(0, first)) {
        node.next ??= new Map();
        node = node.next.get(part) ?? node.next.set(part, {}).get(part)!;
      }
      node.things ??= [];
      if (node.things.length < MAX_NAMESAKES && !node.things.includes(thing)) {
        node.things.push(thing);
      }
    }
  }

  /** From left to right, the longest name that starts at each word. None overlap. */
  find(text: string): Mention[] {
    const [all, mentions] = [runs(text), [] as Mention[]];
    for (let first = 0; first < all.length; first++) {
      let found: { last: number; end: number; things: number[] } | undefined;
      let node: Node | undefined = this.#root;
      for (let last = first; node?.next && last < all.length; last++) {
        const [word, next]: [Word, Map<string, Node>] = [all[last], node.next];
        node = next.get(word.text);
        if (node?.things && !areOneWord(all, last + 1)) {
          found = { last, end: word.end, things: node.things };
        } else if (isHangul(word.text)) {
          const shortest = Math.max(1, word.text.length - MAX_PARTICLES);
          for (let length = word.text.length - 1; length >= shortest; length--) {
            const things = next.get(word.text.slice(0, length))?.things;
            if (!things || !isParticles(word.text.slice(length))) continue;
            found = { last, end: offsetAfter(text, word, length), things };
            break;
          }
        }
      }
      if (!found || areOneWord(all, first)) continue;
      mentions.push({ start: all[first].start, end: found.end, things: found.things });
      first = found.last;
    }
    return mentions;
  }
}
