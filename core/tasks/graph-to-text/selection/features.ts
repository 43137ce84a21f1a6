/** What the words of a question and the type of a value say for each choice, with no model. */
import { tagsOf } from "../../../text/english/tags.ts";

import {
  familiesAsked,
  familiesNamed,
  familiesOf,
  type Family,
  type Places,
  TYPES as TYPE_FAMILIES,
} from "./associations.ts";
import { type Choice, type Features, nameOf } from "./choices.ts";
import { WEIGHTS } from "./cues.ts";
import { headsCue, isKoreanVerb, modifiesCue } from "./modifiers.ts";
import { askingWords, namingWords, pairScore } from "./pairs.ts";
import type { Query } from "./question.ts";
import data from "./questions.json" with { type: "json" };
import { isConceptNoun, relatedWords, topicShare } from "./related.ts";
import { focusOf, sum } from "./score.ts";
import { isKorean, isWhole, spelled, stemsOf, type Token } from "./tokens.ts";
import { bestLikeness, isLight, isStop, isTopical, WANTS } from "./words.ts";

const TYPES = ["flag", "state", "date", "time", "money", "percent", "duration", "number", "code"];
const KINDS = ["person", "place", "address", "organisation", "word", "figure", "label", "text"];

/** A noun that nothing accounts for is what is asked. A verb is more often a way of asking. */
export function isNoun(tokens: Token[], at: number): boolean {
  const token = tokens[at];
  if (isKorean(token.text)) return !isKoreanVerb(token) && !/[요죠까야]$/.test(token.stem);
  const before = spelled(tokens[at - 1]);
  if ([...data.determiners, "a", "an", "any"].includes(before)) return true;
  return !data.pronouns.includes(before) && /^N/.test(tagsOf(spelled(token))[0] ?? "N");
}

/** The best share of one of the field's names that the question has. */
function nameShare(stems: string[], names: string[][]): number {
  const shares = names.map((name) => name.filter((stem) => isWhole(stem) && !isStop(stem)))
    .map((name) => sum(name.map((stem) => bestLikeness(stems, stem))) / (name.length || 1));
  return Math.max(0, ...shares);
}

const leftIn = ({ bearings }: Choice) => bearings.filter(({ isExplained }) => !isExplained).length;

const namesOf = ({ field }: Choice) =>
  field.cues.filter(({ weight }) => weight === WEIGHTS.name).map(({ stems }) => stems);

/** Counts the words that the choice leaves unexplained, by how much each says. */
function leftOver({ tokens }: Query, choice: Choice, choices: Choice[]): Features {
  const { bearings, field } = choice;
  const related = relatedWords(field);
  const key = `${field.fact.predicate.words} ${field.sense?.noun[1]}`;
  const isCue = (at: number) => bearings[at]?.isCue ?? false;
  const counts: Features = {};
  const add = (name: string, value: number | boolean = 1) =>
    counts[name] = (counts[name] ?? 0) + Number(value);
  tokens.forEach(({ stem }, at) => {
    if (isStop(stem)) return;
    const nearness = bestLikeness(related, stem);
    if (bearings[at].isExplained) {
      if (isLight(stem) && !bearings[at].evidence) add("light word is related", nearness);
      return;
    }
    const kind = isNoun(tokens, at) ? "noun" : "verb";
    add("left word is related", nearness);
    // Sino-Korean words that share a syllable often share its meaning: 세금 and 세목.
    add("left word shares its first syllable", isKorean(stem) && key.includes(stem[0]));
    add("left word shares its last syllable", isKorean(stem) && key.includes(stem.at(-1)!));
    add("left word shares topic", topicShare(stem, field));
    add(`left ${kind}`);
    add(`left ${kind} is topical`, isTopical(stem));
    add(`left ${kind} names a concept`, isConceptNoun(stem));
    add(`left ${kind} is another's`, choices.some(({ bearings }) => bearings[at].isCue));
    add(`left ${kind} is the focus`, at === focusOf(tokens));
    add(`left ${kind} modifies`, modifiesCue(tokens, at, isCue));
    add(`left ${kind} heads`, headsCue(tokens, at, isCue));
  });
  return { ...counts, "no noun left": Number(!counts["left noun"]) };
}

function byFamily(query: Query, { bearings, field }: Choice, choices: Choice[]): Features {
  const { tokens } = query;
  const asked = familiesAsked(query);
  const placesOf = (families: Family[], kind: keyof Places = "all") =>
    new Set(
      families.flatMap((family) => asked.get(family)?.[kind] ?? []).filter((at) =>
        !bearings[at].isMention
      ),
    );
  const own = familiesOf(field);
  const ofName = own.filter((family) => !TYPE_FAMILIES.includes(family));
  const [places, named, siblings] = [placesOf(own), placesOf(ofName), placesOf(own, "names")];
  const elsewhere = placesOf(choices.flatMap(({ field }) => familiesOf(field)));
  const anywhere = placesOf([...asked.keys()]);
  const left = [...tokens.keys()].filter((at) => !bearings[at].isExplained);
  const still = left.filter((at) => !places.has(at));
  const explained = left.filter((at) => places.has(at));
  const hasType = TYPE_FAMILIES.some((family) => asked.has(family) && own.includes(family));
  return {
    "type asked": Number(hasType),
    "other type asked": Number(!hasType && TYPE_FAMILIES.some((family) => asked.has(family))),
    "family: asked": Number([...named].some((at) => !isStop(tokens[at].stem))),
    "family: hinted": Number(named.size > 0),
    "family: words": Math.min(3, named.size) / 2,
    "family: names a sibling":
      explained.filter((at) => siblings.has(at) && isNoun(tokens, at)).length,
    "family: explains a noun": explained.filter((at) => isNoun(tokens, at)).length,
    "family: explains a verb": explained.filter((at) => !isNoun(tokens, at)).length,
    "family: explains the rest": Number(places.size > 0 && still.length === 0),
    "family: another's word":
      [...elsewhere].filter((at) => !places.has(at) && !bearings[at].evidence).length / 2,
    "family: lacking": still.filter((at) => anywhere.has(at) && !elsewhere.has(at)).length,
  };
}

export function addWordFeatures(query: Query, choices: Choice[], blanks: string[]): void {
  const { tokens, want = "none", tense } = query;
  const stems = tokens.map(({ stem }) => stem);
  const isTyped = WANTS[want]?.fits !== undefined;
  const fitting = choices.filter(({ fits, candidate }) => fits && !candidate.fact.names);
  const blank = nameShare(stems, blanks.map(stemsOf));
  const blankFamilies = blanks.flatMap((key) => familiesNamed(key)).filter((family) =>
    familiesAsked(query).has(family)
  );
  const asking = askingWords(tokens);
  const paired = new Map(
    choices.map((choice) => [choice, pairScore(asking, namingWords(nameOf(choice)))]),
  );
  const blankPaired = Math.max(0, ...blanks.map((key) => pairScore(asking, namingWords(key))));
  for (const choice of choices) {
    const { field: { traits, sense, value }, fits, evidence, cost, tier, bearings } = choice;
    const { setting } = choice.candidate;
    const others = fitting.filter((other) => other !== choice);
    const type = [...TYPES, ...KINDS].find((type) => traits.has(type)) ?? "name";
    const names = namesOf(choice);
    const share = nameShare(stems, names);
    const named = tokens.filter((_, at) => bearings[at].evidence > 0);
    const features = {
      bias: 1,
      paired: paired.get(choice)!,
      "paired, with no evidence": evidence === 0 && paired.get(choice)!,
      "paired behind": Math.max(blankPaired, ...paired.values()) - paired.get(choice)!,
      ruled: choice.isRuled,
      accepted: choice.score > -Infinity,
      "another is ruled": !choice.isRuled && choices[0].isRuled,
      evidence: Math.min(evidence, 3) / 2,
      "any evidence": evidence > 0,
      "noun as evidence": tokens.some((_, at) => bearings[at].evidence > 0.6 && isNoun(tokens, at)),
      "only light evidence": named.length > 0 && named.every(({ stem }) => isLight(stem)),
      "evidence behind": Math.min(
        2,
        Math.max(0, ...others.map((other) => other.evidence - evidence)),
      ),
      "evidence of its own": bearings.some(({ evidence }, at) =>
        evidence > 0 && others.every((other) => other.bearings[at].evidence < evidence)
      ),
      "has the focus": bearings[focusOf(tokens)]?.evidence > 0,
      "explains the most": others.every((other) => leftIn(other) > leftIn(choice)),
      "another explains more": others.some((other) => leftIn(other) < leftIn(choice)),
      credit: Math.min(choice.credit, 2),
      "value is given": value.some((stem) => stems.includes(stem)),
      "share of name": share,
      "whole name": share > 0.75,
      "blank is named": Math.max(0, blank - share),
      "blank is as near": blank > 0 && blank >= share,
      "blank is of the family": blankFamilies.some((family) =>
        !familiesOf(choice.field).includes(family)
      ),
      "blank, no evidence": blanks.length > 0 && evidence === 0,
      vetoed: cost === Infinity,
      "nothing left": cost === 0,
      fits,
      "fits type": fits && isTyped,
      "alone in its type": fits && isTyped ? 1 / (others.length + 1) : 0,
      "alone in its kind": 1 / choices.filter(({ field }) => field.traits.has(type)).length *
          Number(TYPES.includes(type)) || 0,
      usual: tier < 0 ? 0 : 1 / (tier + 1),
      "names the subject": choice.candidate.fact.names === true,
      nested: setting.parent !== undefined,
      "its owner is named instead": stems.some((stem) => setting.parent?.names.has(stem)) &&
        !stems.some((stem) => setting.names.has(stem)),
      "ruled, nothing left": choice.isRuled && cost === 0,
      "another is ruled, nothing left": !choice.isRuled && choices[0].isRuled &&
        choices[0].cost === 0,
      "vetoed, with evidence": cost === Infinity && evidence > 0,
      "usual, nothing left": tier >= 0 && cost === 0,
      "flag, no evidence": type === "flag" && evidence === 0,
      "unknown field": !sense,
      "unknown field, no evidence": !sense && evidence === 0,
      "same tense": tense !== undefined && traits.has(tense),
      "other tense": tense === "future" && traits.has("past"),
      "fits, nothing else does": fits && isTyped && others.length === 0 && evidence === 0,
      [`${want}`]: 1,
      [`${want}: ${type}`]: 1,
      ...leftOver(query, choice, choices),
      ...byFamily(query, choice, choices),
    };
    for (const [name, value] of Object.entries(features)) {
      if (value) choice.features[name] = Number(value);
    }
  }
}
