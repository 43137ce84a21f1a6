/** A typed array's `fill` goes element by element on a shared heap, so a kernel does it. */
import type * as tf from "@tensorflow/tfjs-core";
import { spread } from "../threads/pool.ts";
import { type Int, vec } from "./assembler.ts";
import { address, allocate } from "./heap.ts";
import { kernel } from "./kernel.ts";
import { eachLanes } from "./lanes.ts";

export const zero = kernel("zero", (x: Int, size: Int) => {
  eachLanes(size, (at) => at.store(x, vec(0)));
});

export function allocateZeros(shape: number[]): tf.Tensor {
  const tensor = allocate(shape);
  const start = address(tensor);
  spread(tensor.size, 0.1, (from, to) => zero(start + 4 * from, to - from), 16);
  return tensor;
}
