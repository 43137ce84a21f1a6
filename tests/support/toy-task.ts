/**
 * A task that trains in milliseconds, for tests of all that surrounds a task. It learns which of
 * four colours a predicate goes with, by softmax regression with seeded noise in place of dropout.
 */
import { z } from "zod";
import { mixSeed, randomStream } from "../../core/compute/random.ts";
import type { ExampleOf } from "../../core/formats/examples.ts";
import { type ModelData, storedTensor } from "../../core/formats/model.ts";
import { singleStep } from "../../core/models/fit/single-step.ts";
import type { Maker } from "../../core/tasks/maker.ts";
import type { Phase } from "../../core/models/phase.ts";
import { InputError, type Predictor, type Task, type Training } from "../../core/tasks/task.ts";

type Example = ExampleOf<"graph-to-text">;
type Input = { predicate: string };
type Output = { text: string };

const COLOURS = ["red", "green", "blue", "grey"];
const PREDICATES = 16;
const BATCH = 8;
const ROUND = 10;

/** Example `n` is always the same. `shift` gives every predicate a wrong colour. */
export function toyExamples(start: number, end: number, shift = 0): Example[] {
  return Array.from({ length: end - start }, (_, index) => {
    const predicate = mixSeed(start + index) % PREDICATES;
    const triple = { subject: `thing ${start + index}`, predicate: `p${predicate}`, object: "it" };
    return { triples: [triple], text: COLOURS[(predicate + shift) % COLOURS.length] };
  });
}

const options = z.strictObject({
  max_steps: z.int().min(1).default(40),
  step_ms: z.number().default(0),
  /** Bytes of state that change at every save, as an optimiser's do. */
  ballast: z.int().default(0),
  trouble: z.enum(["nan", "throw"]).optional(),
});
type Options = z.infer<typeof options>;

function busyFor(ms: number) {
  for (const end = performance.now() + ms; performance.now() < end;);
}

const weightsOf = async ({ tensors }: ModelData) =>
  new Float32Array((await tensors.weights.read()).slice().buffer);
const stateOf = (weights: Float32Array): ModelData => (
  { config: {}, tensors: { weights: storedTensor("F32", [weights.length], weights.slice()) } }
);
const rowOf = (weights: Float32Array, predicate: string) =>
  weights.subarray(Number(predicate.slice(1)) * COLOURS.length).subarray(0, COLOURS.length);

const start = singleStep<Example, Options>(
  "start",
  (_, { base }) => Promise.resolve(base ?? stateOf(new Float32Array(PREDICATES * COLOURS.length))),
);

const learn: Phase<Example, Options> = {
  name: "learn",
  cost: 1,
  async open(state, { options, seed, train, worker }) {
    const weights = await weightsOf(state);
    let done = false;
    return {
      async step(step) {
        if (step === 3 && options.trouble === "throw") throw new Error("the toy broke");
        if (step === 3 && options.trouble === "nan") weights.fill(NaN);
        busyFor(options.step_ms);
        const draw = step * worker.count + worker.index;
        const examples = await train.sample(draw * BATCH, BATCH);
        const noise = randomStream(mixSeed(seed, draw));
        let loss = 0;
        for (const { triples: [{ predicate }], text } of examples) {
          const row = rowOf(weights, predicate);
          const total = row.reduce((sum, value) => sum + Math.exp(value), 0);
          loss += Math.log(total) - row[COLOURS.indexOf(text)];
          row.forEach((value, colour) => {
            row[colour] -= (Math.exp(value) / total - +(COLOURS[colour] === text)) * noise();
          });
        }
        done = step + 1 >= options.max_steps;
        const roundOver = worker.count > 1 && (step + 1) % ROUND === 0;
        const progress = (step + 1) / options.max_steps;
        return { done, roundOver, progress, examples: examples.length, metrics: { loss } };
      },
      save() {
        const state = stateOf(weights);
        if (options.ballast && !done) {
          const ballast = new Float32Array(options.ballast / 4).map(Math.random);
          state.tensors.ballast = storedTensor("F32", [ballast.length], ballast);
        }
        return Promise.resolve(state);
      },
      close() {},
    };
  },
  async merge(states) {
    const all = await Promise.all(states.map(weightsOf));
    return stateOf(
      all[0].map((_, at) => all.reduce((sum, each) => sum + each[at], 0) / all.length),
    );
  },
};

const training: Training<Example, Input, Output, Options> = {
  corpusKinds: ["graph-to-text"],
  options,
  phases: [start, learn],
  evaluation: {
    async tally(predictor, examples, marks) {
      const outputs = await predictor.predict(examples.map(({ triples }) => triples[0]));
      examples.forEach(({ triples: [{ predicate }], text }, index) => {
        const score = Number(text === outputs[index].text);
        marks?.push({ score, topics: [predicate], agreement: (4 * score - 1) / 3 });
      });
      const right = examples.filter(({ text }, index) => text === outputs[index].text).length;
      return { right, all: examples.length };
    },
    score: ({ right, all }) => ({ accuracy: right / all }),
    headline: "accuracy",
  },
};

function predictorOf(colourOf: (predicate: string) => string): Predictor<Input, Output> {
  let closed = false;
  const predict = ({ predicate }: Input) => {
    if (closed) throw new Error("the predictor is closed");
    if (predicate === "slow") busyFor(5);
    else if (!/^p\d+$/.test(predicate)) throw new InputError(`predicate: ${predicate} is unknown`);
    return { text: colourOf(predicate) };
  };
  return {
    predict: (inputs) => Promise.try(() => inputs.map(predict)),
    async *stream(input) {
      const output = predict(input);
      yield* output.text;
      return output;
    },
    close: () => void (closed = true),
  };
}

export const toy: Task<Input, Output> = {
  name: "toy",
  summary: "Name a predicate's colour",
  input: z.strictObject({ predicate: z.string() }),
  output: z.object({ text: z.string() }),
  sample: { predicate: "p1" },
  defaultModel: () => "always-red",
  builtIn: { "always-red": predictorOf(() => "red") },
  renderers: { "text/plain": ({ text }, { predicate }) => `${predicate} is ${text}` },
  async load(model) {
    const weights = await weightsOf(model);
    return predictorOf((predicate) => {
      const row = rowOf(weights, predicate);
      return COLOURS[row.indexOf(Math.max(...row))];
    });
  },
  training: () => Promise.resolve(training as Training<unknown, Input, Output, unknown>),
};

/** Emits each example with its subject renamed. */
export const copy: Maker<{ suffix: string }> = {
  summary: "Copy a corpus",
  kindOf: () => "graph-to-text",
  synthetic: false,
  options: z.strictObject({ suffix: z.string().default("'") }),
  phases: [{
    name: "copy",
    cost: 1,
    open: (state, { source, options }) =>
      Promise.resolve({
        async step(step) {
          const examples = source("graph-to-text");
          const emit = (await examples.read(100 * step, 100)).map(({ triples: [triple], text }) => (
            { triples: [{ ...triple, subject: triple.subject + options.suffix }], text }
          ));
          const progress = Math.min(1, 100 * (step + 1) / examples.count);
          return { done: progress === 1, progress, emit };
        },
        save: () => Promise.resolve(state),
        close() {},
      }),
  }],
};
