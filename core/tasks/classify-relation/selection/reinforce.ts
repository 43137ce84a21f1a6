/**
 * The paper's schedule: pre-train the classifier, pre-train the policy, then train both by turns.
 * Within an episode the target networks decide and reward, and stand still; the trained ones
 * replace them whole at its end.
 */
import { mixSeed, randomStream } from "../../../compute/random.ts";
import type { RelationsExample } from "../../../formats/relations/example.ts";
import { steppedPhase } from "../../../models/fit/stepped.ts";
import type { Phase } from "../../../models/phase.ts";
import type { Options } from "../options.ts";
import { trainPhase } from "../train-phase.ts";
import { listPhase, openBags, readScores, SELECTION, withScores } from "./bags.ts";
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
import { float64Tensor, readFloat64, SELECTED, selected, verdictsTensor } from "./verdicts.ts";

const [TARGET, TRAINED] = [`${SELECTION}target`, `${SELECTION}trained`];
/** Sums over the episode so far, and the classifier's mean confidence in the one before. */
const SUMS = `${SELECTION}sums`;
const POLICY_PRETRAINING_EPISODES = 2;
/** Over the squared length of a state, since that differs widely between networks. */
const POLICY_RATE = 1;
/** The policy starts by selecting nearly everything. */
const FIRST_BIAS = 1;

interface Episode {
  number: number;
  act(random: () => number): Act;
}

function episodePhase({ number, act }: Episode): Phase<RelationsExample, Options> {
  return steppedPhase("select", 1, async (state, context) => {
    const bags = await openBags(state, context);
    const scores = await readScores(state, bags.entries.length);
    let [target, trained, sums] = await Promise.all(
      [TARGET, TRAINED, SUMS].map((name) =>
        state.tensors[name] && readFloat64(state.tensors[name])
      ),
    );
    let [usual, confidence, seen, rewards, played] = sums ?? [0, 0, 0, 0, 0];
    let { verdicts } = state.tensors;
    const steps = Math.min(bags.steps, context.options.max_steps ?? Infinity);
    return {
      steps,
      async step(step) {
        const random = randomStream(mixSeed(context.seed, number, step));
        for (const bag of await bags.judge(step)) {
          target ??= new Float64Array(2 * bag[0].vector.length + 1).with(-1, FIRST_BIAS);
          trained ??= target.slice();
          const moves = play(target, bag, act(random));
          const ofAll = meanConfidence(bag);
          [confidence, seen] = [confidence + ofAll * bag.length, seen + bag.length];
          // The first episode has only its own mean so far.
          const reward = rewardOf(moves, usual || confidence / seen);
          const rate = POLICY_RATE /
            moves[0].state.reduce((sum, value) => sum + value * value, 0);
          // Less what selecting everything earns: the same gradient, with far less variance.
          reinforce(trained, moves, reward - ofAll, rate);
          for (const { instance, probability, chosen } of moves) {
            scores[instance.row] = chosen === greedy(probability) ? probability : Number(chosen);
          }
          [rewards, played] = [rewards + reward, played + 1];
        }
        if (step + 1 < steps) return;

        const metrics = {
          reward: rewards / (played || 1),
          selected: scores.filter((score) => score >= SELECTED).length,
        };
        [usual, confidence, seen, rewards, played] = [confidence / (seen || 1), 0, 0, 0, 0];
        target = trained?.slice();
        verdicts = verdictsTensor(bags.entries.map(({ key }, row) => [key, scores[row]]));
        return { metrics };
      },
      save() {
        sums = Float64Array.of(usual, confidence, seen, rewards, played);
        const { config, tensors } = withScores(state, scores);
        for (
          const [name, values] of [[TARGET, target], [TRAINED, trained], [SUMS, sums]] as const
        ) {
          if (values) tensors[name] = float64Tensor(values.slice());
        }
        return { config, tensors: { ...tensors, ...verdicts && { verdicts } } };
      },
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
