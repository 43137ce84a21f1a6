import * as tf from "@tensorflow/tfjs-core";
import { spread } from "../threads/pool.ts";
import type { Int } from "./assembler.ts";
import { address, allocateInfo } from "./heap.ts";
import { kernel } from "./kernel.ts";
import { eachLanes } from "./lanes.ts";

const addLanes = kernel("add", (x: Int, other: Int, size: Int, y: Int) => {
  eachLanes(size, (at) => at.store(y, at.load(x).add(at.load(other))));
});

/** Of two float tensors of one shape. */
export function add(a: tf.TensorInfo, b: tf.TensorInfo): tf.TensorInfo {
  const sum = allocateInfo(a.shape);
  const [x, other, y] = [a, b, sum].map(address);
  spread(tf.util.sizeFromShape(a.shape), 0.15, (from, to) => {
    addLanes(x + 4 * from, other + 4 * from, to - from, y + 4 * from);
  }, 16);
  return sum;
}

/** The tape sums gradients with the stock kernel, which runs on one thread. */
export function spreadStockAdd(): void {
  const config = tf.getKernel(tf.Add, "wasm");
  const stock = config.kernelFunc;
  config.kernelFunc = (call) => {
    const { a, b } = call.inputs as Record<string, tf.TensorInfo>;
    const isPlain = a.dtype === "float32" && tf.util.arraysEqual(a.shape, b.shape);
    return isPlain ? add(a, b) : stock(call);
  };
}
