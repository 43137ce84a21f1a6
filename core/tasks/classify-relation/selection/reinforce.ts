/**
 * The paper's schedule: pre-train the classifier, pre-train the policy, then train both by turns.
 * Within an episode the target networks decide and reward, and stand still; the trained ones
 * replace them whole at its end.
 */
import { mixSeed, randomStream } from "../../../compute/random.ts";
import { jsonTensor, readJsonTensor } from "../../../formats/json-tensor.ts";
import type { RelationsExample } from "../../../formats/relations/example.ts";
import { steppedPhase } from "../../../models/fit/stepped.ts";
import type { Phase } from "../../../models/phase.ts";
import { configOf } from "../../../models/stored.ts";
import { withTensors } from "../../../models/tensors.ts";
import type { ClassifierConfig } from "../network.ts";
import type { Options } from "../options.ts";
import { trainPhase } from "../train-phase.ts";
import { type Judged, listPhase, openBags, readScores, SELECTION, withScores } from "./bags.ts";
import {
  type Act,
  epsilonAt,
  epsilonGreedy,
  greedy,
  meanConfidence,
  play,
  reinforce,
  rewardOf,
} from "./policy.ts";
import { SELECTED, selected, verdictsTensor } from "./verdicts.ts";

const STATE = `${SELECTION}policy`;
const POLICY_PRETRAINING_EPISODES = 2;
const POLICY_RATE = 0.1;
/** The policy starts by selecting nearly everything. */
const FIRST_BIAS = 1;

/** Support is confidence over its label's mean. More than this earns no more. */
const MOST_SUPPORT = 1.3;
/** Beside a sentence vector of length 1. */
const SUPPORT_SCALE = 6;

interface Episode {
  number: number;
  act(random: () => number): Act;
}

/** Sums of each label's confidences and their counts, then of what is earned. */
interface Sums {
  confidences: number[];
  counts: number[];
  earned: number;
  rewards: number;
  bags: number;
}

interface Learner {
  target?: number[];
  trained?: number[];
  sums: Sums;
  /** Of the episode before. The first has only its own so far. */
  last?: Sums;
}

const sumsFor = (labels: number): Sums => ({
  ...{ confidences: Array(labels).fill(0), counts: Array(labels).fill(0) },
  ...{ earned: 0, rewards: 0, bags: 0 },
});
const total = (values: number[]) => values.reduce((a, b) => a + b, 0);

/**
 * The paper's policy sees the sentence alone, and so gives rival labels one verdict. This one also
 * sees the label's support, without which the hard relations would be dropped whole.
 */
function candidateOf(judged: Judged, mean: number) {
  const support = Math.min(1, judged.confidence / mean / MOST_SUPPORT);
  const length = Math.hypot(...judged.vector) || 1;
  const direction = judged.vector.map((value) => value / length);
  const vector = Float32Array.of(...direction, SUPPORT_SCALE * (support - 0.5));
  return { row: judged.row, vector, confidence: support };
}

function episodePhase({ number, act }: Episode): Phase<RelationsExample, Options> {
  return steppedPhase("select", 1, async (state, context) => {
    const bags = await openBags(state, context);
    const scores = await readScores(state, bags.entries.length);
    const { length: labels } = configOf<ClassifierConfig>(state).labels;
    const learner: Learner = STATE in state.tensors
      ? await readJsonTensor(state, STATE)
      : { sums: sumsFor(labels) };
    let { verdicts } = state.tensors;
    const steps = Math.min(bags.steps, context.options.max_steps ?? Infinity);

    function learnFrom(judged: Judged[], random: () => number): void {
      const { sums, last = sums } = learner;
      const { label } = bags.entries[judged[0].row];
      sums.confidences[label] += total(judged.map(({ confidence }) => confidence));
      sums.counts[label] += judged.length;
      const mean = last.confidences[label] / last.counts[label] || 1;
      const bag = judged.map((each) => candidateOf(each, mean));
      const ofAll = meanConfidence(bag);
      sums.earned += ofAll * bag.length;

      learner.target ??= [...Array(2 * bag[0].vector.length).fill(0), FIRST_BIAS];
      learner.trained ??= [...learner.target];
      const moves = play(learner.target, bag, act(random));
      const reward = rewardOf(moves, last.earned / total(last.counts));
      // Less what selecting everything earns: the same gradient, with far less variance.
      reinforce(learner.trained, moves, reward - ofAll, POLICY_RATE);
      for (const { instance, probability, chosen } of moves) {
        scores[instance.row] = chosen === greedy(probability) ? probability : Number(chosen);
      }
      sums.rewards += reward;
      sums.bags++;
    }

    return {
      steps,
      async step(step) {
        const random = randomStream(mixSeed(context.seed, number, step));
        for (const bag of await bags.judge(step)) learnFrom(bag, random);
        if (step + 1 < steps) return;

        const { sums: last, trained } = learner;
        Object.assign(learner, { last, sums: sumsFor(labels), target: trained?.slice() });
        verdicts = verdictsTensor(bags.entries.map(({ key }, row) => [key, scores[row]]));
        const selected = scores.filter((score) => score >= SELECTED).length;
        return { metrics: { reward: last.rewards / (last.bags || 1), selected } };
      },
      save: () =>
        withTensors(withScores(state, scores), {
          [STATE]: jsonTensor(learner),
          ...verdicts && { verdicts },
        }),
      close: bags.close,
    };
  });
}

export function reinforcePhases(
  { episodes, exploration }: Options,
): Phase<RelationsExample, Options>[] {
  const times = <Item>(count: number, make: (index: number) => Item) =>
    Array.from({ length: count }, (_, index) => make(index));
  const sampling = (random: () => number): Act => (probability) => random() < probability;
  return [
    listPhase,
    trainPhase({ name: "pre-train", cost: 8, length: 0.5 }),
    ...times(
      POLICY_PRETRAINING_EPISODES,
      (index) => episodePhase({ number: -1 - index, act: sampling }),
    ),
    ...times(episodes, (number) => [
      episodePhase({
        number,
        act: (random) => epsilonGreedy(epsilonAt(number, exploration), random),
      }),
      trainPhase({
        name: "train",
        cost: 2,
        length: 1 / 8,
        rate: 0.4,
        round: number + 4,
        filter: selected,
      }),
    ]).flat(),
    // The verdicts that users see are the final policy's, with no exploring.
    episodePhase({ number: episodes, act: () => greedy }),
  ];
}
