/** The gated recurrent unit. Gates are in the order reset, update, candidate. */
import * as tf from "@tensorflow/tfjs-core";
import { defineOp, sides } from "../op.ts";
import * as wasm from "../wasm/gru.ts";
import { linear } from "./linear.ts";
import type { Matrix } from "./matrix.ts";

/** What the input and the state add to the gates, [rows, 3 × hidden], and the state itself. */
export type CellInputs = { fromInput: tf.Tensor; fromState: tf.Tensor; state: tf.Tensor };
export type GruInputs = { fromInput: tf.Tensor; initial: tf.Tensor; weight: tf.Tensor };

function plainCell({ fromInput, fromState, state }: CellInputs): tf.Tensor {
  const [x, h] = [tf.split(fromInput, 3, 1), tf.split(fromState, 3, 1)];
  const [reset, update] = [0, 1].map((gate) => tf.sigmoid(tf.add(x[gate], h[gate])));
  const candidate = tf.tanh(tf.add(x[2], tf.mul(reset, h[2])));
  return tf.add(candidate, tf.mul(update, tf.sub(state, candidate)));
}

/** It has no gradient. */
const cell = defineOp<CellInputs>({ plain: plainCell, wasm: wasm.cell });

function unroll(
  { fromInput, initial, weight }: Omit<GruInputs, "weight"> & { weight: Matrix },
  counts: number[],
  step: (inputs: CellInputs) => tf.Tensor,
): tf.Tensor {
  let last = initial;
  const states = (counts.length > 1 ? tf.split(fromInput, counts) : [fromInput]).map((rows) => {
    const state = rows.shape[0] < last.shape[0] ? tf.slice(last, 0, rows.shape[0]) : last;
    return last = step({ fromInput: rows, fromState: linear(state, weight), state });
  });
  return tf.concat(states);
}

const recur = defineOp<GruInputs, number[]>({
  plain: (inputs, counts) => unroll(inputs, counts, plainCell),
  wasm: wasm.gru,
});

/**
 * The state after each position, with no padding. Rows run step by step: step t has `counts[t]` of
 * them, for the first sequences of `initial`, so the longest sequence comes first.
 */
export function gru(
  fromInput: tf.Tensor,
  initial: tf.Tensor,
  weight: Matrix,
  counts: number[],
): tf.Tensor {
  const [sequences, hidden] = sides(initial);
  const rows = counts.reduce((a, b) => a + b);
  if (`${fromInput.shape};${weight.shape}` !== `${rows},${3 * hidden};${3 * hidden},${hidden}`) {
    throw new RangeError(`gru: [${fromInput.shape}], [${initial.shape}] and [${weight.shape}]`);
  }
  if (counts.some((count, step) => count < 1 || count > (counts[step - 1] ?? sequences))) {
    throw new RangeError(`gru: expected counts that fall from ${sequences} at most`);
  }
  return weight instanceof tf.Tensor
    ? recur({ fromInput, initial, weight }, counts)
    : unroll({ fromInput, initial, weight }, counts, cell);
}
