/** Corpus chrF++ (Popović 2017): character 6-grams and word bigrams, with recall weighted 2:1. */
import { clippedMatches, ngramCounts } from "./ngrams.ts";
import type { Tally } from "./tally.ts";

const ORDERS = [1, 2, 3, 4, 5, 6].map((order) => ({ unit: "character", order }))
  .concat([1, 2].map((order) => ({ unit: "word", order })));
const BETA_SQUARED = 4;

/** One ASCII punctuation mark comes off a word's end, or else off its start. */
function words(text: string): string[] {
  return text.split(/\s+/).filter(Boolean).flatMap((word) =>
    (/^(.+)([!-/:-@[-`{-~])$/u.exec(word) ?? /^([!-/:-@[-`{-~])(.+)$/u.exec(word))?.slice(1) ?? word
  );
}

function against(hypothesis: string, reference: string): Tally {
  const tally: Tally = {};
  ORDERS.forEach(({ unit, order }, index) => {
    const [ours, theirs] = [hypothesis, reference]
      .map((text) => unit === "word" ? words(text) : [...text.replace(/\s/g, "")]);
    const wanted = Math.max(0, theirs.length - order + 1);
    tally[`chrf_reference_${index}`] = wanted;
    tally[`chrf_hypothesis_${index}`] = wanted > 0 ? Math.max(0, ours.length - order + 1) : 0;
    tally[`chrf_matches_${index}`] = clippedMatches(ngramCounts(ours, order), [
      ngramCounts(theirs, order),
    ]);
  });
  return tally;
}

/** Against the reference that scores best. */
export function chrfTally(hypothesis: string, references: string[]): Tally {
  return references.map((reference) => against(hypothesis, reference))
    .reduce((best, tally) => chrf(tally) > chrf(best) ? tally : best);
}

/** From 0 to 100. */
export function chrf(tally: Tally): number {
  const present = [...ORDERS.keys()]
    .filter((index) => tally[`chrf_hypothesis_${index}`] && tally[`chrf_reference_${index}`]);
  const [precision, recall] = ["hypothesis", "reference"].map((side) =>
    present.reduce((sum, i) => sum + tally[`chrf_matches_${i}`] / tally[`chrf_${side}_${i}`], 0) /
    present.length
  );
  if (!(precision + recall > 0)) return 0;
  return 100 * (1 + BETA_SQUARED) * precision * recall / (BETA_SQUARED * precision + recall);
}
