import { type Implementation, sides } from "../op.ts";
import type { NormInputs } from "../ops/normalise.ts";
import { allocate, eachOf, shader, sumRows } from "./shader.ts";

const meanOf = (name: string, term: string) => `
  var ${name} = 0.0;
  ${eachOf("width")} { ${name} += ${term}; }
  ${name} = sum_lanes(lane, ${name}) / f32(width);`;

const shared = { x: "in", gain: "in", width: "int", centre: "float", epsilon: "float" } as const;
const STANDARDISE = `
  let row = group * width;
  ${meanOf("mean", "centre * x[row + k]")}
  ${meanOf("variance", "(x[row + k] - mean) * (x[row + k] - mean)")}
  let inverse = 1.0 / sqrt(variance + epsilon);`;
const STANDARD = "(x[row + k] - mean) * inverse";

const forward = shader(
  { ...shared, bias: "in", y: "out" },
  `
  ${STANDARDISE}
  ${eachOf("width")} {
    y[row + k] = ${STANDARD} * gain[k];
    if (has_bias) { y[row + k] += bias[k]; }
  }`,
);

const backward = shader(
  { ...shared, dy: "in", dx: "out", gain_terms: "out" },
  `
  ${STANDARDISE}
  ${meanOf("shift", "centre * dy[row + k] * gain[k]")}
  ${meanOf("tilt", `dy[row + k] * gain[k] * ${STANDARD}`)}
  ${eachOf("width")} {
    dx[row + k] = (dy[row + k] * gain[k] - shift - tilt * ${STANDARD}) * inverse;
    gain_terms[row + k] = dy[row + k] * ${STANDARD};
  }`,
);

export const normalise: Implementation<NormInputs, number> = ({ x, gain, bias }, epsilon) => {
  const [groups, width] = sides(x);
  const values = { x, gain, width, centre: bias ? 1 : 0, epsilon };
  const y = allocate(x.shape);
  forward({ groups }, { ...values, bias, y });
  return {
    value: y,
    saved: [x, gain],
    gradients(dy) {
      const [dx, terms] = [allocate(x.shape), allocate(x.shape)];
      backward({ groups }, { ...values, dy, dx, gain_terms: terms });
      return { x: () => dx, gain: () => sumRows(terms, [width]), bias: () => sumRows(dy, [width]) };
    },
  };
};
