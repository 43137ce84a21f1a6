/** What no likeness of words makes up for: the wrong type, the wrong event or another's field. */
import { familiesAsked, familiesOf, isOpposite, TYPES } from "./associations.ts";
import { headsCue, modifiesCue } from "./modifiers.ts";
import type { Query } from "./question.ts";
import { isConceptNoun, isEvent } from "./related.ts";
import { type Appraisal, isSpecific, isUntimely } from "./score.ts";
import { spelled } from "./tokens.ts";
import { WANTS } from "./words.ts";

/** "Ann's email" is not her manager's. */
function isAnothers({ tokens }: Query, { candidate: { setting }, bearings }: Appraisal): boolean {
  return !tokens.some(({ stem }) => setting.names.has(stem)) &&
    tokens.some(({ stem }, at) =>
      setting.parent?.names.has(stem) && spelled(tokens[at + 1]) === "s" && bearings[at + 2]?.isCue
    );
}

const isNearMiss = (query: Query, appraisal: Appraisal) =>
  isUntimely(query, appraisal.field) || isOpposite(query, appraisal.field) ||
  isAnothers(query, appraisal);

/** By the rules alone, which the ranker may overrule. */
export function isPossible(query: Query, appraisal: Appraisal): boolean {
  const { field, bearings, fits, cost, evidence, score } = appraisal;
  const { tokens, want = "" } = query;
  const { loose, strict, fits: types = [] } = WANTS[want] ?? {};
  if (!fits && !(loose && field.traits.has("name"))) return false;
  if (strict && cost === Infinity && !field.traits.has("flag")) return false;

  const asked = familiesAsked(query);
  const isOwn = (at: number) =>
    familiesOf(field).some((family) =>
      !TYPES.includes(family) && asked.get(family)?.all.includes(at)
    );
  const isCue = (at: number) => bearings[at]?.isCue ?? false;
  const wantsDate = ["date", "time"].includes(types[0]) && evidence === 0;
  return score > -Infinity || tokens.every(({ stem }, at) => {
    if (bearings[at].isExplained) return true;
    const changesSense = headsCue(tokens, at, isCue) || modifiesCue(tokens, at, isCue);
    const isOther = wantsDate && isEvent(stem) || changesSense && isConceptNoun(stem);
    return !isOther || isOwn(at);
  });
}

/**
 * Those that are no answer, whatever else speaks for them: a near miss; if that was named, any
 * field that was not; and any that lacks a name or a number which the question gives.
 */
export function nearMisses(query: Query, appraisals: Appraisal[]): Set<Appraisal> {
  const missed = appraisals.filter((each) => isNearMiss(query, each));
  const wasNamed = missed.some(({ fits, evidence }) => fits && evidence > 1);
  const isOthers = ({ field, evidence, bearings, score }: Appraisal) =>
    evidence === 0 && (wasNamed || query.tense === "future" && field.traits.has("past")) ||
    score === -Infinity &&
      bearings.some(({ isExplained }, at) => !isExplained && isSpecific(query, at));
  return new Set([...missed, ...appraisals.filter(isOthers)]);
}
