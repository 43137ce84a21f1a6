/** What follows a clause's head, down to the value. */
import { singularOf } from "../../../../text/english/inflection.ts";
import shared from "../../../../text/english/words.json" with { type: "json" };
import { ARTICLES } from "../../../../text/english/words.ts";
import { isCount, isMeasure, isTime, phrase, type ValueType } from "../candidate.ts";
import { type Word } from "./dictionary.ts";
import { counted, headOf, indefinite, is, odds, textOf } from "./phrases.ts";
import lists from "./words.json" with { type: "json" };

const PARTICLES = new Set(lists.particles);

/** "offers view on" lacks an article. */
function withArticle(rest: Word[]): string {
  const end = rest.findIndex((word) => word.isPreposition);
  const object = rest.slice(0, end < 0 ? rest.length : end);
  if (object.length === 0 || object.at(-1)!.noun < 0.3) return textOf(rest);
  return phrase(indefinite(object), textOf(rest.slice(object.length)));
}

/** The ways to end a clause with the value, after the words that follow its head. */
export function complements(head: Word, spelled: Word[], value: ValueType) {
  const isLabel = (isTime(value) ? /^(date|time|year|utc|timestamp)$/ : /^name$/)
    .test(spelled.at(-1)?.text ?? "");
  const rest = isLabel ? spelled.slice(0, -1) : spelled;
  const last = rest.at(-1);
  const ending = (variant: string, prior: number, ...parts: string[]) => (
    { variant, prior: prior - (isLabel ? 0.5 : 0), text: phrase(parts) }
  );
  if (isTime(value)) {
    const isPhrasal = shared.phrasalModifiers.includes(`${head.verb?.lemma} in`);
    const isReplaced = /^(at|on)$/.test(last?.text ?? "") || last?.text === "in" && !isPhrasal;
    if (isReplaced) return [ending("when", 0, withArticle(rest.slice(0, -1)), "{when o}")];
    if (!last?.isPreposition || last.text === "in" || PARTICLES.has(last.text)) {
      return [ending("when", last?.noun ? -1 : 0, withArticle(rest), "{when o}")];
    }
  }
  const isInfinitive = rest.at(-2)?.text === "to" && is(last, "base") && last!.noun < 0.2;
  if (last === undefined || last.isPreposition || last.isAdverb || isInfinitive) {
    return [ending("open", 0, withArticle(rest).replace(/because$/, "$& of"), "{o}")];
  }
  const start =
    rest.findLastIndex((word) => word.isPreposition && (word.text !== "of" || word === rest[0])) +
    1;
  const before = withArticle(rest.slice(0, start));
  const thing = rest.slice(start + Number(ARTICLES.has(rest[start].text) && rest[start] !== last));
  // "retries left" and "days open" have no verb.
  if (start === 0 && head.isPlural && headOf([head, ...rest]) === head) return [];
  const cost = odds(Math.max(headOf(thing).noun, 0.3)) - (start === 0 ? 0.7 : 0.2);
  if (isCount(value) && headOf(thing).isPlural) {
    return [ending("count", cost, before, "{o}", counted(thing))];
  }
  if (isMeasure(value)) return [ending("amount", cost, before, indefinite(thing), "of {o}")];
  return [
    ending("named", cost, before, "the", counted(thing), "{o}"),
    ...thing.length === 1 && singularOf(last.text) === last.text
      ? [ending("unnamed", cost - 0.7, before, "{o}")]
      : [],
  ];
}
