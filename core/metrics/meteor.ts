/**
 * METEOR (Lavie and Agarwal 2007) with exact and stem matches, averaged over texts. It uses no
 * synonym or paraphrase table, so it is not comparable with scores from Meteor 1.5.
 */
import { stemmer } from "stemmer";
import { bleuTokens } from "./bleu.ts";
import type { Tally } from "./tally.ts";

const ALPHA = 0.9;
const BETA = 3;
const GAMMA = 0.5;

/** For each word of the hypothesis, its place in the reference, matched from the end. */
function alignment(hypothesis: string[], reference: string[]): (number | undefined)[] {
  const places = new Array<number | undefined>(hypothesis.length).fill(undefined);
  const taken = new Set<number>();
  for (const form of [(word: string) => word, stemmer]) {
    const forms = reference.map(form);
    for (let at = hypothesis.length - 1; at >= 0; at--) {
      if (places[at] !== undefined) continue;
      const wanted = form(hypothesis[at]);
      const place = forms.findLastIndex((word, index) => word === wanted && !taken.has(index));
      if (place >= 0) taken.add(places[at] = place);
    }
  }
  return places;
}

function against(hypothesis: string[], reference: string[]): number {
  const places = alignment(hypothesis, reference);
  const matches = places.filter((place) => place !== undefined).length;
  if (matches === 0) return 0;
  const chunks =
    places.filter((place, at) => place !== undefined && places[at - 1] !== place - 1).length;
  const [precision, recall] = [matches / hypothesis.length, matches / reference.length];
  const mean = precision * recall / (ALPHA * precision + (1 - ALPHA) * recall);
  return mean * (1 - GAMMA * (chunks / matches) ** BETA);
}

export function meteorTally(hypothesis: string, references: string[]): Tally {
  const words = bleuTokens(hypothesis);
  const best = Math.max(...references.map((reference) => against(words, bleuTokens(reference))));
  return { meteor_sum: best, meteor_texts: 1 };
}

/** From 0 to 100. */
export function meteor(tally: Tally): number {
  return tally.meteor_texts ? 100 * tally.meteor_sum / tally.meteor_texts : 0;
}
