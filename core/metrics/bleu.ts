/**
 * Corpus BLEU-4 without smoothing, as the WebNLG challenge reports it: lower-cased, split at
 * non-word characters, against the first three references.
 */
import { clippedMatches, ngramCounts } from "./ngrams.ts";
import type { Tally } from "./tally.ts";

const ORDERS = [1, 2, 3, 4];
const REFERENCES = 3;

export function bleuTokens(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+|[^\s]/gu) ?? [];
}

export function bleuTally(hypothesis: string, references: string[], tokensOf = bleuTokens): Tally {
  const words = tokensOf(hypothesis);
  // The challenge's script pads with empty references, which would excuse a very short text.
  const used = references.slice(0, REFERENCES).map((reference) => tokensOf(reference));
  const distance = (length: number) => Math.abs(length - words.length);
  const [closest] = used.map(({ length }) => length)
    .sort((a, b) => distance(a) - distance(b) || a - b);
  const tally: Tally = { bleu_length: words.length, bleu_reference_length: closest };
  for (const order of ORDERS) {
    const allowed = used.map((reference) => ngramCounts(reference, order));
    tally[`bleu_matches_${order}`] = clippedMatches(ngramCounts(words, order), allowed);
    tally[`bleu_ngrams_${order}`] = Math.max(0, words.length - order + 1);
  }
  return tally;
}

/** From 0 to 100. */
export function bleu(tally: Tally): number {
  if (ORDERS.some((order) => !tally[`bleu_matches_${order}`])) return 0;
  const logPrecision = ORDERS
    .map((order) => Math.log(tally[`bleu_matches_${order}`] / tally[`bleu_ngrams_${order}`]))
    .reduce((sum, value) => sum + value) / ORDERS.length;
  const brevity = Math.min(0, 1 - tally.bleu_reference_length / tally.bleu_length);
  return 100 * Math.exp(logPrecision + brevity);
}
