/** Writes English clauses out, with capitals, articles and punctuation. */
import pluralize from "pluralize";
import { capitalise, indefiniteArticle } from "../../../text/english.ts";
import type { Entity, Fact } from "../graph/graph.ts";
import { after } from "../wording/discourse.ts";
import {
  type Cast,
  type Clause,
  type Discourse,
  entityIn,
  OBJECT,
  PHRASE,
  type Slot,
} from "../wording/language.ts";
import type { Page } from "../wording/page.ts";
import { LINK_WORDS, LINKS } from "./links.ts";
import { ownerOf, subjectOf } from "./words.ts";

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
  }
}

interface Word {
  text: string;
  entity?: Entity;
}

function pluralNoun(phrase: string): string {
  return phrase.replace(/^(.+?)( of .*| \(.*)?$/, (_, head, rest = "") => pluralize(head) + rest);
}

function mention(entity: Entity, clause: Clause, previous: string, cast: Cast): Word[] {
  const { value } = entity;
  const traits = cast.get(entity);
  let text = spell(entity, clause.fact);
  const isClass = /(^| )an?$/.test(previous) && /^\p{Lu}[\p{Ll} ]+$/u.test(text);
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
    if (index === 0 && (!entity || /^\p{Ll}+( |$)/u.test(text))) written = capitalise(written);
    if (entity || (text !== "," && text !== "'s")) page.space();
    const followsPlural = !entity && text === "'s" && /[^s]s$/.test(words[index - 1].text);
    page.add(followsPlural ? "'" : written, entity);
  });
  if (!/[.!?]$/.test(words.at(-1)!.text)) page.add(".");
}

/** A sentence that starts by naming the last one's topic again starts with "It" instead. */
function withPronouns(clauses: Clause[], cast: Cast): Clause[] {
  let before: Discourse | undefined;
  return clauses.map((clause) => {
    const [first, ...rest] = clause.body;
    const repeats = before !== undefined && clause.link === LINKS.sentence &&
      before.sentence[0].link === LINKS.sentence && entityIn(clause.fact, first) === before.topic &&
      (rest[0] === "'s" ? LINKS.its : LINKS.it).fits(before, clause.fact, cast) &&
      !["are", "were", "have"].includes(rest[0]);
    const [link, body] = rest[0] === "'s" ? [LINKS.its, rest.slice(1)] : [LINKS.it, rest];
    const written = repeats ? { ...clause, link, anchor: first as Slot, body } : clause;
    before = after({ subjectOf, ownerOf }, before, written);
    return written;
  });
}

export function write(page: Page, clauses: Clause[], cast: Cast): void {
  let words: Word[] = [];
  withPronouns(clauses, cast).forEach((clause, index) => {
    const next = clauses[index + 1]?.link.role;
    const linkWords = (LINK_WORDS.get(clause.link) ?? clause.link.name).split(" ");
    words.push(
      ...linkWords.filter((text) => text !== "" && text !== ".").map((text) => ({ text })),
    );
    words.push(...wordsOf(clause, next === "list", cast));
    if (next !== undefined && next !== "sentence") return;
    writeSentence(page, words);
    words = [];
  });
}
