/**
 * Training the n-gram table, after Wang and Manning's NBSVM: naive Bayes's log-count ratios give each
 * weight its first value and its rate, and logistic regression takes it from there.
 */
import type { ModelData } from "../../formats/model.ts";
import { type LabelledConfig, targeter } from "../../models/classifier/model.ts";
import { type Context, drawsFor } from "../../models/classifier/options.ts";
import { updatesIn } from "../../models/fit/budget.ts";
import { knowsMore } from "../../models/fit/replay.ts";
import { steppedPhase } from "../../models/fit/stepped.ts";
import { sigmoid, softmax } from "../../models/labels.ts";
import { configOf, continued } from "../../models/stored.ts";
import { withTensors } from "../../models/tensors.ts";
import { readWeight } from "../../nn/weights.ts";
import { NGRAMS, NgramTable, storedTable } from "./ngrams.ts";

const COUNTS = "ngram-counts";
export const RATES = "ngram-rates";
const MAX_WEIGHTS = 2 ** 22;
const MIN_BUCKETS = 2 ** 12;
const SMOOTHING = 2;
/** The share of its log-count ratio that a weight starts with. */
const PRIOR = 0.1;
const LEARNING_RATE = 12;
const [EPOCHS, MIN_DRAWS] = [2, 5_000];
/** Examples. With more, a job that continues a model would cost as much as a new one. */
const MAX_REFITTED = 20_000;
/** Characters times labels that one step takes. */
const STEP_SIZE = 200_000;

/** One or two buckets for each character of the corpus, as far as there is room. */
function bucketsFor(state: ModelData, { base, train }: Context): number {
  const { labels, meanLength } = configOf<LabelledConfig>(state);
  const wanted = Math.min(2 * meanLength * train.count, MAX_WEIGHTS / labels.length);
  const shape = base?.tensors[NGRAMS]?.shape;
  const inherited = shape ? shape[0] * shape[1] / configOf<LabelledConfig>(base!).labels.length : 0;
  return Math.max(MIN_BUCKETS, inherited, 2 ** Math.floor(Math.log2(wanted)));
}

/** The steps of `draws` draws, which are given to `learn` with how far along each is. */
function passOver(
  state: ModelData,
  { train, options }: Context,
  draws: number,
  learn: (text: string, labels: number[], progress: number) => void,
) {
  const { labels, meanLength } = configOf<LabelledConfig>(state);
  const numbersOf = targeter(labels);
  const page = Math.ceil(STEP_SIZE / meanLength / labels.length);
  const total = Math.min(draws, page * (options.max_steps ?? Infinity));
  async function step(step: number) {
    const start = step * page;
    const examples = await train.sample(start, Math.min(page, total - start));
    examples.forEach((example, index) => {
      const numbers = numbersOf(example);
      if (numbers) learn(example.text, numbers, (start + index) / total);
    });
    return { examples: examples.length };
  }
  return { steps: total / page, step };
}

/** A table fitted afresh is fairer to the old labels than one that has learned them by heart. */
const refits = (context: Context) =>
  continued(context.base) && !knowsMore(context) && context.train.count <= MAX_REFITTED;

function drawsIn(epochs: number, context: Context): number {
  const draws = updatesIn(drawsFor(context) * epochs, context) * context.options.batch_size;
  return refits(context) ? Math.max(draws, 2 * epochs * context.train.count) : draws;
}

const countPhase = steppedPhase("count-ngrams", 2, async (state, context: Context) => {
  const { length } = configOf<LabelledConfig>(state).labels;
  const counts = state.tensors[COUNTS]
    ? (await readWeight(state.tensors, COUNTS)).slice()
    : new Float32Array(bucketsFor(state, context) * length);
  const table = new NgramTable(counts, length);
  return {
    ...passOver(state, context, drawsIn(1, context), (text, labels) => {
      for (const feature of table.features(text)) {
        for (const label of labels) counts[feature + label]++;
      }
    }),
    save: () => withTensors(state, { [COUNTS]: storedTable(counts.slice()) }),
  };
});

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
  const old = new NgramTable(
    await readWeight(base.tensors, NGRAMS),
    configOf<LabelledConfig>(base).labels.length,
  );
  const weights = new Float32Array(buckets * labels);
  for (let bucket = 0; bucket < buckets; bucket++) {
    for (let label = 0; label < old.labels; label++) {
      weights[bucket * labels + label] = old.weights[bucket % old.buckets * old.labels + label];
    }
  }
  return weights;
}

async function start(state: ModelData, context: Context): Promise<ModelData> {
  const { base } = context;
  const { length } = configOf<LabelledConfig>(state).labels;
  const { [COUNTS]: _, ...others } = state.tensors;
  const { ratios, rates } = ratiosAndRates(await readWeight(state.tensors, COUNTS), length);
  const weights = continued(base) && base!.tensors[NGRAMS] && !refits(context)
    ? await inheritedWeights(base!, ratios.length / length, length)
    : ratios.map((ratio) => PRIOR * ratio);
  const tensors = { ...others, [NGRAMS]: storedTable(weights), [RATES]: storedTable(rates) };
  return { config: state.config, tensors };
}

const fitPhase = steppedPhase("fit-ngrams", 4, async (saved, context: Context) => {
  const state = saved.tensors[COUNTS] ? await start(saved, context) : saved;
  const weights = (await readWeight(state.tensors, NGRAMS)).slice();
  const rates = await readWeight(state.tensors, RATES);
  const { labels: { length }, multiLabel } = configOf<LabelledConfig>(state);
  const table = new NgramTable(weights, length);
  const draws = Math.max(MIN_DRAWS, drawsIn(EPOCHS, context));
  const steps = passOver(state, context, draws, (text, labels, progress) => {
    const features = table.features(text);
    const size = (1 - progress) * LEARNING_RATE / Math.sqrt(features.length);
    const logits = table.logits(features);
    (multiLabel ? logits.map(sigmoid) : softmax(logits)).forEach((probability, other) => {
      const change = size * (Number(labels.includes(other)) - probability);
      for (let i = 0; i < features.length; i++) {
        weights[features[i] + other] += change * rates[features[i] + other];
      }
    });
  });
  return {
    ...steps,
    save: () => withTensors(state, { [NGRAMS]: storedTable(weights.slice()) }),
  };
});

export const ngramPhases = [countPhase, fitPhase];
