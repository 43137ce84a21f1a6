/** Rewrites of a sentence by translation into a pivot language and back. */
import type { Translator } from "../../models/translation/translator.ts";
import type { Edit, Span } from "../../text/edits.ts";
import type { Grammar } from "./grammar.ts";

export interface Translators {
  language: string;
  pivot: string;
  out: Translator;
  back: Translator;
}

type Sentence = { text: string; protect: Span[] };

/** Beam search gives the likeliest ways back, which sampling would trade for errors. */
const MAX_BEAM = 8;
/** A translator that loses its way drops a clause, or repeats one. */
const MAX_LENGTH_RATIO = 1.4;

const NUMBER_WORDS = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen|hundred|" +
  "thousand|[mb]illion|(?:twen|thir|four|for|fif|six|seven|eigh|nine)t(?:y|een)";
const NUMBER = new RegExp(String.raw`\d+(?:[.,:]\d+)*|\b(?:${NUMBER_WORDS})s?\b`, "g");

const numbersOf = (text: string) => String(text.toLowerCase().match(NUMBER)?.sort() ?? []);
/** Capitalised words inside a sentence, and all Latin words among Korean ones. */
const namesOf = (text: string) =>
  text.match(/[가-힣]/.test(text.normalize()) ? /[A-Za-z]+/g : /(?<=[\p{L},;] )\p{Lu}\p{L}+/gu) ??
    [];
const lettersOf = (text: string) => text.normalize().toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function isFaithful(grammar: Grammar, original: string, result: string): boolean {
  const ratio = lettersOf(result).length / lettersOf(original).length;
  const isKept = (from: string, to: string) => namesOf(from).every((name) => to.includes(name));
  return lettersOf(result) !== lettersOf(original) &&
    Math.max(ratio, 1 / ratio) <= MAX_LENGTH_RATIO &&
    numbersOf(result) === numbersOf(original) &&
    isKept(original, result) && isKept(result, original) &&
    grammar.negations(result) === grammar.negations(original) &&
    result.includes("?") === original.includes("?");
}

/**
 * The edits around the protected spans, if each came back in its place: in order, and as the same
 * one of as many occurrences.
 */
function editsAround({ text, protect }: Sentence, result: string): Edit[] | undefined {
  const placesOf = (kept: string, whole: string) => {
    const places = [];
    for (let at = -1; (at = whole.indexOf(kept, at + 1)) >= 0;) places.push(at);
    return places;
  };
  const edits: Edit[] = [];
  let [from, resultFrom] = [0, 0];
  for (const { start, end } of protect.toSorted((a, b) => a.start - b.start)) {
    if (start < 0 || end > text.length) return undefined;
    if (end <= from) continue;
    const rest = Math.max(start, from);
    const kept = text.slice(rest, end);
    const [before, after] = [placesOf(kept, text), placesOf(kept, result)];
    const at = after[before.indexOf(rest)];
    if (before.length !== after.length || at < resultFrom) return undefined;
    if (rest === from && from > 0 && at !== resultFrom) return undefined;
    edits.push({ start: from, end: rest, text: result.slice(resultFrom, at) });
    [from, resultFrom] = [end, at + kept.length];
  }
  return [...edits, { start: from, end: text.length, text: result.slice(resultFrom) }];
}

/** For each sentence, its faithful rewrites, the likeliest first. */
export async function roundTrips(
  { language, pivot, out, back }: Translators,
  grammar: Grammar,
  sentences: Sentence[],
  count: number,
  signal?: AbortSignal,
): Promise<Edit[][][]> {
  // A sentence that a model cannot take stays as it is: the rest of the text may still vary.
  const there = await out.alternatives(
    sentences.map(({ text }) => text),
    language,
    pivot,
    1,
    signal,
  );
  const beam = Math.min(count + 1, MAX_BEAM);
  const results = await back.alternatives(
    there.map(([text]) => text),
    pivot,
    language,
    beam,
    signal,
  );
  return sentences.map((sentence, index) =>
    results[index].filter((result) => isFaithful(grammar, sentence.text, result))
      .map((result) => editsAround(sentence, result)).filter((edits) => edits !== undefined)
  );
}
