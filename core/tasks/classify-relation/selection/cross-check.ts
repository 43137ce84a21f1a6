/**
 * Cross-checking. A classifier is confident of whatever it was trained on, right or wrong,
 * so each instance is scored by one that saw no sentence about its two things.
 */
import type { ModelData } from "../../../formats/model.ts";
import type { RelationsExample } from "../../../formats/relations/example.ts";
import { isTrainable } from "../../../models/fit/fit.ts";
import { singleStep } from "../../../models/fit/single-step.ts";
import { steppedPhase } from "../../../models/fit/stepped.ts";
import type { Phase } from "../../../models/phase.ts";
import { splitTensors, tensorsWhere, withPrefix, withTensors } from "../../../models/tensors.ts";
import type { Options } from "../options.ts";
import { trainPhase } from "../train-phase.ts";
import {
  type Entry,
  openBags,
  readScores,
  SCORES,
  SELECTION,
  thingsKey,
  withScores,
} from "./bags.ts";

type Part = Phase<RelationsExample, Options>;

const FOLDS = 2;
const FIRST_WEIGHTS = `${SELECTION}first/`;
/**
 * Support is confidence over its mean for the label, so that a rare label is not judged harshly.
 * More is asked of a pair that looks unrelated. Asking more of every pair drops the hard right ones.
 */
const leastSupport = (unrelated: number) => Math.max(0.05, 0.6 * unrelated);
/** Reject a label whose score is under this share of the best rival's for the same two spans. */
const RIVAL_SHARE = 0.9;

const foldOf = (things: number) => Math.floor(things / 2) % FOLDS;

/** Over 1 where an instance's support is enough. None if the folds were not scored. */
export async function crossCheckedOdds(state: ModelData, entries: Entry[]): Promise<number[]> {
  if (!(SCORES in state.tensors)) return [];
  const confidences = await readScores(state, entries.length);
  const unrelated = confidences.subarray(entries.length);
  const sums = new Map<number, { total: number; count: number }>();
  entries.forEach(({ label }, row) => {
    const { total, count } = sums.get(label) ?? { total: 0, count: 0 };
    sums.set(label, { total: total + confidences[row], count: count + 1 });
  });
  const meanOf = (label: number) => sums.get(label)!.total / sums.get(label)!.count || 1;
  // Between rivals, dividing by the whole mean would favour a rare label too much.
  const claims = entries.map(({ label }, row) => confidences[row] / Math.sqrt(meanOf(label)));
  const best = new Map<number, number>();
  entries.forEach(({ mentions }, row) =>
    best.set(mentions, Math.max(best.get(mentions) ?? 0, claims[row]))
  );
  return entries.map(({ mentions, label }, row) => {
    const support = confidences[row] / meanOf(label);
    const againstRivals = claims[row] < best.get(mentions)!
      ? claims[row] / best.get(mentions)! / RIVAL_SHARE
      : Infinity;
    return Math.min(support / leastSupport(unrelated[row]), againstRivals);
  });
}

/** Scores a fold, and puts the classifier back as it was before it was trained on the others. */
function scorePhase(fold: number): Part {
  return steppedPhase("score", 1, async (state, context) => {
    const bags = await openBags(state, context, ({ things }) => foldOf(things) === fold);
    // Each entry's confidence, and then each one's probability of no_relation.
    const scores = await readScores(state, 2 * bags.entries.length);
    return {
      steps: bags.steps,
      async step(step) {
        for (const { row, confidence, unrelated } of (await bags.judge(step)).flat()) {
          [scores[row], scores[bags.entries.length + row]] = [confidence, unrelated];
        }
      },
      save(done) {
        const first = done ? splitTensors(state.tensors, FIRST_WEIGHTS)[0] : {};
        return withScores(withTensors(state, first), scores);
      },
      close: bags.close,
    };
  });
}

const keepFirstWeights = (state: ModelData) =>
  withTensors(state, withPrefix(tensorsWhere(state, isTrainable), FIRST_WEIGHTS));

export const crossCheckPhases: Part[] = [
  singleStep("start", keepFirstWeights),
  ...Array.from({ length: FOLDS }, (_, fold) => [
    trainPhase({
      name: "train",
      cost: 4,
      length: 0.6,
      filter: () => Promise.resolve((instance) => foldOf(thingsKey(instance)) !== fold),
    }),
    scorePhase(fold),
  ]).flat(),
];
