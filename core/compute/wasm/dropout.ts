import type * as tf from "@tensorflow/tfjs-core";
import type { Dropout } from "../ops/dropout.ts";
import { GOLDEN } from "../random.ts";
import { spread } from "../threads/pool.ts";
import { add } from "./add.ts";
import { hold, type Int, ints, splat, variable, type Vec } from "./assembler.ts";
import { address, allocate, tensorOf } from "./heap.ts";
import { floatBits, kernel, variants } from "./kernel.ts";
import { eachLanes } from "./lanes.ts";

/** `scramble` of random.ts, in each lane. */
function scramble(counter: Vec): Vec {
  const fold = (value: Vec, bits: number) => value.xor(value.shiftRight(bits));
  const first = hold(fold(counter, 16).intMul(ints(0x85ebca6b)));
  return fold(hold(fold(first, 13).intMul(ints(0xc2b2ae35))), 16);
}

const drop = variants((hasResidual: boolean) =>
  kernel(
    "dropout",
    (x: Int, residual: Int, size: Int, y: Int, seed: Int, threshold: Int, scale: Int) => {
      const [least, factor] = [hold(splat(threshold)), hold(splat(scale))];
      const counter = variable(ints(0, 1, 2, 3).intMul(ints(GOLDEN)).intAdd(splat(seed)));
      eachLanes(size, (at) => {
        const mask = scramble(counter).intAtLeast(least).and(factor);
        at.store(y, at.load(x).mulAdd(mask, hasResidual ? at.load(residual) : 0));
        counter.set(counter.intAdd(ints(at.count * GOLDEN)));
      });
    },
  )
);

export function dropout(
  x: tf.Tensor,
  residual: tf.Tensor | undefined,
  { rate, seed }: Dropout,
): tf.Tensor {
  if (rate === 0) return tensorOf(add(x, residual!));
  const y = allocate(x.shape);
  const [input, other, result] = [x, residual ?? x, y].map(address);
  spread(x.size, 0.4, (from, to) => {
    const operands = [input + 4 * from, other + 4 * from, to - from, result + 4 * from] as const;
    const counter = seed + Math.imul(from, GOLDEN) | 0;
    drop(Boolean(residual))(...operands, counter, rate * 2 ** 32 | 0, floatBits(1 / (1 - rate)));
  }, 16);
  return y;
}
