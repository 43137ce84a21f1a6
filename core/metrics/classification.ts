/** Scores of a classifier, all computed from its confusion matrix. */
import { sumTallies, type Tally } from "./tally.ts";

const CELL = "confusion:";

/** The confusion matrix's cells that are not zero, as `confusion:["gold","predicted"]`. */
export function tallyLabels(pairs: [gold: string, predicted: string][]): Tally {
  return sumTallies(pairs.map((pair) => ({ [CELL + JSON.stringify(pair)]: 1 })));
}

const ratio = (part: number, whole: number) => whole === 0 ? 0 : part / whole;

/**
 * Shares from 0 to 1, overall and as `precision:LABEL` and so on, with the matrix itself. Macro-F1 is
 * over the labels that are gold or predicted. A `negative` label is no part of either F1.
 */
export function scoreLabels(tally: Tally, { negative }: { negative?: string } = {}): Tally {
  const cells = Object.entries(tally).filter(([key]) => key.startsWith(CELL)).sort();
  const counts = new Map<string, { gold: number; predicted: number; hits: number }>();
  const of = (label: string) =>
    counts.get(label) ?? counts.set(label, { gold: 0, predicted: 0, hits: 0 }).get(label)!;
  for (const [key, count] of cells) {
    const [gold, predicted] = JSON.parse(key.slice(CELL.length));
    of(gold).gold += count;
    of(predicted).predicted += count;
    if (gold === predicted) of(gold).hits += count;
  }
  const all = [...counts.values()];
  const scored = [...counts].filter(([label]) => label !== negative).map(([, own]) => own);
  const sum = (labels: typeof all, part: keyof typeof all[0]) =>
    labels.reduce((total, own) => total + own[part], 0);
  const f1 = (labels: typeof all) =>
    ratio(2 * sum(labels, "hits"), sum(labels, "gold") + sum(labels, "predicted"));
  return {
    accuracy: ratio(sum(all, "hits"), sum(all, "gold")),
    majority_baseline: ratio(Math.max(...all.map(({ gold }) => gold)), sum(all, "gold")),
    macro_f1: ratio(scored.reduce((total, own) => total + f1([own]), 0), scored.length),
    micro_f1: f1(scored),
    ...Object.fromEntries([...counts].flatMap(([label, own]) => [
      [`precision:${label}`, ratio(own.hits, own.predicted)],
      [`recall:${label}`, ratio(own.hits, own.gold)],
      [`f1:${label}`, f1([own])],
      [`support:${label}`, own.gold],
    ])),
    ...Object.fromEntries(cells),
  };
}
