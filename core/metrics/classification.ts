/** Scores of a classifier, from its confusion matrix or from its sets of labels. */
import { sumTallies, type Tally } from "./tally.ts";

const [CELL, SET] = ["confusion:", "set:"];

/** The confusion matrix's cells that are not zero, as `confusion:["gold","predicted"]`. */
export function tallyLabels(pairs: [gold: string, predicted: string][]): Tally {
  return sumTallies(pairs.map((pair) => ({ [CELL + JSON.stringify(pair)]: 1 })));
}

/** The hits, misses and false alarms of one text that may have several labels. */
export function tallyLabelSet(gold: string[], predicted: string[]): Tally {
  const hits = gold.filter((label) => predicted.includes(label));
  const cells = Object.entries({ gold, predicted, hits })
    .flatMap(([part, labels]) => labels.map((label) => [SET + JSON.stringify([part, label]), 1]));
  const isExact = hits.length === gold.length && hits.length === predicted.length;
  return { ...Object.fromEntries(cells), sets: 1, exactSets: Number(isExact) };
}

const ratio = (part: number, whole: number) => whole === 0 ? 0 : part / whole;

type Counts = { gold: number; predicted: number; hits: number };

const sum = (labels: Counts[], part: keyof Counts) =>
  labels.reduce((total, own) => total + own[part], 0);
const f1 = (labels: Counts[]) =>
  ratio(2 * sum(labels, "hits"), sum(labels, "gold") + sum(labels, "predicted"));

class CountsByLabel extends Map<string, Counts> {
  of(label: string): Counts {
    return this.get(label) ?? this.set(label, { gold: 0, predicted: 0, hits: 0 }).get(label)!;
  }

  scores(negative?: string): Tally {
    const scored = [...this].filter(([label]) => label !== negative).map(([, own]) => own);
    return {
      macro_f1: ratio(scored.reduce((total, own) => total + f1([own]), 0), scored.length),
      micro_f1: f1(scored),
      ...Object.fromEntries([...this].flatMap(([label, own]) => [
        [`precision:${label}`, ratio(own.hits, own.predicted)],
        [`recall:${label}`, ratio(own.hits, own.gold)],
        [`f1:${label}`, f1([own])],
        [`support:${label}`, own.gold],
      ])),
    };
  }
}

const cellsOf = (tally: Tally, prefix: string) =>
  Object.entries(tally).filter(([key]) => key.startsWith(prefix)).sort();

/**
 * Shares from 0 to 1, overall and as `precision:LABEL` and so on, with the matrix itself. Macro-F1 is
 * over the labels that are gold or predicted. A `negative` label is no part of either F1.
 */
export function scoreLabels(tally: Tally, { negative }: { negative?: string } = {}): Tally {
  const [cells, counts] = [cellsOf(tally, CELL), new CountsByLabel()];
  for (const [key, count] of cells) {
    const [gold, predicted] = JSON.parse(key.slice(CELL.length));
    counts.of(gold).gold += count;
    counts.of(predicted).predicted += count;
    if (gold === predicted) counts.of(gold).hits += count;
  }
  const all = [...counts.values()];
  return {
    accuracy: ratio(sum(all, "hits"), sum(all, "gold")),
    majority_baseline: ratio(Math.max(...all.map(({ gold }) => gold)), sum(all, "gold")),
    ...counts.scores(negative),
    ...Object.fromEntries(cells),
  };
}

/** Accuracy is the share of texts whose whole set of labels is right. */
export function scoreLabelSets(tally: Tally): Tally {
  const counts = new CountsByLabel();
  for (const [key, count] of cellsOf(tally, SET)) {
    const [part, label]: [keyof Counts, string] = JSON.parse(key.slice(SET.length));
    counts.of(label)[part] += count;
  }
  return { accuracy: ratio(tally.exactSets, tally.sets), ...counts.scores() };
}
