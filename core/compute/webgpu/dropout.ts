import type { Tensor } from "@tensorflow/tfjs-core";
import type { Dropout } from "../ops/dropout.ts";
import { GOLDEN } from "../random.ts";
import { allocate, shader } from "./shader.ts";

/** The hash is `scramble` of random.ts, so both back ends drop the same elements. */
const drop = shader(
  { x: "in", residual: "in", y: "out", seed: "int", threshold: "int", scale: "float" },
  `
  var hash = u32(i) * ${GOLDEN}u + bitcast<u32>(seed);
  hash = (hash ^ (hash >> 16)) * 0x85ebca6bu;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35u;
  y[i] = x[i] * select(0.0, scale, (hash ^ (hash >> 16)) >= bitcast<u32>(threshold));
  if (has_residual) { y[i] += residual[i]; }`,
);

export function dropout(x: Tensor, residual: Tensor | undefined, { rate, seed }: Dropout): Tensor {
  const y = allocate(x.shape);
  drop({ threads: x.size }, {
    x,
    residual,
    y,
    seed,
    threshold: rate * 2 ** 32,
    scale: 1 / (1 - rate),
  });
  return y;
}
