/** Parses the clauses of an English reference into links and bodies. */
import { isPastVerb } from "../../../text/english/tags.ts";
import { AUXILIARIES, INTRANSITIVE, PREPOSITIONS } from "../../../text/english/words.ts";
import { areSiblings, type Fact } from "../graph/graph.ts";
import { frameOf, impliedWords } from "../wording/discourse.ts";
import {
  type Clause,
  type Discourse,
  entityIn,
  type Link,
  OBJECT,
  PHRASE,
  type Piece,
  type ReadClause,
  type Reader,
  type Slot,
  SUBJECT,
  type Traits,
  UNKNOWN,
} from "../wording/language.ts";
import { usualPhrasing } from "../wording/phrasing.ts";
import { english } from "./index.ts";
import { LINKS } from "./links.ts";
import { mentions, sentences } from "./mentions.ts";
import { isFiniteVerb, isOwnWord } from "./words.ts";
import lists from "./words.json" with { type: "json" };

const JOINERS = new Set(lists.joiners);
const FILLERS = new Set(lists.fillers);
const SAME_AS = new Map([["an", "a"], ["(", ","]]);
const PERSONAL = new Set(lists.personal);
const IMPERSONAL = new Set(lists.impersonal);
const isSlot = (word: string | undefined) => word === SUBJECT || word === OBJECT;

function clauseEnd(sentence: Piece[], from: number, limit: number, fact: Fact): number {
  let end = from + 1;
  for (let at = end; at < limit; at++) {
    const piece = sentence[at];
    if (typeof piece !== "string") {
      if (piece.entity !== fact.subject && piece.entity !== fact.object) break;
      end = at + 1;
    } else if (JOINERS.has(piece)) return at;
    else if (isOwnWord(piece.toLowerCase(), fact) && !PREPOSITIONS.has(piece)) end = at + 1;
  }
  return end;
}

/** Lower-cases, hides names that are not the predicate's, and drops articles that names carry. */
function normalise(raw: string[], fact: Fact, startsSentence: boolean): string[] {
  const words = raw.map((word, index) => {
    const lower = word.toLowerCase();
    const isName = /^[\p{Lu}\d]/u.test(word) && !(startsSentence && index === 0) &&
      !isOwnWord(lower, fact) && lower !== "the";
    return isName ? UNKNOWN : SAME_AS.get(lower) ?? lower;
  }).filter((word) => !FILLERS.has(word));
  return words.filter((word, index) => {
    const next = words[index + 2];
    const endsPhrase = next === undefined || next === "'s" || next === "," ||
      PREPOSITIONS.has(next) || isFiniteVerb(next);
    return !(word === "the" && isSlot(words[index + 1]) && endsPhrase);
  });
}

function isFinite(body: string[]): boolean {
  if (body.includes(",")) return false;
  if (body.some((word) => AUXILIARIES.has(word))) return true;
  const at = body.findIndex(isSlot) + 1;
  const isReduced = PREPOSITIONS.has(body[at + 1]) && isPastVerb(body[at]) &&
    !INTRANSITIVE.has(body[at]);
  return at < body.length && isFiniteVerb(body[at]) && !isReduced;
}

type Parse = { link: Link; body: string[]; anchor?: Slot } | undefined;

/** A clause that needs no other: at the start of a sentence, or after "and". */
function independent(words: string[], fact: Fact, missing: Slot | undefined): Parse {
  const link = LINKS.sentence;
  if (missing === undefined) return isFinite(words) ? { link, body: words } : undefined;
  const [first, second, ...rest] = words;
  const anchor = missing;
  if (first === "he" || first === "she") return { link, body: words.with(0, missing) };
  if (first === "his" || first === "her") return { link, body: [missing, "'s", second, ...rest] };
  if (first === "it" || first === "they") return { link: LINKS.it, anchor, body: words.slice(1) };
  if (first === "its" || first === "their") {
    return { link: LINKS.its, anchor, body: words.slice(1) };
  }
  if ((first === "the" || first === "this") && rest.length > 1) {
    const namesTheKind = !isOwnWord(second, fact) && isFiniteVerb(rest[0]) && rest.length > 2;
    if (namesTheKind) return { link: LINKS.it, anchor, body: rest };
    if (AUXILIARIES.has(words.at(-2)!)) return { link: LINKS.its, anchor, body: words.slice(1) };
  }
  const namesRole = isSlot(first) && AUXILIARIES.has(second) && isOwnWord(words.at(-1)!, fact);
  return namesRole ? { link, body: [...words, "of", missing] } : undefined;
}

function coordinate(words: string[], fact: Fact, anchor: Slot | undefined, before: Discourse) {
  if (anchor && isFiniteVerb(words[0])) return { link: LINKS.andVerb, anchor, body: words };
  const inWhere = before.sentence.some(({ link }) => link === LINKS.where);
  if (anchor && inWhere && before.about === entityIn(fact, anchor)) {
    return { link: LINKS.andWhere, anchor, body: words };
  }
  const parse = independent(words, fact, anchor);
  if (parse === undefined) return undefined;
  if (parse.link === LINKS.its) return { ...parse, link: LINKS.andIts };
  if (parse.link === LINKS.it) return { ...parse, link: LINKS.andVerb };
  const isPronoun = anchor && (words[0] === "he" || words[0] === "she");
  return isPronoun
    ? { link: LINKS.andVerb, anchor, body: words.slice(1) }
    : { ...parse, link: LINKS.and };
}

function dependent(all: string[], fact: Fact, anchor: Slot | undefined, before: Discourse): Parse {
  const hasComma = all[0] === ",";
  const words = hasComma ? all.slice(1) : all;
  const [first, ...body] = words;
  if (areSiblings(before.clause.fact, fact) && words.at(-1) === OBJECT) {
    if (words.length === 1 && hasComma) return { link: LINKS.listItem, anchor, body: words };
    if (words.length === 2 && first === "and") return { link: LINKS.listEnd, anchor, body };
  }
  if (["and", "while", "whilst", "but"].includes(first)) {
    return coordinate(body, fact, anchor, before);
  }
  if (anchor === undefined) return undefined;
  if (first === "which" || first === "that") return { link: LINKS.which, anchor, body };
  if (first === "who") return { link: LINKS.who, anchor, body };
  if (first === "whose") return { link: LINKS.whose, anchor, body };
  if (first === "where") return { link: LINKS.where, anchor, body };
  const entity = entityIn(fact, anchor);
  const isParticiple = isPastVerb(first) && !INTRANSITIVE.has(first) && entity === before.last;
  if (isFiniteVerb(first) && !isParticiple) {
    return { link: LINKS.commaVerb, anchor, body: words };
  }
  if (words.some((word) => AUXILIARIES.has(word)) || (!hasComma && isSlot(first))) return undefined;
  if (entity === before.last) {
    return { link: hasComma ? LINKS.apposition : LINKS.modifier, anchor, body: words };
  }
  return entity === before.clause.fact.subject
    ? { link: hasComma ? LINKS.trailingComma : LINKS.trailing, anchor, body: words }
    : undefined;
}

/** "X, which is in Y, has Z" and "X in Y has Z" state what "X is in Y and has Z" does. */
function asMainClause(words: string[]): string[] {
  const [first, ...rest] = words.slice(words[0] === "," ? 1 : 0);
  if (!isSlot(first)) return [first, ...rest];
  const aside = rest.slice(rest[0] === "," ? 1 : 0);
  if (aside[0] === "which" || aside[0] === "who") return [first, ...aside.slice(1)];
  if (aside[0] === "whose") return [first, "'s", ...aside.slice(1)];
  if (aside[0] === "with" && aside[1] === "a") return [first, "has", ...aside.slice(1)];
  const whole = [first, ...aside];
  if (isFinite(whole) || !aside.some(isSlot)) return whole;
  if (/^(in|from|located|situated|based|part)$/.test(aside[0])) return [first, "is", ...aside];
  return isPastVerb(aside[0]) ? [first, "was", ...aside] : whole;
}

function clause(raw: string[], fact: Fact, before: Discourse | undefined): ReadClause | undefined {
  const plain = normalise(raw, fact, before === undefined);
  const words = before ? plain : asMainClause(plain);
  const missing = ([SUBJECT, OBJECT] as const).find((slot) => !words.includes(slot));
  const parse = before
    ? dependent(words, fact, missing, before)
    : independent(words, fact, missing);
  if (parse === undefined || parse.body.length === 0) return undefined;
  const pronoun = words.slice(0, 2).find((word) => PERSONAL.has(word) || IMPERSONAL.has(word));
  const animacy = pronoun && (PERSONAL.has(pronoun) ? "person" : "thing");
  const seen: ReadClause["seen"] = missing && animacy
    ? [[entityIn(fact, missing)!, { animacy }]]
    : [];
  return { ...parse, fact, seen };
}

function observe(sentence: Piece[], index: number): Traits {
  const piece = sentence[index];
  const [previous, next] = [sentence[index - 1], sentence[index + 1]];
  if (typeof piece === "string" || piece.entity.value.type !== "name") return {};
  const { name } = piece.entity.value;
  const isWhole = piece.written.length >= 0.8 * name.split(",")[0].length &&
    piece.written.length <= name.length + 3 &&
    piece.written[0].toLowerCase() === name[0].toLowerCase();
  const standsAlone = typeof next !== "string" || JOINERS.has(next) || PREPOSITIONS.has(next) ||
    AUXILIARIES.has(next);
  // "the French language" says nothing of "French".
  if (!isWhole || !standsAlone || name.endsWith(" language")) return {};
  return {
    definite: typeof previous === "string" && previous.toLowerCase() === "the",
    common: index > 0 ? /^\p{Ll}/u.test(piece.written) : undefined,
  };
}

function asPattern(clause: Clause): { kind: string; body: string[] } | undefined {
  if (clause.link.form) return undefined;
  const frame = frameOf(clause);
  const implied = impliedWords(clause).length;
  const { kind, phrase } = usualPhrasing(clause.fact, "en");
  const own = phrase.toLowerCase().split(" ");
  const spelled = frame.join(" ");
  const pattern = english.patterns[kind].find((pattern) =>
    pattern.flatMap((word) => word === PHRASE ? own : word).join(" ") === spelled
  );
  if (pattern) return { kind, body: pattern.slice(implied) };
  const isVerbPhrase = frame[0] === SUBJECT && frame.at(-1) === OBJECT && isFiniteVerb(frame[1]) &&
    !frame.includes("a");
  return isVerbPhrase ? { kind: "verb", body: english.patterns.verb[0].slice(implied) } : undefined;
}

/** The first entity must start its sentence, to be sure that the verb is its own. */
const trim: Reader["trim"] = ({ before, first, between, second, after }) => {
  const opening = /(?:^|[.!?] )((?:The|An?) )?$/.exec(before);
  if (
    opening === null || /[.!?] /.test(between) ||
    !/^ ?([.,;]|$)|^ (and|in|on|at|from|with) /.test(after)
  ) {
    return [];
  }
  // An aside between commas goes, and so do a verb's other arguments: "was born [in Oslo] on".
  const direct = between.replace(/^ ?,[^,]*, /, " ");
  const shortest = direct.replace(/^( (?:is|was) (?:\w+ed|born)) .* (in|on|at|by) $/, "$1 $2 ");
  return [direct, .../\d/.test(second) ? [shortest] : []].map((middle) =>
    `${opening[1] ?? ""}${first}${middle}${second}.`
  );
};

export const reader: Reader = {
  mentions,
  sentences,
  clauseEnd,
  clause,
  trim,
  observe,
  asPattern,
};
