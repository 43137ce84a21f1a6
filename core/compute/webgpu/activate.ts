import type { Tensor } from "@tensorflow/tfjs-core";
import { ERF_POLYNOMIAL, NORMAL_PEAK, SIGMOID_GATES } from "../gates.ts";
import type { Implementation } from "../op.ts";
import type { Activation, ActivationInputs } from "../ops/activate.ts";
import { variants } from "../wasm/kernel.ts";
import { allocate, shader } from "./shader.ts";

const sigmoidGate = (a: number, b: number) => `
  let gate = 1.0 / (1.0 + exp(min(-v * (${a} + ${b} * v * v), 60.0)));
  let slope = gate * (1.0 - gate) * (${a} + ${3 * b} * v * v);`;

/** Each gives `gate` and its `slope` at `v`. */
const gates: Record<Activation, string> = {
  relu: "let gate = f32(v > 0.0); let slope = 0.0;",
  gelu: `
    let z = min(abs(v) * ${Math.SQRT1_2}, 8.0);
    var power = ${
    ERF_POLYNOMIAL.map(String).reduce((sum, coefficient) => `(${sum}) * z + ${coefficient}`)
  };
    ${"power *= power;".repeat(4)}
    let gate = 0.5 + sign(v) * (0.5 - 0.5 / power);
    let slope = exp(-0.5 * v * v) * ${NORMAL_PEAK};`,
  "gelu-tanh": sigmoidGate(...SIGMOID_GATES["gelu-tanh"]),
  silu: sigmoidGate(...SIGMOID_GATES.silu),
};

/** The activation, or with `derive` its slope, times whichever of the other two are given. */
const apply = variants((activation: Activation) =>
  shader(
    { x: "in", factor: "in", dy: "in", y: "out", derive: "int" },
    `
    let v = x[i];
    ${gates[activation]}
    var result = select(v * gate, gate + v * slope, derive != 0);
    if (has_factor) { result *= factor[i]; }
    if (has_dy) { result *= dy[i]; }
    y[i] = result;`,
  )
);

export const activate: Implementation<ActivationInputs, Activation> = (
  { x, factor },
  activation,
) => {
  function run(derive: number, times?: Tensor, dy?: Tensor) {
    const y = allocate(x.shape);
    apply(activation)({ threads: x.size }, { x, factor: times, dy, y, derive });
    return y;
  }
  return {
    value: run(0, factor),
    saved: factor ? [x, factor] : [x],
    gradients: (dy) => ({ x: () => run(1, factor, dy), factor: () => run(0, undefined, dy) }),
  };
};
