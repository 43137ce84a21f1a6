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

function isPossible(query: Query, appraisal: Appraisal): boolean {
  const { field, bearings, fits, cost, evidence, score } = appraisal;
  const { tokens, want = "" } = query;
  const { loose, strict, fits: types = [] } = WANTS[want] ?? {};
  if (!fits && !(loose && field.traits.has("name"))) return false;
  if (strict && cost === Infinity && !field.traits.has("flag")) return false;
  if (isNearMiss(query, appraisal)) return false;
  if (query.tense === "future" && field.traits.has("past") && evidence === 0) return false;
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
    return !isSpecific(query, at) && (!isOther || isOwn(at));
  });
}

/** If the field that was named is a near miss, one that was not named is no answer either. */
export function possible(query: Query, appraisals: Appraisal[]): Appraisal[] {
  const hasMissed = appraisals.some((each) =>
    each.fits && each.evidence > 1 && isNearMiss(query, each)
  );
  return appraisals.filter((each) =>
    !(hasMissed && each.evidence === 0) && isPossible(query, each)
  );
}
