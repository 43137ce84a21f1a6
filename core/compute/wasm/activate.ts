import type { Tensor } from "@tensorflow/tfjs-core";
import { ERF_POLYNOMIAL, NORMAL_PEAK, SIGMOID_GATES } from "../gates.ts";
import type { Implementation } from "../op.ts";
import type { Activation, ActivationInputs } from "../ops/activate.ts";
import { spread } from "../threads/pool.ts";
import { hold, type Int, type Vec, vec } from "./assembler.ts";
import { address, allocate } from "./heap.ts";
import { kernel, variants } from "./kernel.ts";
import { eachLanes, exp, polynomial } from "./lanes.ts";

type Gate = (x: Vec) => { value: Vec; slope(): Vec };

/** sigmoid(a·x + b·x³). */
function sigmoidGate(a: number, b: number): Gate {
  return (x) => {
    const square = hold(x.mul(x));
    const value = hold(vec(1).div(exp(x.mul(square.mulAdd(-b, -a)).min(60)).add(1)));
    return { value, slope: () => value.mul(vec(1).sub(value)).mul(square.mulAdd(3 * b, a)) };
  };
}

/** The normal distribution function. */
const normalGate: Gate = (x) => {
  const z = hold(x.abs().mul(Math.SQRT1_2).min(8));
  let power = hold(polynomial(z, ERF_POLYNOMIAL));
  for (let i = 0; i < 4; i++) power = hold(power.mul(power));
  const fromMiddle = vec(0.5).sub(vec(0.5).div(power));
  return {
    value: hold(fromMiddle.xor(x.and(-0)).add(0.5)),
    slope: () => exp(x.mul(x).mul(-0.5)).mul(NORMAL_PEAK),
  };
};

const gates: Record<Activation, Gate> = {
  relu: (x) => ({ value: x.greaterThan(0).and(1), slope: () => vec(0) }),
  gelu: normalGate,
  "gelu-tanh": sigmoidGate(...SIGMOID_GATES["gelu-tanh"]),
  silu: sigmoidGate(...SIGMOID_GATES.silu),
};

const kernels = variants((activation: Activation) =>
  variants((hasFactor: boolean) => ({
    forward: kernel(activation, (x: Int, factor: Int, size: Int, y: Int) => {
      eachLanes(size, (at) => {
        const input = hold(at.load(x));
        const value = input.mul(gates[activation](input).value);
        at.store(y, hasFactor ? value.mul(at.load(factor)) : value);
      });
    }),
    backward: kernel(
      `${activation}Backward`,
      (x: Int, factor: Int, size: Int, dy: Int, dx: Int, dFactor: Int) => {
        eachLanes(size, (at) => {
          const input = hold(at.load(x));
          const gate = gates[activation](input);
          const slope = input.mulAdd(gate.slope(), gate.value).mul(at.load(dy));
          at.store(dx, hasFactor ? slope.mul(at.load(factor)) : slope);
          if (hasFactor) at.store(dFactor, input.mul(gate.value).mul(at.load(dy)));
        });
      },
    ),
  }))
);

export const activate: Implementation<ActivationInputs, Activation> = (
  { x, factor },
  activation,
) => {
  const { forward, backward } = kernels(activation)(Boolean(factor));
  /** Runs a kernel on x, the factor and the other tensors, each cut the same way. */
  function overAll(run: (...values: number[]) => void, ...others: Tensor[]) {
    const [input, gated, ...rest] = [x, factor ?? x, ...others].map(address);
    spread(x.size, activation === "relu" ? 0.15 : 0.6, (from, to) => {
      run(input + 4 * from, gated + 4 * from, to - from, ...rest.map((start) => start + 4 * from));
    }, 16);
  }
  const value = allocate(x.shape);
  overAll(forward, value);
  return {
    value,
    saved: factor ? [x, factor] : [x],
    gradients(dy) {
      const [dx, dFactor] = [allocate(x.shape), allocate(factor ? x.shape : [1])];
      overAll(backward, dy, dx, dFactor);
      return { x: () => dx, factor: () => dFactor };
    },
  };
};
