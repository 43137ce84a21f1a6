/** The pass that turns examples into prototypes. Past a limit, the closest ones are merged. */
import * as tf from "@tensorflow/tfjs-core";
import { onWasm } from "../../../compute/backend.ts";
import { linear } from "../../../compute/ops/linear.ts";
import { jsonTensor, readJsonTensor } from "../../../formats/json-tensor.ts";
import type { ModelData, StoredTensors } from "../../../formats/model.ts";
import { lastOf, openLayerMeans } from "../../../models/backbones/layer-means.ts";
import { type Labelled, type LabelledConfig, targeter } from "../../../models/classifier/model.ts";
import type { Context } from "../../../models/classifier/options.ts";
import { knowsMore } from "../../../models/fit/replay.ts";
import { steppedPhase } from "../../../models/fit/stepped.ts";
import { computeValues, rowsOf } from "../../../models/inference.ts";
import { labelWords } from "../../../models/labels.ts";
import { configOf } from "../../../models/stored.ts";
import { withTensors } from "../../../models/tensors.ts";
import { PROTOTYPES, readRows, storedRows, tensorOf } from "./head.ts";

/** The mean vector of `count` examples, and how many of them have each label, by its number. */
export interface Prototype {
  vector: Float32Array;
  count: number;
  labels: Record<number, number>;
  /** It is a label's own name, which counts as one more example of it. */
  isName?: boolean;
}

const MEMBERS = "members";
/** Solving takes time by the cube of this. Merging waits until there are a quarter more. */
const MAX_PROTOTYPES = 2_048;
const CHARACTERS_PER_STEP = 3_000;
const NAMES_PER_STEP = 100;

export async function readPrototypes(model: ModelData): Promise<Prototype[]> {
  const vectors = await readRows(model, PROTOTYPES);
  const members = vectors.length ? await readJsonTensor<Prototype[]>(model, MEMBERS) : [];
  return members.map((each, index) => ({ ...each, vector: vectors[index] }));
}

function stored(prototypes: Prototype[]): StoredTensors {
  if (!prototypes.length) return {};
  return {
    [PROTOTYPES]: storedRows(prototypes.map(({ vector }) => vector)),
    [MEMBERS]: jsonTensor(prototypes.map(({ vector: _, ...members }) => members)),
  };
}

/** The share of its examples that have each label. */
export const targetsOf = ({ labels, count }: Prototype, length: number): number[] =>
  Array.from({ length }, (_, label) => (labels[label] ?? 0) / count);

function merged(a: Prototype, b: Prototype): Prototype {
  const [count, labels] = [a.count + b.count, { ...a.labels }];
  for (const [label, more] of Object.entries(b.labels)) {
    labels[+label] = (labels[+label] ?? 0) + more;
  }
  const vector = a.vector.map((value, i) => (a.count * value + b.count * b.vector[i]) / count);
  return { vector, count, labels };
}

/** Ward's clustering, many pairs at a time, on each prototype's last vector and its targets. */
export async function mergeClosest(all: Prototype[], labels: number, most: number) {
  while (all.length > most) {
    const points = all.map((each) => [...lastOf(each.vector), ...targetsOf(each, labels)]);
    const products = rowsOf(
      await computeValues(() => ((x: tf.Tensor) => linear(x, x))(tensorOf(points)), onWasm),
      all.length,
    );
    const squares = products.map((row, index) => row[index]);
    const pairs = products.map((row, a) => {
      let best = { a, b: a, cost: Infinity };
      for (let b = 0; b < row.length; b++) {
        const cost = (squares[a] + squares[b] - 2 * row[b]) / (1 / all[a].count + 1 / all[b].count);
        if (b !== a && cost < best.cost) best = { a, b, cost };
      }
      return best;
    }).sort((one, other) => one.cost - other.cost);

    const [taken, made] = [new Set<number>(), [] as Prototype[]];
    // The dearer half may be a rare label's only examples, which have no like neighbour.
    for (const { a, b } of pairs.slice(0, Math.ceil(pairs.length / 2))) {
      if (taken.has(a) || taken.has(b) || all.length - made.length <= most) continue;
      taken.add(a).add(b);
      made.push(merged(all[a], all[b]));
    }
    all = [...all.filter((_, index) => !taken.has(index)), ...made];
  }
  return all;
}

/** A base's prototypes stand for the examples that the job does not have. */
export async function inheritedPrototypes(context: Context<unknown>): Promise<StoredTensors> {
  const all = knowsMore(context) ? await readPrototypes(context.base!) : [];
  return stored(all.filter(({ isName }) => !isName));
}

export const namesOf = (labels: string[]): Labelled[] =>
  labels.map((label) => ({ text: labelWords(label), label }));

export const prototypePhase = steppedPhase("embed", 12, async (state, context: Context) => {
  const { labels, meanLength } = configOf<LabelledConfig>(state);
  const { fresh, old, options } = context;
  const size = Math.ceil(CHARACTERS_PER_STEP / meanLength);
  const sources = old && !knowsMore(context) ? [fresh, old.examples] : [fresh];
  const pages = sources.flatMap((source) =>
    Array.from(
      { length: Math.ceil(source.count / size) },
      (_, page) => () => source.sample(page * size, Math.min(size, source.count - page * size)),
    )
  ).slice(0, options.max_steps);
  const names = namesOf(labels);
  const numbersOf = targeter(labels);
  let prototypes = await readPrototypes(state);
  const encoder = await openLayerMeans(state);

  async function add(examples: Labelled[], isName?: boolean) {
    const known = examples.filter(numbersOf);
    (await encoder.embed(known.map(({ text }) => text))).forEach((vector, index) => {
      const labels = Object.fromEntries(numbersOf(known[index])!.map((label) => [label, 1]));
      prototypes.push({ vector, count: 1, labels, isName });
    });
  }
  return {
    steps: pages.length + names.length / NAMES_PER_STEP,
    async step(step) {
      const first = (step - pages.length) * NAMES_PER_STEP;
      if (first >= 0) return await add(names.slice(first, first + NAMES_PER_STEP), true);
      const examples = await pages[step]();
      await add(examples);
      if (prototypes.length > MAX_PROTOTYPES * (step + 1 < pages.length ? 1.25 : 1)) {
        prototypes = await mergeClosest(prototypes, labels.length, MAX_PROTOTYPES);
      }
      return { examples: examples.length };
    },
    save: () => withTensors(state, stored(prototypes)),
    close: encoder.close,
  };
});
