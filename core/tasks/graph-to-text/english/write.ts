/** Writes English clauses out, with capitals, articles and punctuation. */
import pluralize from "pluralize";
import { capitalise, indefiniteArticle } from "../../../text/english/articles.ts";
import { isPastVerb } from "../../../text/english/tags.ts";
import type { Entity, Fact } from "../graph/graph.ts";
import { spellValue } from "../graph/spell.ts";
import { type Cast, type Clause, entityIn, OBJECT, PHRASE } from "../wording/language.ts";
import type { Page } from "../wording/page.ts";
import { LINK_WORDS, LINKS } from "./links.ts";

const MONTH = new Intl.DateTimeFormat("en-US", { month: "long", timeZone: "UTC" });

export function spell({ value }: Entity, fact: Fact): string {
  switch (value.type) {
    case "date": {
      const month = MONTH.format(Date.UTC(2000, value.month - 1));
      const date = `${month} ${value.day === undefined ? "" : `${value.day}, `}${value.year}`;
      return value.time ? `${date} at ${value.time}` : date;
    }
    case "number":
      return value.unit ? `${value.digits} ${value.unit}` : value.digits;
    case "year":
    case "identifier":
      return value.digits;
    case "flag":
      return value.name;
    case "name":
      // People say "English" where a title says "English language".
      return value.isTitle && /language|spoken/.test(fact.predicate.key)
        ? value.name.replace(/(?<=^\p{Lu}\p{Ll}+) language$/u, "")
        : value.name;
    default:
      return spellValue(value, "en");
  }
}

interface Word {
  text: string;
  entity?: Entity;
}

function pluralNoun(phrase: string): string {
  const [, heads, rest = ""] = /^(.+?)( of .*| \(.*)?$/s.exec(phrase)!;
  return heads.split(" or ").map((head) => pluralize(head)).join(" or ") + rest;
}

function mention(entity: Entity, clause: Clause, previous: string, cast: Cast): Word[] {
  const { value } = entity;
  const traits = cast.get(entity);
  let text = spell(entity, clause.fact);
  const isClass = /(^| )an?$/.test(previous) &&
    entityIn(clause.fact, clause.body.at(-1)) === entity && /^\p{Lu}[\p{Ll} ]+$/u.test(text);
  if (value.type === "name" && (traits?.common || (value.isTitle && isClass))) {
    text = text[0].toLowerCase() + text.slice(1);
  }
  const needsArticle = traits?.definite && !/(^| )(the|an?|'s)$/.test(previous) &&
    !/^the /i.test(text);
  return [...needsArticle ? [{ text: "the" }] : [], { text, entity }];
}

function wordsOf(clause: Clause, startsList: boolean, cast: Cast): Word[] {
  const { fact, phrasing, body } = clause;
  const isNoun = phrasing !== undefined && phrasing.kind !== "verb";
  const ownWords = fact.predicate.gloss ?? fact.predicate.words;
  // "the city served by X", not "of X".
  const isDoneBy = isNoun && isPastVerb(phrasing.phrase.split(" ").at(-1)!) && body[0] === "the";
  const words: Word[] = [];
  for (const word of body) {
    const entity = entityIn(fact, word);
    if (word === OBJECT && phrasing?.objectText) {
      words.push({ text: phrasing.objectText, entity });
    } else if (entity) {
      words.push(...mention(entity, clause, words.at(-1)?.text ?? "", cast));
      if (word === OBJECT && phrasing?.tail) words.push({ text: phrasing.tail });
    } else if (word === PHRASE) {
      const isMadePlural = isNoun && startsList && !phrasing.plural;
      words.push({ text: isMadePlural ? pluralNoun(phrasing.phrase) : phrasing!.phrase });
    } else if (word === "of" && isNoun && body[words.length - 1] === PHRASE && isDoneBy) {
      words.push({ text: "by" });
    } else if (word === "is" && isNoun && (startsList || phrasing.plural)) {
      words.push({
        text: phrasing.plural && fact.object.value.type === "name" ? "include" : "are",
      });
    } else {
      words.push({ text: ownWords.find((own) => own.toLowerCase() === word) ?? word });
    }
  }
  return words;
}

function writeSentence(page: Page, words: Word[]): void {
  words.forEach(({ text, entity }, index) => {
    const next = words[index + 1]?.text;
    let written = !entity && text === "a" && next ? indefiniteArticle(next) : text;
    // `iPhone` and `user_7` keep their spelling even at the start.
    if (index === 0 && (!entity || /^\p{Ll}+([ ,]|$)/u.test(text))) written = capitalise(written);
    if (entity || (text !== "," && text !== "'s")) page.space();
    const followsPlural = !entity && text === "'s" && /[^s]s$/.test(words[index - 1].text);
    page.add(followsPlural ? "'" : written, entity);
  });
  if (!/[.!?]$/.test(words.at(-1)!.text)) page.add(".");
}

/** "was born in Oslo and was born on May 4" says its verb once. */
function withoutRepeatedVerb(words: Word[], added: Word[], clause: Clause): Word[] | undefined {
  const { type } = clause.fact.object.value;
  const spelled = (part: Word[]) => part.map(({ text, entity }) => entity ? "_" : text).join(" ");
  const [, verb, preposition] = /^(was \w+|died) (in|on|at|by) (?:the )?_$/.exec(spelled(added)) ??
    [];
  const earlier = verb && new RegExp(`\\b${verb} (in|on|at|by) (the )?_$`).test(spelled(words));
  const hasTime = [type, words.at(-1)?.entity?.value.type].some((t) =>
    t === "date" || t === "year"
  );
  if (clause.link !== LINKS.andVerb || !earlier || !hasTime) return undefined;
  const article = added.at(-2)!.text === "the" ? [{ text: "the" }] : [];
  return [{ text: preposition }, ...article, added.at(-1)!];
}

/**
 * Triples do not give a person's gender, so there is no pronoun to use. The last name serves, as in
 * a news report, where no other name in the graph has it.
 */
function lastName(entity: Entity, cast: Cast): string | undefined {
  if (entity.value.type !== "name" || cast.get(entity)?.animacy !== "person") return undefined;
  const name = /^(?:\p{Lu}[\p{L}.-]+ ){1,2}(\p{Lu}\p{Ll}{2,})$/u.exec(entity.value.name)?.[1];
  const isShared = name &&
    cast.keys().some((other) => other !== entity && other.source.includes(name));
  return isShared ? undefined : name;
}

export function write(page: Page, clauses: Clause[], cast: Cast): void {
  const named = new Set<Entity>();
  const shortened = ({ text, entity }: Word): Word => {
    const short = entity && named.has(entity) ? lastName(entity, cast) : undefined;
    if (entity) named.add(entity);
    return short ? { text: short } : { text, entity };
  };
  let words: Word[] = [];
  clauses.forEach((clause, index) => {
    const next = clauses[index + 1]?.link.role;
    // A name needs no narrowing down, so a participle after one is an aside.
    const isAside = clause.link === LINKS.modifier && isPastVerb(clause.body[0]);
    const linkWords = (isAside ? "," : LINK_WORDS.get(clause.link) ?? clause.link.name).split(" ");
    const link = linkWords.filter((text) => text !== "" && text !== ".").map((text) => ({ text }));
    const added = wordsOf(clause, next === "list", cast);
    const closesSeries = clauses[index - 1]?.link === LINKS.commaVerb;
    words.push(
      ...(!closesSeries && withoutRepeatedVerb(words, added, clause)) || [...link, ...added],
    );
    if (next !== undefined && next !== "sentence") return;
    writeSentence(page, words.map(shortened));
    words = [];
  });
}
