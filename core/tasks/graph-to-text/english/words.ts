/** What each word of an English frame asserts, and which words may follow which. */
import { isPlural } from "../../../text/english/inflection.ts";
import { isPastVerb, mayBePresentVerb, tagsOf } from "../../../text/english/tags.ts";
import { AUXILIARIES, INTRANSITIVE, PREPOSITIONS } from "../../../text/english/words.ts";
import type { Entity, Fact } from "../graph/graph.ts";
import {
  type Cast,
  type Clause,
  entityIn,
  OBJECT,
  PHRASE,
  type Slot,
  SUBJECT,
  type WordKind,
} from "../wording/language.ts";
import lists from "./words.json" with { type: "json" };

const FUNCTION_WORDS = new Set([...lists.functionWords, SUBJECT, OBJECT]);
/** Words that refer, join, deny or date: a frame with one would say more than its triple. */
const BARRED = new Set(lists.barred);

export function sameStem(one: string, other: string): boolean {
  const length = Math.max(4, Math.min(one.length, other.length) - 3);
  return one === other || (one.length >= 4 && one.slice(0, length) === other.slice(0, length));
}

export function isOwnWord(word: string, { predicate }: Pick<Fact, "predicate">): boolean {
  return predicate.key.split(/[ ()']+/).some((own) =>
    sameStem(own, word) || word === `${own}s` || (word.length >= 4 && own.endsWith(word))
  );
}

export function weigh(word: string, fact: Pick<Fact, "predicate">, previous?: string): WordKind {
  // "is lead by" is a common slip.
  if (
    word === "by" && previous && tagsOf(previous).includes("VB") && !isPastVerb(previous) &&
    previous !== "run"
  ) {
    return "barred";
  }
  // "the comic character <s>" says what the subject is.
  if (word === SUBJECT && previous && weigh(previous, fact) === "noun" && !isFiniteVerb(previous)) {
    return "barred";
  }
  if (FUNCTION_WORDS.has(word) || PREPOSITIONS.has(word)) return "function";
  if (isOwnWord(word, fact)) return "own";
  if (BARRED.has(word) || !/^\p{L}{2,}$/u.test(word)) return "barred";
  if (previous === "the" || previous === "a" || previous === "'s") return "noun";
  const follows = previous === SUBJECT || previous === OBJECT;
  const isVerb = isPastVerb(word) || tagsOf(word)[0]?.startsWith("VB") ||
    (follows && mayBePresentVerb(word) && tagsOf(word).includes("VBZ"));
  return isVerb ? "verb" : "noun";
}

export function isFiniteVerb(word: string): boolean {
  if (PREPOSITIONS.has(word)) return false;
  return AUXILIARIES.has(word) || (isPastVerb(word) && word !== "born") ||
    mayBePresentVerb(word);
}

function isPluralName({ value }: Entity): boolean {
  if (value.type !== "name") return false;
  const head = value.name.split(/ (?:of|in) /)[0].split(" ").at(-1)!;
  return head === "people" || /[,&]| and /.test(value.name.split(" of ")[0]) && !value.isTitle ||
    (isPlural(head) && /^\p{Ll}|(an|ino|ab)s$/u.test(head));
}

export function subjectOf([first, second]: string[]): Slot | undefined {
  return (first === SUBJECT || first === OBJECT) && second !== "'s" ? first : undefined;
}

export function ownerOf(frame: string[]): Slot | undefined {
  return /^(<s> 's|the [^<]*(<p> )?of <s>) /.test(frame.join(" ")) ? SUBJECT : undefined;
}

/** "is led by A and B" will do; "the leader is A and B" and "serves the city of A and B" will not. */
export function takesList(frame: string[]): boolean {
  if (frame.at(-1) !== OBJECT || frame.includes("one")) return false;
  const [article, noun, last] = [-4, -3, -2].map((at) => frame.at(at) ?? "");
  if (last === "of" && (article === "the" || article === "a")) return isPlural(noun);
  return PREPOSITIONS.has(last) || last === "are" || last === "were" || last === "include" ||
    (isFiniteVerb(last) && !AUXILIARIES.has(last) && noun !== "the");
}

export function permits(clause: Clause, word: string, cast: Cast): boolean {
  const { fact, link, anchor, body, phrasing } = clause;
  if (link.role === "list") return true;
  const entity = entityIn(fact, word);
  if (body.length === 0 && anchor && !link.implies && !link.form) {
    // The link is the subject, so a verb must follow.
    if (word === PHRASE ? phrasing?.kind !== "verb" : !isFiniteVerb(word)) return false;
  }
  if (body.length === 0 && word === OBJECT && link.role === "sentence" && !anchor) {
    const { value } = fact.object;
    return value.type === "name" && /^\p{Lu}/u.test(value.name);
  }
  const hasVerb = body.some((word) => AUXILIARIES.has(word));
  // "which champions are" and "its length of the runway is".
  if (
    anchor && !link.form && !link.implies && !hasVerb && body.length === 1 && AUXILIARIES.has(word)
  ) {
    return false;
  }
  if (link.implies && !hasVerb && word === "the" && body.at(-1) === "of") return false;
  // "its affiliated with", a slip for "it's"; "has died"; "the Premier League league".
  const isOwned = link.implies !== undefined || body[1] === "'s";
  if (isOwned && !phrasing && word === OBJECT && !hasVerb && !body.includes("include")) {
    return false;
  }
  if (body.at(-1) === "has" && isPastVerb(word) && word !== "been") return false;
  const { value } = fact.object;
  if (body.at(-1) === OBJECT && value.type === "name" && value.name.toLowerCase().endsWith(word)) {
    return false;
  }
  const previous = body.length === 0 && !link.implies && !link.form ? anchor : body.at(-1);
  const subject = body.length <= 1 ? entityIn(fact, previous) : undefined;
  if (["are", "were", "have"].includes(word) && previous !== "there") {
    const isPronoun = body.length === 0 && link.role === "sentence";
    const named = entityIn(fact, previous);
    if (subject) return isPluralName(subject) && !isPronoun;
    return named ? body.some(isPlural) : isPlural(previous ?? "") || previous === "people";
  }
  // "X known as Y" lacks its "is".
  const verbAt = anchor && !link.implies ? 0 : 1;
  const followsVerb = body.length === verbAt + 1 && (verbAt === 0 || entityIn(fact, body[0]));
  if (followsVerb && !link.form && PREPOSITIONS.has(word) && isPastVerb(previous!)) {
    return INTRANSITIVE.has(previous!);
  }
  if (subject && !phrasing && word === "is") return !isPluralName(subject);
  if (subject && !phrasing && !link.form && word !== "'s" && !isFiniteVerb(word)) {
    return isPluralName(subject) && tagsOf(word).includes("VB");
  }
  if (entity && previous === "a") {
    const isClass = ["is", "was", "as"].includes(body.at(-2) ?? "is") || body.at(-2) === "has";
    return isClass && !cast.get(entity)?.definite && !isPluralName(entity);
  }
  if (entity && previous === "the") return cast.get(entity)?.animacy !== "person";
  return true;
}
