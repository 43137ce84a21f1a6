import type * as tf from "@tensorflow/tfjs-core";
import type { Implementation } from "../op.ts";
import type { AdamState, AdamStep } from "../ops/adamw.ts";
import { hold, type Int, splat, storeLane, type Vec } from "./assembler.ts";
import { address, allocate, floatBits, kernel } from "./heap.ts";
import { eachLanes, sumOver } from "./lanes.ts";

/** A moment that decays for long would turn denormal, and slow. */
const flushed = (value: Vec) => hold(value.andNot(value.abs().lessThan(1e-30)));

const update = kernel("adamUpdate", (
  weight: Int,
  mean: Int,
  square: Int,
  gradient: Int,
  size: Int,
  gradientScale: Int,
  rate1: Int,
  rate2: Int,
  stepSize: Int,
  epsilon: Int,
  retained: Int,
) => {
  eachLanes(size, (at) => {
    const blend = (moment: Int, now: Vec, rate: Int) => {
      const old = hold(at.load(moment));
      const next = flushed(hold(now.sub(old).mulAdd(splat(rate), old)));
      at.store(moment, next);
      return next;
    };
    const scaled = hold(at.load(gradient).mul(splat(gradientScale)));
    const spread = blend(square, scaled.mul(scaled), rate2).sqrt().add(splat(epsilon));
    const change = blend(mean, scaled, rate1).mul(splat(stepSize)).div(spread);
    at.store(weight, at.load(weight).mul(splat(retained)).sub(change));
  });
});

export function adamUpdate(state: AdamState, gradient: tf.Tensor, step: AdamStep): AdamState {
  update(
    address(state.weight),
    address(state.mean),
    address(state.square),
    address(gradient),
    gradient.size,
    floatBits(step.gradientScale),
    floatBits(1 - step.beta1),
    floatBits(1 - step.beta2),
    floatBits(step.stepSize),
    floatBits(step.epsilon),
    floatBits(step.retained),
  );
  return state;
}

const sumSquares = kernel("sumOfSquares", (x: Int, size: Int, to: Int) => {
  storeLane(to, sumOver(size, (at) => at.load(x).mul(at.load(x))));
});

export const sumOfSquares: Implementation<{ x: tf.Tensor }, void> = ({ x }) => {
  const value = allocate([1]);
  sumSquares(address(x), x.size, address(value));
  return { value };
};
