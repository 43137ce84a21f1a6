import type { PoolingMode } from "../../models/pretrained/pooling.ts";

/** The weight of token i of n, for each mode that is a weighted sum. */
const weights: Record<Exclude<PoolingMode, "max">, (i: number, n: number) => number> = {
  cls: (i) => Number(i === 0),
  lasttoken: (i, n) => Number(i === n - 1),
  mean: (_, n) => 1 / n,
  mean_sqrt_len_tokens: (_, n) => n ** -0.5,
  weightedmean: (i, n) => (i + 1) / (n * (n + 1) / 2),
};

/** One vector from the rows of [tokens, width], for each mode in turn. */
export function pool(tokens: Float32Array, width: number, modes: PoolingMode[]): number[] {
  const count = tokens.length / width;
  return modes.flatMap((mode) => {
    const pooled = new Float64Array(width).fill(mode === "max" ? -Infinity : 0);
    for (let token = 0; token < count; token++) {
      const weight = mode === "max" ? undefined : weights[mode](token, count);
      for (let i = 0; i < width; i++) {
        const value = tokens[token * width + i];
        pooled[i] = weight === undefined ? Math.max(pooled[i], value) : pooled[i] + weight * value;
      }
    }
    return Array.from(pooled);
  });
}
