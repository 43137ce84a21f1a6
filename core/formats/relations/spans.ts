/** Turns the ways that corpora point at text into UTF-16 spans. */
import { isParticles } from "../../text/words.ts";
import type { Entity, RelationsExample, Span } from "./example.ts";

const BRACKETS = new Map(
  Object.entries({ LRB: "(", RRB: ")", LSB: "[", RSB: "]", LCB: "{", RCB: "}" })
    .map(([name, bracket]) => [`-${name}-`, bracket]),
);
const JOINS_LEFT = /^([.,;:!?)\]}%]|['’]s|n['’]t)$/;
const JOINS_RIGHT = /^[([{$]$/;

/** Tokens as people would write them, and the span of the tokens from `start` up to `end`. */
export function joinTokens(tokens: string[]) {
  let [text, previous] = ["", "("];
  const spans = tokens.map((token): Span => {
    token = BRACKETS.get(token) ?? token;
    if (!JOINS_LEFT.test(token) && !JOINS_RIGHT.test(previous)) text += " ";
    previous = token;
    return { start: text.length, end: (text += token).length };
  });
  function spanOf(start: number, end: number): Span {
    if (spans[start] && spans[end - 1]) {
      return { start: spans[start].start, end: spans[end - 1].end };
    }
    throw new RangeError(`tokens ${start} to ${end} are not among the ${tokens.length} given`);
  }
  return { text, spanOf };
}

export function fromCodePoints(text: string, start: number, end: number): Span {
  const points = [...text];
  if (end > points.length) throw new RangeError(`offset ${end} is past the end of the sentence`);
  const units = (count: number) => points.slice(0, count).join("").length;
  return { start: units(start), end: units(end) };
}

/** Of the same length, so that offsets hold. */
const unaccented = (text: string) => text.replace(/[À-ž]/g, (letter) => letter.normalize("NFD")[0]);

/**
 * Where a name stands as whole words, which Korean particles may follow. Its letter case counts
 * unless it is then not found. The NYT files drop the accents of names.
 */
export function occurrences(text: string, name: string): Span[] {
  const plain = unaccented(text);
  const inWord = (at: number) =>
    /^[\p{L}\p{N}]{2}$/u.test(plain.slice(Math.max(at - 1, 0), at + 1));
  const ends = (at: number) =>
    !inWord(at) || isParticles(/^\p{L}+/u.exec(plain.slice(at, at + 30))?.[0].normalize() ?? "?");
  const forms = new Set(["NFC", "NFD"].map((form) => unaccented(name).normalize(form)));
  const source = [...forms].map((form) => form.split(/\s+/).map(RegExp.escape).join("\\s+")).join(
    "|",
  );
  const [exact, anyCase] = ["g", "gi"].map((flags) =>
    Array.from(plain.matchAll(new RegExp(source, flags)), ({ 0: found, index }) => (
      { start: index, end: index + found.length }
    )).filter(({ start, end }) => !inWord(start) && ends(end))
  );
  return exact.length ? exact : anyCase;
}

/** A sentence of which one pair is labelled, and nothing else is known. */
export function markedPair(
  text: string,
  head: Entity,
  tail: Entity,
  label: string,
): RelationsExample {
  const relations = [{ head: 0, tail: 1, label }];
  return { text, entities: [head, tail], relations, partial: ["entities", "relations"] };
}
