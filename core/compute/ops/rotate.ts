import * as tf from "@tensorflow/tfjs-core";
import { defineOp, sides } from "../op.ts";
import { rotate as wasm } from "../wasm/rotate.ts";
import { rotate as webgpu } from "../webgpu/rotate.ts";

/** [rows, headSize]: the cosines of each row's angles, then their sines. It has no gradient. */
export type Rotation = tf.Tensor;

/** Rotary positions: in each head, element i and element i + headSize / 2 turn by angle i. */
export const rotate = defineOp<{ x: tf.Tensor }, Rotation>({
  plain({ x }, rotation) {
    const [rows, headSize] = sides(rotation);
    const halves = (of: tf.Tensor) => tf.split(tf.reshape(of, [rows, -1, headSize]), 2, 2);
    const [[a, b], [cos, sin]] = [halves(x), halves(rotation)];
    const turned = [tf.sub(tf.mul(a, cos), tf.mul(b, sin)), tf.add(tf.mul(b, cos), tf.mul(a, sin))];
    return tf.reshape(tf.concat(turned, 2), x.shape);
  },
  wasm,
  webgpu,
});
