/**
 * Solves the ridge regression for each of two kernels, and keeps the better. The same inverse gives
 * what each prototype would score if it had been left out, so even twenty examples can choose the
 * kernel, calibrate it, and show how well a new text usually fits.
 */
import { isDeepStrictEqual } from "node:util";
import * as tf from "@tensorflow/tfjs-core";
import { onWasm, ready } from "../../../compute/backend.ts";
import { linear } from "../../../compute/ops/linear.ts";
import { type ModelData, storedTensor, type StoredTensors } from "../../../formats/model.ts";
import type { Kernel, LabelledConfig } from "../../../models/classifier/model.ts";
import { steppedPhase } from "../../../models/fit/stepped.ts";
import { computeValues, rowsOf } from "../../../models/inference.ts";
import { configOf } from "../../../models/stored.ts";
import { fitMix, leastFitOf, logLoss, MAX_LOGITS, type Scored } from "../calibration.ts";
import { BIAS, COEFFICIENTS, GAIN, likeness, storedRows, tensorOf, viewer } from "./head.ts";
import { withProfiles } from "./profiles.ts";
import { type Prototype, readPrototypes, targetsOf } from "./prototypes.ts";

const kernelOf = (weights: number[], sharpness: number[]): Kernel =>
  weights.map((weight, depth) => ({ weight, sharpness: sharpness[depth] }));

/** One goes by meaning, which suits English intents, and one more by wording, which suits Korean. */
const MEANING = kernelOf([0.25, 0.25, 0.5], [1.5, 1.5, 3]);
const WORDING = kernelOf([0.35, 0.45, 0.2], [1.25, 1.25, 2]);
const RIDGE = 0.05;
/** The n-grams mostly repeat the head's evidence, so it gives up some weight to them. */
const WITH_NGRAMS = { network: 0.85, ngrams: 0.38 };
const MULTI_LABEL_BIAS = -5;

const transposed = (x: tf.Tensor) => tf.transpose(x);

/** The inverse of a positive definite matrix's Cholesky factor, by halves: Rᵀ·R = A⁻¹. */
export function inverseFactor(a: tf.Tensor): tf.Tensor {
  const [size] = a.shape;
  if (size === 1) return tf.rsqrt(a);
  const half = size >> 1;
  return tf.tidy(() => {
    const top = inverseFactor(tf.slice(a, [0, 0], [half, half]));
    const side = linear(tf.slice(a, [half, 0], [-1, half]), top);
    const bottom = inverseFactor(tf.sub(tf.slice(a, [half, half]), linear(side, side)));
    const corner = tf.neg(linear(bottom, linear(transposed(top), side)));
    return tf.concat([tf.pad(top, [[0, 0], [0, size - half]]), tf.concat([corner, bottom], 1)]);
  });
}

/** For each prototype: its coefficients, its logits if left out, and its nearest other's cosine. */
export async function solve(
  kernel: Kernel,
  prototypes: Prototype[],
  labels: number,
  profiled = false,
) {
  const vectors = prototypes.map(({ vector }) => vector);
  const { length } = vectors;
  const diagonal = (valueOf: (index: number) => number) => {
    const values = new Float32Array(length ** 2);
    for (let index = 0; index < length; index++) values[index * (length + 1)] = valueOf(index);
    return tf.tensor(values, [length, length]);
  };
  await ready();
  const values = await computeValues(() => {
    const views = viewer(vectors)(vectors).map(tensorOf);
    const targets = tensorOf(prototypes.map((each) => targetsOf(each, labels)));
    const noise = () => diagonal((index) => RIDGE / prototypes[index].count);
    const factor = tf.tidy(() =>
      inverseFactor(tf.tidy(() => tf.add(likeness(kernel, views, views), noise())))
    );
    const columns = transposed(factor);
    const coefficients = linear(columns, linear(transposed(targets), factor));
    const precisions = tf.tidy(() => tf.sum(tf.square(columns), 1, true));
    const errors = tf.div(coefficients, precisions);
    const plain = { coefficients, leftOut: tf.sub(targets, errors), bias: tf.zeros([labels]) };
    const counts = tensorOf(prototypes.map(({ count }) => [count]));
    const solution = profiled ? withProfiles(plain, tf.mul(targets, counts)) : plain;
    const nearest = tf.max(linear(views.at(-1)!, views.at(-1)!, diagonal(() => -2)), 1, true);
    const rows = tf.concat([solution.coefficients, tf.mul(solution.leftOut, GAIN), nearest], 1);
    return tf.concat([solution.bias, tf.reshape(rows, [-1])]);
  }, onWasm);
  return {
    bias: values.slice(0, labels),
    solved: rowsOf(values.subarray(labels), length).map((row) => ({
      coefficients: row.subarray(0, labels),
      leftOut: [...row.subarray(labels, -1)],
      nearest: row.at(-1)!,
    })),
  };
}

export function storedSolution({ solved, bias }: Awaited<ReturnType<typeof solve>>): StoredTensors {
  const rows = [...bias.keys()].map((label) =>
    solved.map(({ coefficients }) => coefficients[label])
  );
  return { [COEFFICIENTS]: storedRows(rows), [BIAS]: storedTensor("F32", [bias.length], bias) };
}

type Solving = LabelledConfig & { bestLoss?: number };

/** With `profiled`, the result is kept whatever its loss. */
async function tryKernel(state: ModelData, kernel: Kernel, ngrams: boolean, profiled = false) {
  const config = configOf<Solving>(state);
  const { labels, multiLabel } = config;
  const prototypes = await readPrototypes(state);
  const solution = await solve(kernel, prototypes, labels.length, profiled);
  const scored = solution.solved.flatMap(({ leftOut, nearest }, index): Scored[] => {
    const own = targetsOf(prototypes[index], labels.length)
      .flatMap((share, label) => share >= 0.5 ? [label] : []);
    return prototypes[index].isName ? [] : [{ opinions: [leftOut, []], label: own, nearest }];
  });
  const stride = Math.ceil(scored.length * labels.length / MAX_LOGITS);
  const some = scored.filter((_, index) => index % stride === 0);
  const alone = fitMix(some, multiLabel ? [1, 0, MULTI_LABEL_BIAS] : [1, 0], multiLabel);
  const bestLoss = logLoss(some, alone, multiLabel);
  if (!profiled && bestLoss >= (config.bestLoss ?? Infinity)) return state;

  const [weight] = alone;
  const mix = ngrams ? [WITH_NGRAMS.network * weight, WITH_NGRAMS.ngrams * weight] : alone;
  return {
    config: { ...config, kernel, mix, leastFit: leastFitOf(scored, alone), bestLoss },
    tensors: { ...state.tensors, ...storedSolution(solution) },
  };
}

/** `hasNgrams` says whether the model will have them. */
export const solvePhase = <Context>(hasNgrams: (state: ModelData, context: Context) => boolean) =>
  steppedPhase("solve", 1, (state, context: Context) => ({
    steps: 3,
    async step(step) {
      const { kernel, multiLabel } = configOf<Solving>(state);
      // Profiles help only where labels overlap as much as they do in wording.
      const profiled = step === 2;
      if (profiled && (multiLabel || !isDeepStrictEqual(kernel, WORDING))) return;
      state = await tryKernel(state, step ? WORDING : MEANING, hasNgrams(state, context), profiled);
    },
    save(done) {
      const { bestLoss: _, ...config } = configOf<Solving>(state);
      return done ? { config, tensors: state.tensors } : state;
    },
  }));
