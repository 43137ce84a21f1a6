/** Finds the grammar of an English predicate: a noun, a verb, a passive or an adjective. */
import pluralize from "pluralize";
import { indefiniteArticle } from "../../../text/english/articles.ts";
import { conjugate, isPlural } from "../../../text/english/inflection.ts";
import { isPastVerb, mayBePresentVerb, tagsOf } from "../../../text/english/tags.ts";
import { AUXILIARIES, INTRANSITIVE, PREPOSITIONS, wordSet } from "../../../text/english/words.ts";
import type { Fact } from "../graph/graph.ts";
import { numberRole } from "../graph/predicate.ts";
import type { Value } from "../graph/value.ts";
import type { Cast, Phrasing } from "../wording/language.ts";
import { idiom } from "./idioms.ts";

/** Words that could be verbs, but that name things when they are a whole predicate. */
const THINGS = wordSet(`accounts addresses affiliates alerts allies assets associates attributes
  awards bands battles benefits brands champions channels claims classes clubs codes colors colours
  comments components contacts contents courses credits delegates details documents duties effects
  errors exits fields files friends genes goals grades graduates grounds groups guests honors honours
  interests issues items keys labels levels limits logs marks minutes names notes options packages
  parents partners parts photos places plans points policies ports positions prices projects
  qualifications questions ranks regions reports residents results rights risks roles rooms rules
  scores seasons sizes skills sports stages states steps students subjects tags tasks teams terms
  tickets titles tools topics types units values variants votes works`);
/** Words that the lexicon knows only as nouns, or not at all. */
const ACTIONS = wordSet(`audits authors borders chairs coaches cures heads hosts implements leases
  mentors mirrors orbits pilots references services ships sponsors stocks supervises syncs tutors`);
/** Participles that describe a lasting state, not a past event. */
const STATES = wordSet(
  `administered deprecated affiliated allowed assigned associated attached based bordered
  bundled certified chaired classified coached composed configured connected contained
  contraindicated controlled covered dedicated derived employed enrolled equipped followed governed
  handled headed headquartered held hosted housed included indicated insured interested involved
  kept known led licensed limited linked listed located made maintained managed married measured
  mentored monitored mounted named operated owned packed paired plugged powered preceded priced
  protected rated registered regulated related represented required reserved responsible run
  scheduled served situated sold specialised specialized spoken sponsored staffed stationed stocked
  stored supervised supplied supported taught treated used valued`,
);
const SENDS = /^(work|report|ship|reply|link|bill|deliver)$/;
const ADVERBS = wordSet("also first last not never originally currently formerly previously next");
/** `part of`, `member of`: roles that many may fill at once, or that take no article. */
const BARE_ROLES = wordSet("part ahead north south east west upstream downstream");
const SOLE_ROLES = wordSet(`author capital ceo chair chairman creator dean director editor father
  founder head husband inventor leader manager mayor mother owner president spouse successor
  predecessor supervisor wife winner captain manufacturer publisher operator developer`);

const verb = (words: string[], tail?: string): Phrasing => ({
  kind: "verb",
  phrase: words.join(" "),
  tail,
});

/** `in` a year or a month, `on` a day. */
export function timePreposition(value: Value): string | undefined {
  if (value.type === "date") return value.day === undefined ? "in" : "on";
  return value.type === "year" ? "in" : undefined;
}

function noun(words: string[], { predicate, object: { value } }: Fact): Phrasing {
  const phrase = words.join(" ").replace(/^the /, "");
  const isAmount = value.type === "number" && numberRole(predicate) !== "identifier";
  const ofAt = words.indexOf("of");
  const endsInParticiple = words.length > 1 && isPastVerb(words.at(-1)!);
  // `ship launched` with a date names the date, not the ship.
  if (endsInParticiple && timePreposition(value)) return { kind: "noun", phrase: `${phrase} date` };
  const headAt = ofAt > 0 ? ofAt - 1 : words.length - (endsInParticiple ? 2 : 1);
  const plural = isPlural(words[headAt].toLowerCase());
  if (isAmount && value.unit === undefined && predicate.unit === undefined) {
    const counted = /^(?:(?:number|no\.?|count) of|num) (.+)$|^(.+) count$/.exec(phrase);
    const things = counted?.[1] ?? (counted?.[2] && pluralize(counted[2]));
    const isTally = plural && /^[\d,]+$/.test(value.digits) && words.length === 1;
    if (things || isTally) {
      const tail = things || phrase;
      return verb(["has"], value.digits === "1" ? pluralize.singular(tail) : tail);
    }
  }
  const kind = isAmount && !plural && !/\bage$/.test(phrase) ? "amount" : "noun";
  return { kind, phrase, plural };
}

/** `capital of`, `subclass of`. */
function roleOf(words: string[]): Phrasing {
  const head = words.at(-2)!.toLowerCase();
  const hasArticle = ["a", "an", "the", "in", "out"].includes(words[0]);
  if (hasArticle || BARE_ROLES.has(head) || tagsOf(head)[0] === "JJ") return verb(["is", ...words]);
  return verb(["is", SOLE_ROLES.has(head) ? "the" : indefiniteArticle(words[0]), ...words]);
}

function past(words: string[], head: string, fact: Fact): Phrasing {
  const hasPreposition = PREPOSITIONS.has(words.at(-1)!);
  const when = timePreposition(fact.object.value);
  const isOnlyActive = !tagsOf(head).includes("VBN") && !/(ed|[nt])$/.test(head);
  const next = words[words.indexOf(head) + 1];
  const hasOwnObject = next !== undefined && !PREPOSITIONS.has(next);
  const isPassive = words.at(-1) === "by" && !hasOwnObject;
  const isActive = INTRANSITIVE.has(head) || isOnlyActive || hasOwnObject ||
    (!hasPreposition && !when && head !== "born");
  const be = isActive && !isPassive ? [] : [STATES.has(head) ? "is" : "was"];
  const missing = hasPreposition ? undefined : when ?? (head === "born" ? "in" : undefined);
  return verb([...be, ...words, ...missing ? [missing] : []]);
}

function flag(words: string[], on: boolean): Phrasing | undefined {
  const [first, ...rest] = words;
  if (rest.length > 0 && (first === "is" || first === "was" || first === "can")) {
    const isNoun = first !== "can" && rest.length === 1 && tagsOf(rest[0])[0] === "NN";
    const state = [...isNoun ? [indefiniteArticle(rest[0])] : [], ...rest].join(" ");
    return { ...verb([first]), objectText: on ? state : `not ${state}` };
  }
  if (rest.length > 0 && first === "has") {
    const isCounted = on && !pluralize.isPlural(rest.at(-1)!);
    const thing = [...isCounted ? [indefiniteArticle(rest[0])] : [], ...rest].join(" ");
    return { ...verb([on ? "has" : "has no"]), objectText: thing };
  }
  const last = words.at(-1)!;
  const isState = PREPOSITIONS.has(first) || isPastVerb(last) || tagsOf(last)[0] === "JJ";
  return isState ? flag(["is", ...words], on) : undefined;
}

function byGrammar(spelled: string[], fact: Fact): Phrasing {
  const { value } = fact.object;
  if (value.type === "flag") {
    return flag(spelled, value.on) ?? { kind: "noun", phrase: `${spelled.join(" ")} setting` };
  }
  const when = timePreposition(value);
  const isTimed = when && ["at", "on", "in"].includes(spelled.at(-1)!) && spelled.length > 1;
  const words = isTimed ? [...spelled.slice(0, -1), when] : spelled;
  const [first, ...rest] = words;
  const last = words.at(-1)!;
  const endsOpen = PREPOSITIONS.has(last);
  if (first === "has" && rest.length > 0 && !endsOpen && !isPastVerb(rest[0])) {
    return PREPOSITIONS.has(rest[0]) ? verb(words) : possession(rest, fact);
  }
  if (first === "is" && last === "of" && rest.length > 1 && !isPastVerb(rest[0])) {
    return roleOf(rest);
  }
  if (AUXILIARIES.has(first)) return verb(when && !endsOpen ? [...words, when] : words);

  const head = words.find((word) => !ADVERBS.has(word) && !/[a-z]{3}ly$/.test(word)) ?? first;
  const isWhole = head === last;
  const governs = PREPOSITIONS.has(words[words.indexOf(head) + 1]);
  if (isPastVerb(head) && (endsOpen || isWhole || governs)) return past(words, head, fact);
  if (last === "of" && rest.length > 0 && !/^(consists|disposes|approves)$/.test(head)) {
    return roleOf(words);
  }
  const [tag] = tagsOf(head);
  if (/[^su]s$/.test(head)) {
    const isCount = value.type === "number" && /^[\d,]+$/.test(value.digits) && !value.unit &&
      tagsOf(head).includes("NNS") && !/^(costs|weighs|measures|holds|stores)$/.test(head);
    const isVerb = ACTIONS.has(head) || (mayBePresentVerb(head) && !THINGS.has(head) && !isCount);
    if (endsOpen || (isWhole && isVerb)) return verb(when && !endsOpen ? [...words, when] : words);
    if (isVerb && head === first && tag !== "NNS") return verbWithNoun(first, rest, value);
  }
  const isBase = (tag === "VB" || tag === "VBP") && !(isWhole && tagsOf(head).includes("NN"));
  if (isWhole ? isBase || /^(own|teach)$/.test(head) : endsOpen && (isBase || SENDS.test(head))) {
    return verb(words.map((word) => word === head ? conjugate(word, { tense: "present" }) : word));
  }
  if (
    words.length === 1 && value.type === "name" &&
    /^(comparable|similar|equivalent|adjacent)$/.test(head)
  ) {
    return verb(["is", head, "to"]);
  }
  if (!endsOpen) return noun(words, fact);
  if (tag !== "JJ" && !PREPOSITIONS.has(first) && /^(until|since|from)$/.test(last) && when) {
    return verb(["has", indefiniteArticle(first), ...words]);
  }
  const isNoun = tag === "NN" && !head.endsWith("ing");
  return verb(["is", ...isNoun ? [indefiniteArticle(first)] : [], ...words]);
}

/** `speaks language`: "speaks the language French". */
function verbWithNoun(action: string, thing: string[], value: Value): Phrasing {
  if (value.type === "number") return verb([action], thing.join(" "));
  return verb([action, "the", pluralize.singular(thing.join(" "))]);
}

/** `has part` allows other parts, which "the part of" would deny. */
function possession(thing: string[], fact: Fact): Phrasing {
  const phrasing = noun(thing, fact);
  const isOneOfMany = /^(part|member|component|child|feature|symptom|skill|ingredient|tag|item)$/
    .test(thing.at(-1)!);
  return isOneOfMany && fact.object.value.type === "name"
    ? { kind: "noun", phrase: pluralize(phrasing.phrase), plural: true }
    : phrasing;
}

export function phrasing(fact: Fact, cast: Cast): Phrasing {
  const { words, gloss, unit } = fact.predicate;
  const usual = idiom(fact, cast, timePreposition(fact.object.value));
  const found = usual ? { ...usual, isIdiom: true } : byGrammar(gloss ?? words, fact);
  if (unit === undefined) return found;
  const { value } = fact.object;
  if (value.type === "number" && value.unit === undefined) return { ...found, tail: unit };
  return found.kind === "verb" ? { ...found, tail: `(${unit})` } : {
    ...found,
    phrase: `${found.phrase} (${unit})`,
  };
}
