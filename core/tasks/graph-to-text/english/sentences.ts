/** Turns the network's English clauses into sentences for the realiser. */
import { indefiniteArticle } from "../../../text/english/articles.ts";
import { isPlural, pluralOf } from "../../../text/english/inflection.ts";
import { isPastVerb } from "../../../text/english/tags.ts";
import type { Entity, Fact } from "../graph/graph.ts";
import { spellValue } from "../graph/spell.ts";
import type { Form, Phrase, Sentence } from "../realising/phrase.ts";
import { type Cast, type Clause, entityIn, OBJECT, PHRASE } from "../wording/language.ts";
import { asInCorpus } from "../wording/traits.ts";
import { LINK_WORDS, LINKS } from "./links.ts";

export function spell({ value }: Entity, fact: Fact): string {
  const text = spellValue(asInCorpus(value), "en");
  // People say "English" where a title says "English language".
  return value.type === "name" && value.isTitle && /language|spoken/.test(fact.predicate.key)
    ? text.replace(/(?<=^\p{Lu}\p{Ll}+) language$/u, "")
    : text;
}

interface Word {
  text: string;
  entity?: Entity;
  form?: Form;
}

function mention(entity: Entity, clause: Clause, previous: string, cast: Cast): Word {
  const { value } = entity;
  const traits = cast.get(entity);
  const spelled = clause.phrasing && value.type === "number"
    ? spellValue(value, "en")
    : spell(entity, clause.fact);
  const asked = entity === clause.fact.object ? clause.phrasing?.form : undefined;
  const isClass = (previous === "a" || asked === "a") &&
    entityIn(clause.fact, clause.body.at(-1)) === entity && /^\p{Lu}[\p{Ll} ]+$/u.test(spelled);
  const isCommon = value.type === "name" && (traits?.common || (value.isTitle && isClass));
  const text = isCommon ? spelled[0].toLowerCase() + spelled.slice(1) : spelled;
  const needsArticle = traits?.definite && !/(^| )(the|an?|'s)$/.test(previous);
  return { text, entity, form: asked ?? (needsArticle ? "the" : "bare") };
}

function wordsOf(clause: Clause, startsList: boolean, cast: Cast): Word[] {
  const { fact, phrasing, body } = clause;
  const isNoun = phrasing !== undefined && phrasing.kind !== "verb";
  const ownWords = fact.predicate.gloss ?? fact.predicate.words;
  const words: Word[] = [];
  for (const word of body) {
    const entity = entityIn(fact, word);
    if (entity) {
      words.push(mention(entity, clause, words.at(-1)?.text ?? "", cast));
      if (word === OBJECT && phrasing?.tail) words.push({ text: phrasing.tail });
    } else if (word === PHRASE) {
      words.push({ text: isNoun && startsList ? pluralOf(phrasing.phrase) : phrasing!.phrase });
    } else if (word === "is" && isNoun && (startsList || isPlural(phrasing.phrase))) {
      words.push({ text: "are" });
    } else {
      words.push({ text: ownWords.find((own) => own.toLowerCase() === word) ?? word });
    }
  }
  return words;
}

function phraseOf({ text, entity, form }: Word, index: number, words: Word[]): Phrase[] {
  if (!entity && text === "'s") return [];
  const next = words[index + 1];
  const space = index > 0 && (entity || text !== ",") ? [" "] : [];
  const isPossessive = next?.text === "'s" && !next.entity;
  if (entity) return [...space, { filler: { entity, text }, form, isPossessive }];
  return [
    ...space,
    text === "a" && next ? indefiniteArticle(next.text) : text,
    isPossessive ? "'s" : "",
  ];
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

export function sentencesOf(clauses: Clause[], cast: Cast): Sentence[] {
  const sentences: Sentence[] = [];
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
    sentences.push([{ subject: clause.fact.subject, lead: "free", rest: words.flatMap(phraseOf) }]);
    words = [];
  });
  return sentences;
}
