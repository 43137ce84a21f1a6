/**
 * Convolution over text, and the maximum over each sequence. A filter's response to a window is the
 * sum of its taps' responses to the window's tokens, so each distinct token is multiplied once,
 * however often it occurs.
 */
import * as tf from "@tensorflow/tfjs-core";
import { defineOp, sides } from "../op.ts";
import { untaped } from "../untaped.ts";
import * as wasm from "../wasm/convolve.ts";
import { linear } from "./linear.ts";
import type { Matrix } from "./matrix.ts";

/** One part of every position's vector, such as its token's embedding or its distance's. */
export interface Channel {
  /** [distinct values, size] */
  rows: tf.Tensor;
  /** The row for each position of the packed sequences. */
  ids: Int32Array;
  /** [Σ widths × filters, size]: by width, then by tap, then by filter. */
  filters: Matrix;
}

export interface Windows {
  lengths: number[];
  widths: number[];
  /** Of each channel. */
  ids: Int32Array[];
}

/** `bias`, and for each channel i either `rows{i}` and `filters{i}`, or `responses{i}`. */
export type ConvolutionInputs = Record<string, tf.Tensor>;

function plainPool(responses: tf.Tensor[], bias: tf.Tensor, { lengths, widths, ids }: Windows) {
  const filters = bias.size / widths.length;
  const longest = lengths.reduce((most, length) => Math.max(most, length));
  let [next, taps] = [0, 0];
  const starts = lengths.map((length) => (next += length) - length);
  const padded = responses.map((rows) => tf.pad(rows, [[1, 0], [0, 0]]));
  const pooled = widths.map((width) => {
    const windows = longest + width - 1;
    const grid = (value: (sequence: number, window: number) => number) =>
      lengths.flatMap((_, sequence) =>
        Array.from({ length: windows }, (_, i) => value(sequence, i))
      );
    const terms = Array.from({ length: width }, (_, tap) => {
      const column = filters * taps++;
      return padded.map((rows, channel) => {
        const picked = grid((sequence, window) => {
          const at = window + tap - (width - 1);
          return at >= 0 && at < lengths[sequence] ? 1 + ids[channel][starts[sequence] + at] : 0;
        });
        return tf.gather(tf.slice(rows, [0, column], [-1, filters]), tf.tensor1d(picked, "int32"));
      });
    });
    const outside = grid((sequence, window) => window < lengths[sequence] + width - 1 ? 0 : -1e30);
    // In pairs, since a GPU kernel takes only a few inputs.
    const sums = terms.flat().reduce(
      (a, b) => tf.add(a, b),
      tf.tensor(outside, [outside.length, 1]),
    );
    const scores = tf.reshape(sums, [lengths.length, windows, filters]);
    // The gradient of `max` would count every window of a tie in full.
    const places = tf.reshape(tf.range(0, windows, 1, "int32"), [1, windows, 1]);
    const won = untaped(() => tf.equal(tf.expandDims(tf.argMax(scores, 1), 1), places));
    return tf.sum(tf.where(won, scores, tf.zeros(scores.shape)), 1);
  });
  return tf.add(tf.concat(pooled, 1), bias);
}

const convolve = defineOp<ConvolutionInputs, Windows>({
  plain(inputs, windows) {
    const responses = windows.ids.map((_, i) => linear(inputs[`rows${i}`], inputs[`filters${i}`]));
    return plainPool(responses, inputs.bias, windows);
  },
  wasm: wasm.convolve,
});

/** For packed filters, which have no gradient. */
const pool = defineOp<ConvolutionInputs, Windows>({
  plain: (inputs, windows) =>
    plainPool(windows.ids.map((_, i) => inputs[`responses${i}`]), inputs.bias, windows),
  wasm: wasm.pool,
});

/**
 * [sequences, widths × filters]: each filter's greatest response, plus `bias`. Windows overhang both
 * ends of a sequence, where they see zeros, so a sequence may be shorter than a filter.
 */
export function convolveAndPool(
  channels: Channel[],
  bias: tf.Tensor,
  { lengths, widths }: Omit<Windows, "ids">,
): tf.Tensor {
  const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
  const taps = sum(widths) * bias.size / widths.length;
  for (const { rows, ids, filters } of channels) {
    const [count, size] = sides(rows);
    if (filters.shape[0] !== taps || filters.shape[1] !== size) {
      throw new RangeError(`expected filters of [${taps},${size}], not [${filters.shape}]`);
    }
    if (ids.length !== sum(lengths) || ids.some((id) => id < 0 || id >= count)) {
      throw new RangeError(`expected ${sum(lengths)} ids from 0 to ${count - 1}`);
    }
  }
  const isPacked = channels.some(({ filters }) => !(filters instanceof tf.Tensor));
  const inputs: ConvolutionInputs = { bias };
  channels.forEach(({ rows, filters }, i) => {
    if (isPacked) inputs[`responses${i}`] = linear(rows, filters);
    else Object.assign(inputs, { [`rows${i}`]: rows, [`filters${i}`]: filters });
  });
  return (isPacked ? pool : convolve)(inputs, { lengths, widths, ids: channels.map((c) => c.ids) });
}
