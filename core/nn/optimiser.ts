/** Gradients, and AdamW with clipping by the global norm. */
import * as tf from "@tensorflow/tfjs-core";
// Registers the gradients of stock ops, which tfjs-core's own Node build leaves out.
import "@tensorflow/tfjs-layers";
import { readValues } from "../compute/backend.ts";
import { adamUpdate, sumOfSquares } from "../compute/ops/adamw.ts";
import { storedTensor, type StoredTensors } from "../formats/model.ts";
import { adamUpdateRows, addRows, type Rows, watchingRows } from "./sparse.ts";
import { disposeWeights, loadWeights, saveWeights, type Weights } from "./weights.ts";

/**
 * The caller owns what is returned. A weight that the loss does not use gets a gradient of zeros,
 * and a table that it reads by `sparseRows` gets one for each reading, in `sparse`.
 */
export function gradients(
  weights: Weights,
  loss: (weights: Weights) => tf.Scalar,
): { loss: tf.Scalar; gradients: Weights; sparse: (Rows & { name: string })[] } {
  const engine = tf.engine();
  // Kept out of what `tidy` returns, where it would search every id for tensors.
  const readings: { name: string; ids: Int32Array; source: number }[] = [];
  const { rows, ...result } = tf.tidy(() => {
    try {
      const [names, sources] = [Object.keys(weights), Object.values(weights)];
      const { value, grads } = watchingRows((table, { ids, rows }) => {
        const name = names[sources.indexOf(table)];
        if (name) readings.push({ name, ids, source: sources.push(rows) - 1 });
      }, () => engine.gradients(() => loss(weights), sources));
      const of = (source: number) => grads[source] ?? tf.zeros(sources[source].shape);
      const dense = names.flatMap((name, i) => {
        if (!readings.some((reading) => reading.name === name)) return [[name, of(i)]];
        if (grads[i]) throw new Error(`${name} is read both by sparseRows and otherwise`);
        return [];
      });
      return {
        loss: value,
        gradients: Object.fromEntries(dense),
        rows: readings.map(({ source }) => of(source)),
      };
    } finally {
      // After an error, the engine leaves what it saved for the backward pass.
      for (const node of engine.state.activeTape?.splice(0) ?? []) tf.dispose(node.saved);
    }
  });
  return { ...result, sparse: readings.map(({ name, ids }, i) => ({ name, ids, rows: rows[i] })) };
}

export interface AdamOptions {
  beta1: number;
  beta2: number;
  epsilon: number;
  /** Applies to matrices only, not to gains and biases. */
  weightDecay: number;
  /** Gradients are scaled down to this global norm when they exceed it. */
  clipNorm: number;
}

const defaults: AdamOptions = {
  beta1: 0.9,
  beta2: 0.98,
  epsilon: 1e-8,
  weightDecay: 0.01,
  clipNorm: 1,
};

/**
 * @example
 * ```ts ignore
 * const optimiser = await AdamW.open(weights, savedState);
 * for (const batch of microBatches) loss += await optimiser.accumulate((w) => lossOf(w, batch));
 * await optimiser.update({ step, learningRate, gradientScale: 1 / tokens });
 * ```
 */
export class AdamW {
  #sums: Weights = {};
  /** Of each sum that covers only some rows, which they are. */
  #ids: Record<string, Int32Array> = {};

  private constructor(
    private readonly weights: Weights,
    private readonly moments: Weights,
    private readonly options: AdamOptions,
  ) {}

  /** Updates change `weights`, which stay the caller's. `state` is `{}` or what `save` gave. */
  static async open(
    weights: Weights,
    state: StoredTensors = {},
    options: Partial<AdamOptions> = {},
  ): Promise<AdamW> {
    const floats = Object.entries(state).filter(([key]) => !key.startsWith("ids/"));
    const moments = await loadWeights(Object.fromEntries(floats));
    const optimiser = new AdamW(weights, moments, { ...defaults, ...options });
    for (const [name, { shape }] of Object.entries(weights)) {
      for (const moment of ["mean", "square"]) moments[`${moment}/${name}`] ??= tf.zeros(shape);
      if (moments[`sum/${name}`]) optimiser.#sums[name] = moments[`sum/${name}`];
      delete moments[`sum/${name}`];
      const ids = await state[`ids/${name}`]?.read();
      if (ids) optimiser.#ids[name] = new Int32Array(new Uint8Array(ids).buffer);
    }
    return optimiser;
  }

  /** Adds the gradients of `loss` to those that the next update applies, and returns its value. */
  async accumulate(loss: (weights: Weights) => tf.Scalar): Promise<number> {
    const result = gradients(this.weights, loss);
    for (const [name, gradient] of Object.entries(result.gradients)) {
      const sum = this.#sums[name];
      this.#sums[name] = sum ? tf.add(sum, gradient) : gradient;
      if (sum) tf.dispose([sum, gradient]);
    }
    for (const { name, ...gradient } of result.sparse) {
      const sum = this.#sums[name] && { ids: this.#ids[name], rows: this.#sums[name] };
      ({ ids: this.#ids[name], rows: this.#sums[name] } = addRows(sum, gradient));
    }
    const [value] = await readValues(result.loss).finally(() => result.loss.dispose());
    return value;
  }

  /**
   * Applies the accumulated gradients times `gradientScale`, as update number `step` (from 0), and
   * returns their norm before clipping. If that is not finite it throws, and changes no weight.
   */
  async update(
    { step, learningRate, gradientScale = 1 }: {
      step: number;
      learningRate: number;
      gradientScale?: number;
    },
  ): Promise<number> {
    const { beta1, beta2, epsilon, weightDecay, clipNorm } = this.options;
    const [sums, ids] = [this.#sums, this.#ids];
    [this.#sums, this.#ids] = [{}, {}];
    try {
      const norm = gradientScale * await globalNorm(sums);
      if (!Number.isFinite(norm)) {
        throw new RangeError(
          `training diverged: the gradient is ${norm} at step ${step}; try a lower learning rate`,
        );
      }
      const correction = Math.sqrt(1 - beta2 ** (step + 1));
      for (const [name, gradient] of Object.entries(sums)) {
        const [mean, square] = [`mean/${name}`, `square/${name}`];
        const state = {
          weight: this.weights[name],
          mean: this.moments[mean],
          square: this.moments[square],
        };
        ({ weight: this.weights[name], mean: this.moments[mean], square: this.moments[square] } =
          (ids[name] ? adamUpdateRows(ids[name]) : adamUpdate)(state, gradient, {
            gradientScale: gradientScale * Math.min(1, clipNorm / norm),
            beta1,
            beta2,
            stepSize: learningRate * correction / (1 - beta1 ** (step + 1)),
            epsilon: epsilon * correction,
            retained: gradient.rank > 1 ? 1 - learningRate * weightDecay : 1,
          }));
      }
      return norm;
    } finally {
      disposeWeights(sums);
    }
  }

  /**
   * `mean/WEIGHT` and `square/WEIGHT`; between two updates, also `sum/WEIGHT` and its rows'
   * `ids/WEIGHT`.
   */
  async save(): Promise<StoredTensors> {
    const sums = Object.entries(this.#sums).map(([name, sum]) => [`sum/${name}`, sum]);
    const state = await saveWeights({ ...this.moments, ...Object.fromEntries(sums) });
    for (const [name, ids] of Object.entries(this.#ids)) {
      state[`ids/${name}`] = storedTensor("I32", [ids.length], ids);
    }
    return state;
  }

  close(): void {
    disposeWeights(this.moments);
    disposeWeights(this.#sums);
  }
}

async function globalNorm(tensors: Weights): Promise<number> {
  // In the order of names, so that the sum does not depend on how the record was built.
  const squares = tf.tidy(() =>
    tf.concat(Object.keys(tensors).sort().map((name) => sumOfSquares({ x: tensors[name] })))
  );
  const values = await readValues(squares).finally(() => squares.dispose());
  return Math.sqrt(values.reduce((sum, value) => sum + value, 0));
}
