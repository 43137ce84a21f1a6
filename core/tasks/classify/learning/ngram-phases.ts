/**
 * Training the n-gram table, after Wang and Manning's NBSVM: naive Bayes's log-count ratios give each
 * weight its first value and its rate, and logistic regression takes it from there.
 */
import type { ModelData } from "../../../formats/model.ts";
import { readWeight } from "../../../nn/weights.ts";
import type { Phase } from "../../../models/phase.ts";
import { configOf, type Example, labelNumbers, softmax } from "../model.ts";
import { NGRAMS, NgramTable, storedTable } from "../ngrams.ts";
import { type CnnOptions, type Context, continued, updatesFor } from "./options.ts";

const [COUNTS, RATES] = ["ngram-counts", "ngram-rates"];
const MAX_WEIGHTS = 2 ** 22;
const MIN_BUCKETS = 2 ** 12;
const SMOOTHING = 2;
/** The share of its log-count ratio that a weight starts with. */
const PRIOR = 0.1;
const LEARNING_RATE = 12;
const [EPOCHS, MIN_DRAWS] = [2, 5_000];
/** Characters times labels that one step takes. */
const STEP_SIZE = 200_000;

/** One or two buckets for each character of the corpus, as far as there is room. */
function bucketsFor(state: ModelData, { base, train }: Context): number {
  const { labels, meanLength } = configOf(state);
  const wanted = Math.min(2 * meanLength * train.count, MAX_WEIGHTS / labels.length);
  const shape = base?.tensors[NGRAMS]?.shape;
  const inherited = shape ? shape[0] * shape[1] / configOf(base!).labels.length : 0;
  return Math.max(MIN_BUCKETS, inherited, 2 ** Math.floor(Math.log2(wanted)));
}

/** A stepper over `draws` draws, which are given to `learn` with how far along each is. */
function passOver(
  state: ModelData,
  { train, options }: Context,
  draws: number,
  learn: (example: Example, label: number, progress: number) => void,
) {
  const { labels, meanLength } = configOf(state);
  const numberOf = labelNumbers(labels);
  const page = Math.ceil(STEP_SIZE / meanLength / labels.length);
  const total = Math.min(draws, page * (options.max_steps ?? Infinity));
  return async (step: number) => {
    const start = step * page;
    const examples = await train.sample(start, Math.min(page, total - start));
    examples.forEach((example, index) => {
      const label = numberOf(example.label);
      if (label >= 0) learn(example, label, (start + index) / total);
    });
    const progress = Math.min(1, (start + page) / total);
    return { done: progress === 1, progress, examples: examples.length };
  };
}

const drawsFor = (epochs: number, context: Context) =>
  updatesFor(epochs, context) * context.options.batch_size;

const countPhase: Phase<Example, CnnOptions> = {
  name: "count-ngrams",
  cost: 2,
  async open(state, context) {
    const { length } = configOf(state).labels;
    const counts = state.tensors[COUNTS]
      ? (await readWeight(state.tensors, COUNTS)).slice()
      : new Float32Array(bucketsFor(state, context) * length);
    const table = new NgramTable(counts, length);
    return {
      step: passOver(state, context, drawsFor(1, context), ({ text }, label) => {
        for (const feature of table.features(text)) counts[feature + label]++;
      }),
      save: () =>
        Promise.resolve({
          config: state.config,
          tensors: { ...state.tensors, [COUNTS]: storedTable(counts.slice()) },
        }),
      close() {},
    };
  },
};

/** Each weight's log-count ratio, of its label against the others, and its rate. */
function ratiosAndRates(counts: Float32Array, labels: number) {
  const totals = new Float64Array(labels).fill(1);
  for (let cell = 0; cell < counts.length; cell++) totals[cell % labels] += counts[cell];
  const all = totals.reduce((a, b) => a + b);
  const [ratios, rates] = [new Float32Array(counts.length), new Float32Array(counts.length)];
  for (let start = 0; start < counts.length; start += labels) {
    let seen = 0;
    for (let label = 0; label < labels; label++) seen += counts[start + label];
    for (let label = 0; seen > 0 && label < labels; label++) {
      const [own, share] = [counts[start + label], totals[label] / all];
      const ratio = Math.log((own / share + SMOOTHING) / ((seen - own) / (1 - share) + SMOOTHING));
      ratios[start + label] = ratio;
      // As in AdaGrad, a common feature takes smaller steps.
      rates[start + label] = (Math.abs(ratio) + 0.1) / Math.sqrt(seen + 1);
    }
  }
  return { ratios, rates };
}

/** The base's table, with zeros for new labels. In a larger table, each bucket is there again. */
async function inheritedWeights(base: ModelData, buckets: number, labels: number) {
  const old = new NgramTable(await readWeight(base.tensors, NGRAMS), configOf(base).labels.length);
  const weights = new Float32Array(buckets * labels);
  for (let bucket = 0; bucket < buckets; bucket++) {
    for (let label = 0; label < old.labels; label++) {
      weights[bucket * labels + label] = old.weights[bucket % old.buckets * old.labels + label];
    }
  }
  return weights;
}

async function start(state: ModelData, { base }: Context): Promise<ModelData> {
  const { length } = configOf(state).labels;
  const { [COUNTS]: _, ...others } = state.tensors;
  const { ratios, rates } = ratiosAndRates(await readWeight(state.tensors, COUNTS), length);
  const weights = continued(base) && base!.tensors[NGRAMS]
    ? await inheritedWeights(base!, ratios.length / length, length)
    : ratios.map((ratio) => PRIOR * ratio);
  const tensors = { ...others, [NGRAMS]: storedTable(weights), [RATES]: storedTable(rates) };
  return { config: state.config, tensors };
}

const fitPhase: Phase<Example, CnnOptions> = {
  name: "fit-ngrams",
  cost: 4,
  async open(saved, context) {
    const state = saved.tensors[COUNTS] ? await start(saved, context) : saved;
    const weights = (await readWeight(state.tensors, NGRAMS)).slice();
    const rates = await readWeight(state.tensors, RATES);
    const table = new NgramTable(weights, configOf(state).labels.length);
    const draws = Math.max(MIN_DRAWS, drawsFor(EPOCHS, context));
    const step = passOver(state, context, draws, ({ text }, label, progress) => {
      const features = table.features(text);
      const size = (1 - progress) * LEARNING_RATE / Math.sqrt(features.length);
      softmax(table.logits(features)).forEach((probability, other) => {
        const change = size * (Number(other === label) - probability);
        for (let i = 0; i < features.length; i++) {
          weights[features[i] + other] += change * rates[features[i] + other];
        }
      });
    });
    return {
      step,
      save: () =>
        Promise.resolve({
          config: state.config,
          tensors: { ...state.tensors, [NGRAMS]: storedTable(weights.slice()) },
        }),
      close() {},
    };
  },
};

export const ngramPhases = [countPhase, fitPhase];
export const isNgramScaffolding = (name: string): boolean => name === RATES;
