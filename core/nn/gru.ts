/** A GRU layer over sequences that are packed one after another, with no padding. */
import type * as tf from "@tensorflow/tfjs-core";
import { dropout } from "../compute/ops/dropout.ts";
import { embed } from "../compute/ops/embed.ts";
import { gru } from "../compute/ops/gru.ts";
import { linear } from "../compute/ops/linear.ts";
import { type Blueprint, layerBlueprint } from "./initialise.ts";
import type { PackedWeights } from "./weights.ts";

export interface GruInput {
  /** The distinct input vectors, each multiplied once, and which of them each position has. */
  rows: tf.Tensor;
  ids: Int32Array;
  lengths: number[];
  /** [sequences, hidden] */
  initial: tf.Tensor;
  /** [sequences, 3 × hidden], added to the gates at every step. */
  steering?: tf.Tensor;
}

export function gruBlueprint(name: string, inputs: number, hidden: number): Blueprint {
  return {
    ...layerBlueprint(`${name}.input`, 3 * hidden, inputs),
    [`${name}.recurrent`]: { shape: [3 * hidden, hidden], deviation: Math.sqrt(0.5 / hidden) },
  };
}

/** The positions step by step, and within a step by the order of the sequences, longest first. */
function bySteps(lengths: number[]) {
  let total = 0;
  const starts = lengths.map((length) => (total += length) - length);
  const order = Int32Array.from(lengths.keys()).sort((a, b) => lengths[b] - lengths[a] || a - b);
  const [positions, sequences, rowOf] = [0, 0, 0].map(() => new Int32Array(total));
  const counts: number[] = [];
  for (let step = 0, row = 0; row < total; step++) {
    const alive = order.filter((sequence) => lengths[sequence] > step);
    counts.push(alive.length);
    for (const sequence of alive) {
      [positions[row], sequences[row]] = [starts[sequence] + step, sequence];
      rowOf[starts[sequence] + step] = row++;
    }
  }
  return { order, counts, positions, sequences, rowOf };
}

/** [positions, hidden]: the state after each position. */
export function runGru(weights: PackedWeights, name: string, input: GruInput): tf.Tensor {
  const { rows, ids, lengths, initial, steering } = input;
  const { order, counts, positions, sequences, rowOf } = bySteps(lengths);
  const gates = linear(rows, weights[`${name}.input`], weights[`${name}.input.bias`] as tf.Tensor);
  const x = embed(gates, positions.map((position) => ids[position]));
  const steered = steering
    ? dropout({ x, residual: embed(steering, sequences) }, { rate: 0, seed: 0 })
    : x;
  return embed(gru(steered, embed(initial, order), weights[`${name}.recurrent`], counts), rowOf);
}
