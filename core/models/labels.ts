/** A model's labels, and the probabilities that it gives them. */
import { InputError } from "./errors.ts";

const MAX_LABELS = 1_000;

/** Labels that differ only in case, width, spacing or a final full stop are one label. */
export const labelKey = (label: string): string =>
  label.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, " ").replace(/(?<=\p{L})\.$/u, "");

/** A label as words for an encoder to read: `card_arrival` and `cardArrival` are "card arrival". */
export const labelWords = (label: string): string =>
  label.replace(/(?<=\p{Ll}{2})\p{Lu}(?=\p{Ll})/gu, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/[_\s]+/g, " ").trim() || label;

/** Gives a label's number, or -1. */
export function labelNumbers(labels: string[]): (label: string) => number {
  const numbers = new Map(labels.map((label, number) => [labelKey(label), number]));
  return (label) => numbers.get(labelKey(label)) ?? -1;
}

/** A base's labels keep their numbers. Of several with one key, the first spelling stands. */
export function growLabels(
  known: string[],
  found: string[],
  keyOf = (label: string) => label,
): string[] {
  const labels = [...Map.groupBy([...known, ...found], keyOf).values()].map(([first]) => first);
  if (labels.length <= MAX_LABELS) return labels;
  throw new InputError(
    `The corpus has ${labels.length} labels, and the limit is ${MAX_LABELS}; was the right ` +
      "column read as the label?",
  );
}

export function softmax(logits: ArrayLike<number>): number[] {
  const values = Array.from(logits);
  const most = Math.max(...values);
  const weights = values.map((value) => Math.exp(value - most));
  const total = weights.reduce((a, b) => a + b);
  if (!Number.isFinite(total)) throw new RangeError("the model's scores are not finite");
  return weights.map((weight) => weight / total);
}

export const sigmoid = (logit: number): number => softmax([logit, 0])[0];

/** Every label with its score, best first. */
export function rankLabels(labels: string[], scores: number[]): { label: string; score: number }[] {
  return labels.map((label, index) => ({ label, score: scores[index] }))
    .sort((a, b) => b.score - a.score);
}
