import type * as tf from "@tensorflow/tfjs-core";
import type { Implementation } from "../op.ts";
import type { AdamState, AdamStep } from "../ops/adamw.ts";
import { spread, Workspace } from "../threads/pool.ts";
import { hold, type Int, splat, storeLane, type Vec } from "./assembler.ts";
import { address, allocate, floats, floatsAt } from "./heap.ts";
import { floatBits, kernel } from "./kernel.ts";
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
  const [weight, mean, square, slope] = [state.weight, state.mean, state.square, gradient]
    .map(address);
  spread(gradient.size, 0.8, (from, to) =>
    update(
      weight + 4 * from,
      mean + 4 * from,
      square + 4 * from,
      slope + 4 * from,
      to - from,
      floatBits(step.gradientScale),
      floatBits(1 - step.beta1),
      floatBits(1 - step.beta2),
      floatBits(step.stepSize),
      floatBits(step.epsilon),
      floatBits(step.retained),
    ), 16);
  return state;
}

const sumSquares = kernel("sumOfSquares", (x: Int, size: Int, to: Int) => {
  storeLane(to, sumOver(size, (at) => at.load(x).mul(at.load(x))));
});

/** Runs of this length are summed apart, however many threads there are. */
const RUN = 16_384;
const runSums = new Workspace();

export const sumOfSquares: Implementation<{ x: tf.Tensor }, void> = ({ x }) => {
  const [start, runs] = [address(x), Math.ceil(x.size / RUN)];
  const [value, sums] = [allocate([1]), runSums.reserve(4 * runs)];
  spread(runs, RUN / 4, (from, to) => {
    for (let run = from; run < to; run++) {
      sumSquares(start + 4 * run * RUN, Math.min(RUN, x.size - run * RUN), sums + 4 * run);
    }
  });
  floats(value)[0] = floatsAt(sums, runs).reduce((total, sum) => total + sum, 0);
  return { value };
};
