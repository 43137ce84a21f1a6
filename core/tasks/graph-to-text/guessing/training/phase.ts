/** Trains the ranker by Adagrad, to raise the log of the exponentiated reward that it expects. */
import { mixSeed } from "../../../../compute/random.ts";
import { type ModelData, storedTensor, type StoredTensors } from "../../../../formats/model.ts";
import type { Phase } from "../../../../models/phase.ts";
import { InputError } from "../../../task.ts";
import type { Example, Options } from "../../learning/options.ts";
import { reversed } from "../../learning/pairs.ts";
import { placeOf, readWeights, WEIGHT_COUNT, WEIGHT_UNIT } from "../ranker.ts";
import { type RankingExample, rankingExample, type Wording } from "./examples.ts";
import { lexiconWordings, minedWordings, statedWordings } from "./wordings.ts";

const PAGE = 100;
const EPOCHS = 3;
const RATE = 0.2;
const EPSILON = 0.1;
const DECAY = 0.01;
/** A reward of 1 makes a frame e to this power times as likely to be right as a reward of 0. */
const SHARPNESS = 8;
const LEXICON_EXAMPLES_PER_STEP = 5;

/** The weights, and after them the sum of each one's squared gradients. */
type Parameters = Float32Array;

function softmax(scores: number[]): number[] {
  const highest = Math.max(...scores);
  const powers = scores.map((score) => Math.exp(score - highest));
  const total = powers.reduce((sum, power) => sum + power);
  return powers.map((power) => power / total);
}

/** Makes one update, and returns the reward that was expected before it. */
function learn(parameters: Parameters, { candidates, rewards, isMined }: RankingExample): number {
  const places = candidates.map((each) => [...each.features, ...each.lexicalFeatures].map(placeOf));
  const scores = candidates.map(({ prior }, at) =>
    places[at].reduce((sum, place) => sum + parameters[place], prior)
  );
  const believed = softmax(scores);
  const wanted = softmax(scores.map((score, at) => score + SHARPNESS * rewards[at]));
  const gradients = new Map<number, number>();
  places.forEach((own, at) => {
    for (const place of own.slice(isMined ? candidates[at].features.length : 0)) {
      gradients.set(
        place,
        (gradients.get(place) ?? -DECAY * parameters[place]) + wanted[at] - believed[at],
      );
    }
  });
  for (const [place, gradient] of gradients) {
    parameters[WEIGHT_COUNT + place] += gradient ** 2;
    parameters[place] += RATE * gradient / Math.sqrt(EPSILON + parameters[WEIGHT_COUNT + place]);
  }
  return believed.reduce((sum, share, at) => sum + share * rewards[at], 0);
}

function wordingsOf(example: Example): Wording[] {
  return [...reversed(example).flatMap(statedWordings), ...minedWordings(example.text)];
}

const examplesOf = (wordings: Wording[]) => wordings.flatMap((each) => rankingExample(each) ?? []);

let lexiconExamples: RankingExample[] | undefined;

async function startFrom(state: ModelData, base?: ModelData): Promise<Parameters> {
  const saved = await state.tensors["guesser.training"]?.read();
  if (saved) return new Float32Array(saved.slice().buffer);
  const parameters = new Float32Array(2 * WEIGHT_COUNT);
  (await readWeights(base))?.forEach((weight, place) => parameters[place] = weight * WEIGHT_UNIT);
  return parameters;
}

function quantised(parameters: Parameters): Int8Array {
  const rounded = (weight: number) =>
    Math.max(-127, Math.min(127, Math.round(weight / WEIGHT_UNIT)));
  return Int8Array.from(parameters.subarray(0, WEIGHT_COUNT), rounded);
}

/** Adds the tensor `guesser` to its state, and leaves the rest as it is. */
export const guesserPhase: Phase<Example, Options> = {
  name: "train",
  cost: 40,
  async open(state, { train, base, seed, options }) {
    const parameters = await startFrom(state, base);
    const lexicon = lexiconExamples ??= examplesOf(lexiconWordings());
    const draws = Math.ceil((options.epochs ?? EPOCHS) * train.count);
    const steps = Math.min(Math.ceil(draws / PAGE), options.max_steps ?? Infinity);
    let done = false;
    return {
      async step(step) {
        const drawn = await train.sample(step * PAGE, Math.min(PAGE, draws - step * PAGE));
        const examples = examplesOf(drawn.flatMap(wordingsOf));
        if (step === 0 && examples.length === 0) {
          throw new InputError(
            `none of ${drawn.length} texts shows how to word a predicate; ` +
              "the guesser learns from short sentences that name a triple's subject and object",
          );
        }
        for (let count = 0; count < LEXICON_EXAMPLES_PER_STEP; count++) {
          const draw = mixSeed(seed, step * LEXICON_EXAMPLES_PER_STEP + count) >>> 0;
          examples.push(lexicon[draw % lexicon.length]);
        }
        const reward = examples.reduce((sum, example) => sum + learn(parameters, example), 0);
        done = step + 1 >= steps;
        const metrics = done || step % 50 === 0
          ? { guesser_reward: reward / examples.length }
          : undefined;
        return { done, progress: (step + 1) / steps, examples: drawn.length, metrics };
      },
      save() {
        const { "guesser.training": _, ...others } = state.tensors;
        const own: StoredTensors = done
          ? { guesser: storedTensor("I8", [WEIGHT_COUNT], quantised(parameters)) }
          : { "guesser.training": storedTensor("F32", [2, WEIGHT_COUNT], parameters.slice()) };
        return Promise.resolve({ config: state.config, tensors: { ...others, ...own } });
      },
      close() {},
    };
  },
};
