import * as tf from "@tensorflow/tfjs-core";
import { type Implementation, sides } from "../op.ts";
import type { Labels } from "../ops/cross-entropy.ts";
import { hold, type Int, splat, storeLane } from "./assembler.ts";
import { address, allocate, fixed, floatBits, floats, heap, kernel } from "./heap.ts";
import { eachLanes, exp, maxOver, sumOver } from "./lanes.ts";

const sumExponentials = kernel("sumExponentials", (row: Int, width: Int) => {
  const max = maxOver(width, (at) => at.load(row));
  storeLane(fixed, max);
  storeLane(fixed + 4, sumOver(width, (at) => exp(at.load(row).sub(max))));
});

const sum = kernel("sum", (row: Int, width: Int) => {
  storeLane(fixed, sumOver(width, (at) => at.load(row)));
});

const shift = kernel("shift", (row: Int, width: Int, amount: Int, to: Int) => {
  eachLanes(width, (at) => at.store(to, at.load(row).add(splat(amount))));
});

/** scale·softmax + offset. */
const probabilities = kernel(
  "probabilities",
  (row: Int, width: Int, logTotal: Int, scale: Int, offset: Int, to: Int) => {
    const [total, factor, addend] = [logTotal, scale, offset].map((bits) => hold(splat(bits)));
    eachLanes(width, (at) => at.store(to, exp(at.load(row).sub(total)).mulAdd(factor, addend)));
  },
);

const floatAt = (at: number) => heap().HEAPF32[at / 4];

function logSumExp(row: number, width: number): number {
  sumExponentials(row, width);
  return floatAt(fixed) + Math.log(floatAt(fixed + 4));
}

export const crossEntropy: Implementation<{ logits: tf.Tensor }, Labels> = (
  { logits },
  { labels, smoothing },
) => {
  const [, classes] = sides(logits);
  const start = address(logits);
  const logTotals = new Float64Array(labels.length);
  let loss = 0;
  labels.forEach((label, index) => {
    if (label < 0) return;
    const row = start + 4 * index * classes;
    logTotals[index] = logSumExp(row, classes);
    loss += logTotals[index] - (1 - smoothing) * floatAt(row + 4 * label);
    if (smoothing === 0) return;
    sum(row, classes);
    loss -= smoothing / classes * floatAt(fixed);
  });

  function gradient(scale: number): tf.Tensor {
    const dLogits = allocate(logits.shape);
    const values = floats(dLogits);
    const terms = [floatBits(scale), floatBits(-scale * smoothing / classes)] as const;
    labels.forEach((label, index) => {
      const first = index * classes;
      if (label < 0) return values.fill(0, first, first + classes);
      const to = values.byteOffset + 4 * first;
      probabilities(start + 4 * first, classes, floatBits(logTotals[index]), ...terms, to);
      values[first + label] -= scale * (1 - smoothing);
    });
    return dLogits;
  }
  return {
    value: tf.scalar(loss),
    saved: [logits],
    gradients: (dy) => ({ logits: () => gradient(floats(dy)[0]) }),
  };
};

export const logSoftmax: Implementation<{ logits: tf.Tensor }, void> = ({ logits }) => {
  const [, classes] = sides(logits);
  const value = allocate(logits.shape);
  const [from, to] = [address(logits), address(value)];
  for (let offset = 0; offset < 4 * logits.size; offset += 4 * classes) {
    shift(from + offset, classes, floatBits(-logSumExp(from + offset, classes)), to + offset);
  }
  return { value };
};
