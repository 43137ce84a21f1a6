/**
 * Whether a sentence asserts what it says of two mentions. It does not if it is a question, or if
 * the later one stands in the clause of a negation, a denial, a wish or a condition.
 */
import type { Span } from "../../formats/relations/example.ts";
import HEDGES from "./hedges.json" with { type: "json" };

/** How far a hedge reaches. */
const REACH = { characters: 120, koreanWords: 6 };

const anyOf = (cues: Record<string, string>) => Object.values(cues).join("|");
const HEDGE = {
  // A capital is allowed only at the start, so that names such as May are no hedges.
  en: new RegExp(`(?:^| )(?:${anyOf(HEDGES.en)})(?= )`, "u"),
  ko: new RegExp(anyOf(HEDGES.ko), "u"),
};
const [CLAUSE, BOUND] = [HEDGES.clause, HEDGES.bound]
  .map(({ en, ko }) => ({ en: new RegExp(en, "u"), ko: new RegExp(ko, "u") }));
const NEGATED_MODIFIER = new RegExp(HEDGES.negatedModifier.ko, "u");
const QUESTION = /[?？]["'”’)]*$/;

/** `sentence` is the one that holds the later mention. */
export function isAsserted(text: string, sentence: Span, a: Span, b: Span): boolean {
  const [left, right] = a.start < b.start ? [a, b] : [b, a];
  const read = (start: number, end: number) =>
    text.slice(Math.max(start, sentence.start), Math.min(end, sentence.end))
      .normalize().replace(/\s+/g, " ");
  const before = read(right.start - REACH.characters, right.start);
  const after = read(right.end, right.end + REACH.characters);
  const language = /[가-힣]/.test(before + after) ? "ko" : "en";
  if (language === "ko" && NEGATED_MODIFIER.test(before)) return false;

  // A title or a modifier is taken for granted: "did not meet Acme's Ida Holm".
  const isNear = left.end >= Math.max(sentence.start, right.start - REACH.characters);
  if (isNear && BOUND[language].test(read(left.end, right.start))) return true;
  if (QUESTION.test(read(sentence.end - 4, sentence.end))) return false;

  // English hedges before what it hedges, and Korean after it.
  const clause = language === "en"
    ? before.replace(/^\p{Lu}/u, (first) => first.toLowerCase()).split(CLAUSE.en).at(-1)!
    : after.split(CLAUSE.ko)[0].split(" ", REACH.koreanWords).join(" ");
  return !HEDGE[language].test(clause);
}
