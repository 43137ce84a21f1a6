import type { Tensor } from "@tensorflow/tfjs-core";
import type { Implementation } from "../op.ts";
import type { AdamState, AdamStep } from "../ops/adamw.ts";
import { allocate, eachOf, shader, sumRows } from "./shader.ts";

const update = shader(
  {
    weight: "out",
    mean: "out",
    square: "out",
    gradient: "in",
    gradientScale: "float",
    rate1: "float",
    rate2: "float",
    stepSize: "float",
    epsilon: "float",
    retained: "float",
  },
  `
  let scaled = gradient[i] * gradientScale;
  mean[i] += rate1 * (scaled - mean[i]);
  square[i] += rate2 * (scaled * scaled - square[i]);
  weight[i] = retained * weight[i] - stepSize * mean[i] / (sqrt(square[i]) + epsilon);`,
);

export function adamUpdate(state: AdamState, gradient: Tensor, step: AdamStep): AdamState {
  update({ threads: gradient.size }, {
    ...state,
    ...step,
    gradient,
    rate1: 1 - step.beta1,
    rate2: 1 - step.beta2,
  });
  return state;
}

const CHUNK = 65_536;

const sumChunks = shader(
  { x: "in", y: "out", size: "int" },
  `
  let first = group * ${CHUNK};
  var sum = 0.0;
  ${eachOf(`min(${CHUNK}, size - first)`)} { sum += x[first + k] * x[first + k]; }
  sum = sum_lanes(lane, sum);
  if (lane == 0) { y[group] = sum; }`,
);

export const sumOfSquares: Implementation<{ x: Tensor }, void> = ({ x }) => {
  const y = allocate([Math.ceil(x.size / CHUNK)]);
  sumChunks({ groups: y.size }, { x, y, size: x.size });
  return { value: y.size === 1 ? y : sumRows(y, [1]) };
};
