import * as tf from "@tensorflow/tfjs-core";
import { type Implementation, sides } from "../op.ts";
import type { Labels } from "../ops/cross-entropy.ts";
import { spread, Workspace } from "../threads/pool.ts";
import { hold, type Int, splat, storeLane } from "./assembler.ts";
import { zero } from "./fill.ts";
import { address, allocate, floats, floatsAt, heap } from "./heap.ts";
import { floatBits, kernel } from "./kernel.ts";
import { eachLanes, exp, maxOver, sumOver, times } from "./lanes.ts";

const sumExponentials = kernel("sumExponentials", (row: Int, width: Int, to: Int) => {
  const max = maxOver(width, (at) => at.load(row));
  storeLane(to, max);
  storeLane(to, sumOver(width, (at) => exp(at.load(row).sub(max))), 4);
});

const sum = kernel("sum", (row: Int, width: Int, to: Int) => {
  storeLane(to, sumOver(width, (at) => at.load(row)));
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

/** Spreads the rows of `logits` over threads. `visit` gets a row's index and its offset in bytes. */
function eachRow(logits: tf.Tensor, visit: (index: number, offset: number) => void): void {
  const [rows, classes] = sides(logits);
  spread(rows, 0.6 * classes, (from, to) => {
    for (let index = from; index < to; index++) visit(index, 4 * index * classes);
  });
}

const statistics = new Workspace();

/** Of each row that is wanted, the log of the sum of its exponentials, and perhaps its plain sum. */
function totalsOf(logits: tf.Tensor, isWanted: (index: number) => boolean, withSums: boolean) {
  const [rows, classes] = sides(logits);
  const [start, at] = [address(logits), statistics.reserve(12 * rows)];
  eachRow(logits, (index, offset) => {
    if (!isWanted(index)) return;
    sumExponentials(start + offset, classes, at + 12 * index);
    if (withSums) sum(start + offset, classes, at + 12 * index + 8);
  });
  const values = floatsAt(at, 3 * rows);
  return {
    logTotals: times(rows, (index) => values[3 * index] + Math.log(values[3 * index + 1])),
    sums: times(rows, (index) => withSums ? values[3 * index + 2] : 0),
  };
}

export const crossEntropy: Implementation<{ logits: tf.Tensor }, Labels> = (
  { logits },
  { labels, smoothing },
) => {
  const [, classes] = sides(logits);
  const start = address(logits);
  const { logTotals, sums } = totalsOf(logits, (index) => labels[index] >= 0, smoothing !== 0);
  let loss = 0;
  labels.forEach((label, index) => {
    if (label < 0) return;
    loss += logTotals[index] - (1 - smoothing) * floatAt(start + 4 * (index * classes + label));
    loss -= smoothing / classes * sums[index];
  });

  function gradient(scale: number): tf.Tensor {
    const dLogits = allocate(logits.shape);
    const to = address(dLogits);
    const terms = [floatBits(scale), floatBits(-scale * smoothing / classes)] as const;
    eachRow(logits, (index, offset) => {
      if (labels[index] < 0) zero(to + offset, classes);
      else {probabilities(
          start + offset,
          classes,
          floatBits(logTotals[index]),
          ...terms,
          to + offset,
        );}
    });
    const values = floats(dLogits);
    labels.forEach((label, index) => {
      if (label >= 0) values[index * classes + label] -= scale * (1 - smoothing);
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
  const { logTotals } = totalsOf(logits, () => true, false);
  eachRow(logits, (index, offset) => {
    shift(from + offset, classes, floatBits(-logTotals[index]), to + offset);
  });
  return { value };
};
