/** Frames for a predicate that is read as a noun. */
import { indefiniteArticle } from "../../../../text/english/articles.ts";
import {
  conjugate,
  participleOf,
  pluralOf,
  singularOf,
} from "../../../../text/english/inflection.ts";

import { isCount, isMeasure, isTime, phrase, type ValueType } from "../candidate.ts";
import { FIELDS, verbNamed, type Word, wordOf } from "./dictionary.ts";
import {
  counted,
  headLast,
  headOf,
  indefinite,
  is,
  isFinite,
  isLasting,
  isNounPhrase,
  odds,
  type Reading,
  type Subject,
  textOf,
} from "./phrases.ts";
import lists from "./words.json" with { type: "json" };

const SCALES = new Set(lists.scales);
const LABELS = new Set(lists.labels);

const CONCRETE = [FIELDS.artifact, FIELDS.location, FIELDS.object, FIELDS.person];

const OCCASIONS = [FIELDS.act, FIELDS.event, FIELDS.process];

type Proposal = [rule: string, frame: string, prior: number];

/** What "number of rooms", "room count" or "rooms" counts. */
function countedThings(words: Word[]): Word[] | undefined {
  const text = textOf(words);
  const [, named] = /^(?:total )?(?:(?:number|no\.?|count) of|num|nb|n) (.+)$/.exec(text) ?? [];
  const [, tallied] = /^(.+) count$/.exec(text) ?? [];
  const things = (named ?? (tallied ? pluralOf(tallied) : text)).split(" ").map(wordOf);
  const isCountable = headOf(things).isPlural && isNounPhrase(things);
  return isCountable && !/^(min|max|average|avg|mean|number)/.test(things[0].text)
    ? things
    : undefined;
}

function counts(words: Word[], subject: Subject): Proposal[] {
  const [, limit, limited] = /^(max|min)(?:imum)? (.+)$/.exec(textOf(words)) ?? [];
  const things = countedThings(limited?.split(" ").map(wordOf) ?? words);
  if (things === undefined) return [];
  if (limit) return [["limit", `{s} has a ${limit}imum of {o} ${counted(things)}`, 1.5]];
  const head = headOf(things);
  const last = things.at(-1)!;
  // "sales" and "days" are amounts more often than they are counts of what the subject has.
  const isTally = things.length < words.length || things[0] !== words[0];
  const isAmount = !isTally &&
    [FIELDS.possession, FIELDS.quantity, FIELDS.time].includes(head.field);
  const proposals: Proposal[] = [[
    "count",
    `{s} has {o} ${counted(things)}`,
    last !== head ? 2 : isAmount ? -0.2 : 1,
  ]];
  if (subject === "person" && last !== head && is(last, "participle") && things.at(-2) === head) {
    const done = conjugate(last.verb!.lemma, { tense: isLasting(last) ? "present" : "past" });
    proposals.push(["count done", `{s} ${done} {o} ${counted(things.slice(0, -1))}`, 2.2]);
  }
  return proposals;
}

/** "director" gives "was directed by". */
function doer([word, ...others]: Word[]): Proposal[] {
  const verb = word.source && others.length === 0 ? verbNamed(word.source) : undefined;
  if (!verb || !/[eo]rs?$/.test(word.text) || verb.intransitive.person > 0.25) return [];
  const done = participleOf(word.source!);
  return [["doer past", `{s} was ${done} by {o}`, -1.5], [
    "doer present",
    `{s} is ${done} by {o}`,
    -1.5,
  ]];
}

/**
 * "date of arrival", "creation place". Only a verb of making or one with no object says who did it:
 * a purchase date may be the buyer's or the thing's.
 */
function deed(words: Word[], value: ValueType): Proposal[] {
  const circumstance = isTime(value) ? "date|year|time" : "place|location|country|city";
  const pattern =
    `^(?:${circumstance}) (?:of )?((?:first )?\\S+)$|^((?:first )?\\S+) (?:${circumstance})$`;
  const [, ...found] = new RegExp(pattern).exec(textOf(words)) ?? [];
  const [name, adverb] = found.find(Boolean)?.split(" ").toReversed() ?? [];
  if (name === undefined) return [];
  const word = wordOf(name);
  const isDone = is(word, "participle") && word.noun < 0.2;
  const lemma = isDone ? word.verb!.lemma : word.source;
  const verb = lemma === undefined ? undefined : verbNamed(lemma);
  if (verb === undefined) return [];
  const end = isTime(value) ? "{when o}" : "in {o}";
  if (verb.intransitive.person + verb.intransitive.thing >= 0.75) {
    const action = conjugate(lemma!, { tense: isDone || !isTime(value) ? "past" : "present" });
    return [["deed active", phrase("{s}", adverb, action, end), isDone ? 1 : -0.3]];
  }
  if (!isDone && verb.field !== FIELDS.creation) return [];
  return [[
    "deed passive",
    phrase("{s} was", adverb, participleOf(lemma!), end),
    isDone ? 1 : -0.3,
  ]];
}

function attributes(words: Word[], value: ValueType, isHad: boolean, isTimed = false): Proposal[] {
  const head = headOf(words);
  const text = textOf(headLast(words));
  const { isPlural } = head;
  const isListed = isPlural && value.type === "name";
  const proposals: Proposal[] = [["attribute", `{s}'s ${text} ${isPlural ? "are" : "is"} {o}`, 0]];
  if (isListed) proposals[0] = ["include", `{s}'s ${text} include {o}`, 0.2];
  if (isTime(value)) {
    // Four digits may be no year, so only what happens is said to be "in" them.
    const happens = isTimed ||
      OCCASIONS.includes(head.field) && !words.some((word) => word.isPreposition);
    const isOccasion = happens && head.field !== FIELDS.time &&
      !/(date|time|stamp|year|day)/.test(text) &&
      !isPlural;
    return isOccasion ? [["occasion", `{s}'s ${text} is {when o}`, 0]] : proposals;
  }
  const thing = `${indefiniteArticle(text)} ${text}`;
  const isAmount = isMeasure(value) && value.type !== "duration";
  const isGraded = SCALES.has(head.text) ||
    isMeasure(value) && !LABELS.has(head.text.toLowerCase()) && !CONCRETE.includes(head.field);
  if (isGraded && !isPlural) {
    proposals.push(["has of", `{s} has ${thing} of {o}`, isAmount ? -0.3 : -1]);
  }
  if (isHad && !isMeasure(value) && !words.some((word) => word.isPreposition)) {
    proposals.push(["has the", `{s} has the ${singularOf(text)}(s) {o}`, 0.3]);
  }
  return proposals;
}

/** "lyrics by", "warranty until": the subject has the thing. */
function possession(words: Word[]): Reading[] {
  const end = words.findIndex((word) => word.isPreposition);
  const thing = words.slice(0, end);
  if (!isNounPhrase(thing) || words.at(-1)!.text === "of") return [];
  const head = thing.at(-1)!;
  const frame = `{s} has ${indefinite(thing)} ${textOf(words.slice(end))} {o}`;
  const isOwned = head.isPlural || /^(by|until|with|on|from)$/.test(words.at(-1)!.text);
  const isRole = head.field === FIELDS.person;
  return [{
    rule: "possession",
    frame,
    head,
    prior: odds(head.noun) + (isOwned && !isRole ? -0.3 : -0.8),
  }];
}

export function nounReadings(spelled: Word[], value: ValueType, subject: Subject): Reading[] {
  const isHad = spelled.length > 1 && spelled[0].text === "has";
  let words = spelled.slice(isHad ? 1 : 0);
  if (words.length > 1 && /^(the|an?)$/.test(words[0].text)) words = words.slice(1);
  // "last login at" names a time.
  const isTimed = isTime(value) && words.length > 1 && /^(at|on)$/.test(words.at(-1)!.text);
  if (isTimed) words = words.slice(0, -1);
  const isOpen = words.at(-1)!.isPreposition;
  const head = headOf(words);
  const noun = singularOf(textOf(headLast(words)));
  // "permit revoked" with a date says when it was.
  const isEvent = isTime(value) && head.field !== FIELDS.time && head !== words.at(-1) &&
    is(words.at(-1), "participle");
  const isClause = isEvent || words.slice(0, -1).some(isFinite) || words[0].isPreposition;
  // Most predicates are nouns, so a word that can be one is given the benefit of the doubt.
  const likeness = Math.min(0, odds(head.noun) + (head.isPlural || head.noun === 0 ? 0 : 1.2));
  const prior = likeness - (isOpen ? 4 : 0) - (isClause ? 2.5 : 0) - (isTimed ? 0.3 : 0);
  const isName = value.type === "name" || value.type === "node";
  const proposals = isOpen || head.noun === 0 && words.length === 1
    ? attributes(words, value, isHad).slice(0, 1)
    : [
      ...attributes(words, value, isHad, isTimed),
      ...isCount(value) ? counts(words, subject) : [],

      ...isName ? doer(words) : [],
      ...(isName || isTime(value)) && !isTimed ? deed(words, value) : [],
    ];
  return [
    ...proposals.map(([rule, frame, bonus]) => (
      { rule, frame, noun, head, prior: prior + bonus, variant: isHad ? "has" : undefined }
    )),
    ...isOpen ? possession(words) : [],
  ];
}
