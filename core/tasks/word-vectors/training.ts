import { z } from "zod";
import { mixSeed, normalValues, randomStream } from "../../compute/random.ts";
import { jsonTensor, readJsonTensor } from "../../formats/json-tensor.ts";
import { type ModelData, storedTensor } from "../../formats/model.ts";
import { foldWord } from "../../models/backbones/word-features.ts";
import type { Table, VectorsConfig } from "../../models/backbones/word-vectors.ts";
import { countingPhase, ranked, readCounts } from "../../models/fit/counting-phase.ts";
import { fit } from "../../models/fit/fit.ts";
import { learningOptions } from "../../models/fit/options.ts";
import { steppedPhase } from "../../models/fit/stepped.ts";
import type { PhaseContext } from "../../models/phase.ts";
import { configOf } from "../../models/stored.ts";
import { withTensors } from "../../models/tensors.ts";
import { readWeight } from "../../nn/weights.ts";
import { words } from "../../text/words.ts";
import { type Evaluation, InputError, type Training } from "../task.ts";
import type { Input, Output } from "./index.ts";
import { SkipGram } from "./skip-gram.ts";

type Example = { text: string };

const DEFAULTS = { epochs: 5, batch_size: 1, learning_rate: 0.05 };
const WORDS_PER_STEP = 30_000;
/** A small corpus is read again until it has given about this many words. */
const MIN_WORDS = 200_000;

const optionsSchema = learningOptions(DEFAULTS).pick({
  max_steps: true,
  epochs: true,
  learning_rate: true,
})
  .extend({
    width: z.int().min(4).max(512).default(64),
    window: z.int().min(1).max(20).default(3),
    negatives: z.int().min(1).max(20).default(5),
    min_count: z.int().min(1).default(3),
    vocabulary: z.int().min(10).max(200_000).default(50_000),
  });
type Options = z.infer<typeof optionsSchema>;
type Context = PhaseContext<Example, Options>;

const wordsOf = (text: string) => words(text).map((word) => foldWord(word.text));

/** A base's words keep their vectors. */
async function fromScratch(
  config: VectorsConfig,
  state: ModelData,
  { base, options, seed }: Context,
) {
  const counts = await readCounts(state);
  const frequent = ranked(counts, "").filter(([, count]) => count >= options.min_count)
    .slice(0, options.vocabulary).map(([word]) => word);
  if (frequent.length < 2) {
    throw new InputError(`Under two words occur min_count (${options.min_count}) times; add text.`);
  }
  const all = [
    ...new Set([...base ? await readJsonTensor<string[]>(base, "words") : [], ...frequent]),
  ];
  const shape = [all.length, base?.tensors.vectors.shape[1] ?? options.width];
  const vectors = normalValues(shape[0] * shape[1], 0.5 / shape[1], seed);
  if (base) vectors.set(await readWeight(base.tensors, "vectors"));
  return {
    config,
    tensors: {
      words: jsonTensor(all),
      counts: jsonTensor(all.map((word) => counts.get(word) ?? 0)),
      vectors: storedTensor("F32", shape, vectors),
      contexts: storedTensor("F32", shape, new Float32Array(vectors.length)),
    },
  };
}

const skipGramPhase = steppedPhase(
  "skip-gram",
  30,
  async (state, { options, seed, train }: Context) => {
    const rows = new Map(
      (await readJsonTensor<string[]>(state, "words")).map((word, i) => [word, i]),
    );
    const counts = await readJsonTensor<number[]>(state, "counts");
    const { shape } = state.tensors.vectors;
    const [vectors, contexts] = await Promise.all(
      ["vectors", "contexts"].map(async (name) => (await readWeight(state.tensors, name)).slice()),
    );
    const model = new SkipGram(vectors, contexts, counts, { ...options, width: shape[1] });
    const total = counts.reduce((a, b) => a + b);
    const epochs = options.epochs ?? Math.max(DEFAULTS.epochs, MIN_WORDS / total);
    const size = Math.min(2_000, Math.ceil(WORDS_PER_STEP * train.count / total));
    const steps = Math.min(Math.ceil(epochs * train.count / size), options.max_steps ?? Infinity);
    return {
      steps,
      async step(step) {
        const examples = await train.sample(step * size, size);
        const rate = (options.learning_rate ?? DEFAULTS.learning_rate) * (1 - step / steps);
        const random = randomStream(mixSeed(seed, step));
        let [sum, count] = [0, 0];
        for (const { text } of examples) {
          const known = wordsOf(text).map((word) => rows.get(word) ?? -1).filter((row) => row >= 0);
          const { loss, pairs } = model.learn(known, rate, random);
          [sum, count] = [sum + loss, count + pairs];
        }
        if (!Number.isFinite(sum)) {
          throw new RangeError("training diverged; try a lower learning rate");
        }
        return { examples: examples.length, metrics: { loss: sum / (count || 1) } };
      },
      save: () =>
        withTensors(state, {
          vectors: storedTensor("F32", shape, vectors.slice()),
          contexts: storedTensor("F32", shape, contexts.slice()),
        }),
    };
  },
);

/** How often a word is nearer to the word two places on than to one drawn from the vocabulary. */
const evaluation: Evaluation<Example, Input, Output> = {
  headline: "context_accuracy",
  inputsPerStep: 50,
  tally(predictor, examples, marks) {
    const { rowOf, cosine, size } = predictor as typeof predictor & Table;
    const tally = { pairs: 0, nearer: 0 };
    for (const { text } of examples) {
      const [rows, before] = [wordsOf(text).map(rowOf), tally.nearer];
      rows.slice(2).forEach((row, at) => {
        const near = rows[at];
        tally.pairs++;
        if (row === undefined || near === undefined) return;
        tally.nearer += Number(cosine(row, near) > cosine(row, mixSeed(row, near, at) % size));
      });
      if (rows.length > 2) marks?.push({ score: (tally.nearer - before) / (rows.length - 2) });
    }
    return Promise.resolve(tally);
  },
  score: ({ pairs, nearer }) => ({ context_accuracy: pairs ? nearer / pairs : 0 }),
};

export const training: Training<Example, Input, Output, Options> = {
  corpusKinds: ["text", "relations", "graph-to-text", "labelled-text"],
  options: optionsSchema,
  evaluation,
  ...fit<Example, Options, VectorsConfig>({
    task: "word-vectors",
    survey: [
      countingPhase(
        "count",
        "",
        () => ({ text }, count) => wordsOf(text).forEach((word) => count(word)),
      ),
    ],
    configure: (_, { base }) => base ? configOf(base) : { format: 1 },
    fromScratch,
    train: [skipGramPhase],
    pack: ({ config, tensors: { words, vectors } }) => ({ config, tensors: { words, vectors } }),
  }),
};
