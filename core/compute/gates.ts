/**
 * Every activation here is x·gate(x), so its slope is gate(x) + x·gate′(x). These are the gates'
 * constants.
 */

const TANH_FACTOR = 2 * Math.sqrt(2 / Math.PI);

/** The gates that are sigmoid(a·x + b·x³), as [a, b]. */
export const SIGMOID_GATES = {
  "gelu-tanh": [TANH_FACTOR, 0.044715 * TANH_FACTOR],
  silu: [1, 0],
} as const;

/** erf(z) = 1 − p(z)⁻¹⁶ to 3e-7, highest power first: Abramowitz and Stegun, formula 7.1.28. */
export const ERF_POLYNOMIAL = [
  0.0000430638,
  0.0002765672,
  0.0001520143,
  0.0092705272,
  0.0422820123,
  0.0705230784,
  1,
];

export const NORMAL_PEAK = 1 / Math.sqrt(2 * Math.PI);
