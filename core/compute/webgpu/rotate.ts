import type { Tensor } from "@tensorflow/tfjs-core";
import { type Implementation, sides } from "../op.ts";
import type { Rotation } from "../ops/rotate.ts";
import { allocate, shader } from "./shader.ts";

const rotateRows = shader(
  { x: "in", rotation: "in", y: "out", width: "int", half: "int", direction: "float" },
  `
  let angle = i / width * 2 * half + i % half;
  let side = select(-1, 1, i % (2 * half) >= half);
  y[i] = x[i] * rotation[angle] + direction * f32(side) * x[i - side * half] * rotation[angle + half];`,
);

/** The gradient is the same rotation, backwards. */
export const rotate: Implementation<{ x: Tensor }, Rotation> = ({ x }, rotation) => {
  const sizes = { width: sides(x)[1], half: sides(rotation)[1] / 2 };
  function turn(input: Tensor, direction: 1 | -1) {
    const y = allocate(x.shape);
    rotateRows({ threads: y.size }, { ...sizes, x: input, rotation, y, direction });
    return y;
  }
  return { value: turn(x, 1), saved: [rotation], gradients: (dy) => ({ x: () => turn(dy, -1) }) };
};
