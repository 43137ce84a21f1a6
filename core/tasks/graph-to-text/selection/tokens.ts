/** Turns questions and the lexicon's phrases into tokens that can be compared. */
import { stemmer } from "stemmer";
import { isParticiple, lemmaOfPast, verbForm } from "../../../text/english/inflection.ts";
import { memoised } from "../../../text/memoised.ts";
import { allConcepts } from "../lexicon/concepts.ts";
import { analyse, isInflected, isNounEnding, type Vocabulary } from "./korean.ts";
import data from "./questions.json" with { type: "json" };

export interface Token {
  /** As written, with any Korean ending. */
  text: string;
  /** A question word's is the type that it wants: `?when`. */
  stem: string;
  /** A Korean particle or verb ending. */
  ending?: string;
}

export const REQUEST = "?request";
const RUN = /\p{sc=Hangul}+|[^\P{L}\p{sc=Hangul}]+|\p{N}+|[,;?!]|\.(?=\s|$)/gu;
const UNLEMMATISED = new Set(data.unlemmatised);

export const isKorean = (text: string) => /\p{sc=Hangul}/u.test(text);

/** Not a Korean suffix, which is spelled with a hyphen: `-비`. */
export const isWhole = (stem: string) => !stem.startsWith("-");

export const spelled = (token?: Token) => token?.text.toLowerCase() ?? "";

/** The counter after 몇 is often written without its space. */
export const runsOf = (text: string): string[] =>
  text.normalize("NFC").replace(/몇(?!몇)/g, "몇 ").match(RUN) ?? [];

const englishStem = memoised((word) => {
  const isPast = !UNLEMMATISED.has(word) && !word.endsWith("ed") &&
    (isParticiple(word) || verbForm(word)?.tense === "past");
  return stemmer(isPast ? lemmaOfPast(word) : word);
});

function stringsIn(value: unknown): string[] {
  return typeof value === "string" ? [value] : Object.values(value as object).flatMap(stringsIn);
}

const LISTED = new Set(
  [
    ...stringsIn({ ...data, endings: [], verbs: [], lightVerbs: [], stopVerbs: [] }),
    ...allConcepts().flatMap((concept) => [concept, ...concept.senses ?? []])
      .flatMap((sense) => stringsIn([sense.noun ?? [], sense.asks ?? []])),
  ].filter((phrase) => isKorean(phrase) && isWhole(phrase)).flatMap(runsOf),
);
const QUESTION_WORDS = new Set(Object.values(data.wants).flatMap(({ asks }): string[] => asks));
const DERIVED = new RegExp(data.endings.derived);

/** The Korean words of the lexicon and of questions. `주문했` is no word beside `주문`. */
export const KOREAN_WORDS: ReadonlySet<string> = new Set(
  LISTED.values().filter((word) =>
    QUESTION_WORDS.has(word) || !LISTED.has(DERIVED.exec(word)?.[1] ?? "") && !isInflected(word)
  ),
);

function wordsOf(text: string, known: Vocabulary): Token[] {
  if (/^-\p{sc=Hangul}$/u.test(text)) return [{ text, stem: text }];
  const tokens: Token[] = [];
  // Before another word, a bare 내 is "my" and not the verb "pay".
  const source = text.normalize("NFC").replace(/(?<=^|\s)내(?= \p{sc=Hangul})/gu, "제");
  for (const run of runsOf(source)) {
    const last = tokens.at(-1);
    if (!isKorean(run)) tokens.push({ text: run, stem: englishStem(run.toLowerCase()) });
    // A particle after digits or Latin letters: `4418은`.
    else if (
      last && !isKorean(last.text) && isNounEnding(run) && source.includes(last.text + run)
    ) {
      last.ending = run;
    } else {
      const { stems, ending } = analyse(run, known);
      tokens.push(...stems.map((stem) => ({ text: run, stem })));
      tokens.at(-1)!.ending = ending;
    }
  }
  return tokens;
}

const keyOf = (tokens: Token[]) => tokens.map(({ stem }) => stem).join(" ");
const phraseKey = (phrase: string) => keyOf(wordsOf(phrase, KOREAN_WORDS));

/** Phrases that count as one token, and its stem. */
const PHRASES = new Map([
  ...data.compounds.flatMap((phrase) =>
    [phrase, phrase.replace(" ", " it ")]
      .map((form) => [phraseKey(form), englishStem(phrase.replaceAll(" ", ""))] as const)
  ),
  ...data.requests.map((phrase) => [phraseKey(phrase), REQUEST] as const),
  ...Object.entries(data.wants).flatMap(([want, { asks }]) =>
    (asks as string[]).map((phrase) => [phraseKey(phrase), `?${want}`] as const)
  ),
]);
const LONGEST_PHRASE = Math.max(...PHRASES.keys().map((key) => key.split(" ").length));

export function tokenise(text: string, known: Vocabulary = KOREAN_WORDS): Token[] {
  const words = wordsOf(text, known);
  const tokens: Token[] = [];
  for (let at = 0; at < words.length;) {
    let span = words.slice(at, at + LONGEST_PHRASE);
    while (span.length > 1 && !PHRASES.has(keyOf(span))) span = span.slice(0, -1);
    tokens.push({
      text: span.map(({ text }) => text).join(" "),
      stem: PHRASES.get(keyOf(span)) ?? span[0].stem,
      ending: span.at(-1)!.ending,
    });
    at += span.length;
  }
  return tokens;
}

export const stemsOf = memoised((phrase): string[] => tokenise(phrase).map(({ stem }) => stem));

export const stemSet = (phrases: string[]): ReadonlySet<string> =>
  new Set(phrases.flatMap(stemsOf));
