/** Parses a frame's notation (docs/lexicon.md) into a structure, and fills it to make a clause. */
import { LRUCache } from "lru-cache";
import {
  conjugate,
  isParticiple,
  isPlural,
  pluralOf,
  verbForm,
} from "../../../text/english/inflection.ts";
import { baseParticle } from "../../../text/korean/particles.ts";
import type { Entity } from "../graph/graph.ts";
import type { LanguageCode } from "../languages.ts";
import {
  type Clause,
  entitiesIn,
  type Form,
  listLength,
  type Phrase,
  type Verb,
} from "./phrase.ts";

interface Gap {
  role: string;
  form?: Form;
  isPossessive?: boolean;
}
type Part = string | Gap | Verb;

export interface Frame extends Pick<Clause, "lead" | "noun" | "particle" | "verb"> {
  source: string;
  rest: Part[];
  /** The wording of a state that has ended, if it is not this one in the past tense. */
  past?: Frame;
}

export type Fillers = Record<string, Phrase>;

const GAP = /(“?\{(?:(?:a|the|bare|when|adjective) )?[a-z]+\d*\}(?:”|['’]s\b)?)/;
const ENGLISH_OWNER =
  /^\{s\}['’]s ([^{}]+?) (is|was|are|were|includes?|ha(?:s|ve)(?= been| not been))( .*)$/s;
const ENGLISH_OWNER_ACTS =
  /^\{s\}['’]s ([^{}]+?) (\p{Ll}+)((?: in| into| on| at| by| from)? \{.*)$/su;
const KOREAN_OWNER = /^\{s\}의 ([^{}]+(?=[은는] \{)|[^{}]+?)[은는]( .*다)$/s;
const KOREAN_TOPIC = /^\{s\}([은는]|에(?:게|서)?는)( .*다)$/s;
/** More than one sentence, or one that is no statement. */
const UNJOINABLE = /[!?]|\. |(?<!아)니다$/;

function partsOf(text: string): Part[] {
  return text.split(GAP).flatMap((piece, index): Part[] => {
    if (index % 2 === 0) return piece ? [piece] : [];
    const [, open, form, role, close = ""] = /^(“?)\{(?:(\w+) )?(\w+)\}(.+)?$/.exec(piece)!;
    if (open && close === "”") return [{ role, form: "quoted" }];
    const gap = { role, form: form as Form | undefined, isPossessive: close.endsWith("s") };
    return [open, gap, close === "”" ? close : ""].filter(Boolean);
  });
}

/** Only a word that the grammar would write back the same, so that no wording is ever altered. */
function finiteVerb(word: string): Verb | undefined {
  if (word === "are" || word === "were") return { ...verbForm(word)!, plural: true };
  const verb = verbForm(word);
  return verb && conjugate(verb.lemma, verb) === word ? verb : undefined;
}

function parseEnglish(source: string): Frame {
  const [, noun, linking, value] = ENGLISH_OWNER.exec(source) ?? [];
  if (noun !== undefined) {
    const verb = finiteVerb(linking.replace(/include$/, "includes").replace("have", "has"))!;
    return { source, lead: "owner", noun, verb, rest: partsOf(value) };
  }
  const [, owned, action, complement] = ENGLISH_OWNER_ACTS.exec(source) ?? [];
  const acts = owned && isPlural(owned) && !isParticiple(action) || action === "cost"
    ? { lemma: action, tense: "present" as const, plural: true }
    : action && finiteVerb(action);
  if (acts) return { source, lead: "owner", noun: owned, verb: acts, rest: partsOf(complement) };
  const [, role, word, after] = /^\{([so])\} ([\p{Ll}-]+)( .*|)$/su.exec(source) ?? [];
  const verb = word === undefined ? undefined : finiteVerb(word);
  if (verb && role === "s") return { source, lead: "subject", verb, rest: partsOf(after) };
  if (verb) return { source, lead: "free", rest: [{ role }, " ", verb, ...partsOf(after)] };
  const [, before, be, rest] = /^(.+? )(is|are)( .*)$/s.exec(source) ?? [];
  const parts = be ? [...partsOf(before), finiteVerb(be)!, ...partsOf(rest)] : partsOf(source);
  return { source, lead: "free", rest: parts };
}

function parseKorean(spelled: string): Frame {
  // After a slot, a bare -다 or -였다 can only be the copula.
  const source = spelled.replace(/(?<=[}”])다$/, "이다").replace(/(?<=[}”])였다$/, "이었다");
  const [, noun, value] = KOREAN_OWNER.exec(source) ?? [];
  if (noun !== undefined) return { source, lead: "owner", noun, rest: partsOf(value) };
  const [, particle, rest] = KOREAN_TOPIC.exec(source) ?? [];
  return particle === undefined
    ? { source, lead: "free", rest: partsOf(source) }
    : { source, lead: "subject", particle: baseParticle(particle), rest: partsOf(rest) };
}

const parsed = new LRUCache<string, Frame>({ max: 10_000 });

export function parseFrame(source: string, language: LanguageCode): Frame {
  const key = language + source;
  let frame = parsed.get(key);
  if (frame) return frame;
  const [present, past] = source.split(" // ");
  frame = UNJOINABLE.test(present)
    ? { source, lead: "free", rest: partsOf(present) }
    : (language === "en" ? parseEnglish : parseKorean)(present);
  if (past) frame.past = parseFrame(past, language);
  parsed.set(key, frame);
  return frame;
}

export function usesForm(frame: Frame, form: Form): boolean {
  return frame.rest.some((part) =>
    typeof part === "object" && "role" in part && part.form === form
  );
}

/** Several values, or one number other than 1. */
function countsMany(filler: Phrase | undefined): boolean {
  if (filler === undefined) return false;
  if (typeof filler === "string" || listLength(filler) > 1) return true;
  const { value } = entitiesIn(filler)[0];
  return value.type === "number" ? value.digits !== "1" : value.type === "range";
}

const withNumber = (text: string, isMany: boolean) =>
  text.replace(/(\p{Script=Latin}+)\(s\)/gu, (_, noun) => isMany ? pluralOf(noun) : noun);

function fillParts(parts: Part[], fillers: Fillers): Phrase[] {
  const isMany = countsMany(fillers.o);
  const opensWithList = typeof parts[0] === "object" && listLength(fillers.o ?? "") > 1;
  return parts.map((part, index) => {
    if (typeof part === "string") return withNumber(part, isMany);
    if ("lemma" in part) return index === 2 && opensWithList ? { ...part, plural: true } : part;
    const { role, ...features } = part;
    return { filler: fillers[role], ...features };
  });
}

/** A phrase that is no clause, such as `{s} as {o}`. */
export function fillPhrase(source: string, fillers: Fillers): Phrase[] {
  return fillParts(partsOf(source), fillers);
}

export function fillFrame(frame: Frame, subject: Entity, fillers: Fillers, isPast = false): Clause {
  if (isPast && frame.past) return fillFrame(frame.past, subject, fillers);
  const { lead, particle } = frame;
  const rest = fillParts(frame.rest, { s: { entity: subject }, ...fillers });
  if (frame.noun === undefined || frame.verb === undefined) {
    return { subject, lead, particle, noun: frame.noun, verb: frame.verb, rest, isPast };
  }
  const isList = listLength(fillers.o ?? "") > 1 && rest[0] === " ";
  const noun = withNumber(frame.noun, isList);
  const verb = {
    ...frame.verb,
    plural: isList && pluralOf(noun) !== noun || frame.verb.plural || isPlural(noun),
  };
  return { subject, lead, noun: isList ? pluralOf(noun) : noun, verb, rest, isPast };
}
