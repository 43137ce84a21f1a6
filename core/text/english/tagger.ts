/** Parts of speech, from a word list and the neighbouring words. In doubt, a word gets none. */
import { memoised } from "../memoised.ts";
import closedClasses from "./closed-classes.json" with { type: "json" };
import { isPastVerb, tagsOf } from "./tags.ts";
import { PREPOSITIONS } from "./words.ts";

/** The lists, and in `preposition` also the words that are only like one. */
const CLOSED = { ...closedClasses, preposition: [...PREPOSITIONS, ...closedClasses.preposition] };

type PartOfSpeech = "noun" | "verb" | "adjective" | "adverb";
export type Tag = PartOfSpeech | keyof typeof CLOSED | "name" | "mark" | "unsure";

export interface Token {
  /** In lower case. */
  text: string;
  start: number;
  end: number;
  tag: Tag;
}

const TOKEN = /[\p{L}\p{M}\p{N}]+(?:['’._/@:=-]+[\p{L}\p{M}\p{N}]+)*|\S/gu;
const OPEN: Record<string, PartOfSpeech> = {
  NN: "noun",
  VB: "verb",
  JJ: "adjective",
  RB: "adverb",
};
const SUFFIXES: [RegExp, Tag[]][] = [
  [/ly$/, ["adverb"]],
  [/(ed|ing)$/, ["verb", "adjective"]],
  [/(ous|ful|less|ive|[ai]ble|ish|ic|al|[^aeo]y)$|-/, ["adjective", "noun"]],
  [/(i[sz]e|ify|ate)s?$/, ["verb", "noun"]],
];

/** What a word can be, the likeliest first. */
export const classesOf = memoised((word): Tag[] => {
  const closed = Object.entries(CLOSED).find(([, words]) => words.includes(word));
  if (closed) return [closed[0] as Tag];
  if (/^\p{N}/u.test(word)) return ["number"];
  if (!/^\p{L}/u.test(word)) return ["mark"];
  if (word.endsWith("'s")) return ["determiner"];
  const tags = tagsOf(word).map((tag) => OPEN[tag.slice(0, 2)] ?? "unsure");
  if (tags.length > 0) return [...new Set(tags)];
  if (isPastVerb(word) && !word.endsWith("ed")) return ["verb"];
  const singular = word.endsWith("s") ? classesOf(word.slice(0, -1)) : [];
  const own = singular.filter((tag) => tag === "noun" || tag === "verb");
  return own.length > 0 ? own : SUFFIXES.find(([suffix]) => suffix.test(word))?.[1] ?? ["noun"];
});

/** `before` passes over adverbs; `after` is the next word's likeliest class. */
function choose(
  word: string,
  classes: Tag[],
  before: Tag | undefined,
  after: Tag | undefined,
): Tag {
  const [first] = classes;
  const firstOf = (...tags: Tag[]) => tags.find((tag) => classes.includes(tag)) ?? "unsure";
  const modifies = after === "noun" || after === "adjective" || after === "name";
  const takesObject = after === "determiner" || after === "object";
  if (first === "adverb" || first in CLOSED || first === "mark") return first;
  if (word === "like") return /^(subject|modal|to)$/.test(before ?? "") ? "verb" : "preposition";
  switch (before) {
    case "determiner":
    case "adjective":
    case "number":
      if (modifies) return firstOf("adjective", "noun");
      return first === "adjective" ? "unsure" : firstOf("noun");
    case "preposition":
      return first === "verb" && word.endsWith("ing")
        ? first
        : modifies
        ? firstOf("adjective", "noun")
        : first === "noun"
        ? first
        : "unsure";
    case "subject":
    case "modal":
      return firstOf("verb");
    case "to":
      return takesObject || first === "verb"
        ? firstOf("verb")
        : classes.length > 1
        ? "unsure"
        : first;
    case "be":
    case "degree":
      return takesObject ? firstOf("verb") : firstOf("adjective", first);
    case "noun":
    case "name":
      if (takesObject && classes.includes("verb")) return "verb";
      return first === "noun" && classes.includes("verb") ? "unsure" : first;
    default:
      return (takesObject || before === "joiner") && first === "noun" && classes.includes("verb")
        ? "unsure"
        : first;
  }
}

export function tag(sentence: string): Token[] {
  const matches = [...sentence.matchAll(TOKEN)];
  const opening = matches.findIndex(([text]) => /^[\p{L}\p{N}]/u.test(text));
  const tokens = matches.map(({ 0: written, index }, at): Token => {
    const text = written.toLowerCase().replaceAll("’", "'");
    const [tag] = classesOf(text);
    const isName = /\p{Lu}/u.test(at === opening ? written.slice(1) : written) && !(tag in CLOSED);
    return { text, start: index, end: index + written.length, tag: isName ? "name" : tag };
  });
  let before: Tag | undefined;
  tokens.forEach((token, at) => {
    if (token.tag !== "name") {
      token.tag = choose(token.text, classesOf(token.text), before, tokens[at + 1]?.tag);
    }
    if (token.tag !== "adverb" && token.tag !== "negation") before = token.tag;
  });
  return tokens;
}
