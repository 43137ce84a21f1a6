/** The position encodings that are computed, not learned. */
import { type Positions, relativeBiasOf, type Stack } from "./config.ts";

const waves = new Map<number, Float32Array[]>();

/** Sines in the first half of each row and cosines in the second, as in Marian. */
export function sinusoids(positions: Int32Array, width: number): Float32Array {
  const rows = waves.get(width) ?? waves.set(width, []).get(width)!;
  const half = Math.ceil(width / 2);
  const values = new Float32Array(positions.length * width);
  positions.forEach((position, index) => {
    rows[position] ??= Float32Array.from({ length: width }, (_, i) => {
      const angle = position / 10_000 ** (2 * (i % half) / width);
      return i < half ? Math.sin(angle) : Math.cos(angle);
    });
    values.set(rows[position], index * width);
  });
  return values;
}

/** A row for each position: the cosines of its angles, then their sines. */
export function rotations(positions: Int32Array, frequencies: number[]): Float32Array {
  const half = frequencies.length;
  const values = new Float32Array(positions.length * 2 * half);
  positions.forEach((position, row) =>
    frequencies.forEach((frequency, pair) => {
      const angle = Math.fround(position * frequency);
      values[2 * row * half + pair] = Math.cos(angle);
      values[(2 * row + 1) * half + pair] = Math.sin(angle);
    })
  );
  return values;
}

/**
 * T5's bucket for each distance from query to key, from 1 − length to length − 1: one each for the
 * nearest, then logarithmically wider ones. The encoder gives half of them to keys that come later.
 */
export function relativeBuckets(
  positions: Positions,
  stack: Stack,
  length: number,
): Int32Array | undefined {
  const relative = relativeBiasOf(positions);
  if (!relative) return undefined;
  const count = stack === "encoder" ? relative.buckets >> 1 : relative.buckets;
  const exact = count >> 1;
  return Int32Array.from({ length: 2 * length - 1 }, (_, index) => {
    const distance = index - length + 1;
    if (distance > 0 && stack === "decoder") return 0;
    const gap = Math.abs(distance);
    // Rounded as PyTorch's f32 is, so that a gap on a boundary falls on the same side.
    const share = Math.fround(Math.log(gap / exact) / Math.log(relative.maxDistance / exact));
    const bucket = gap < exact
      ? gap
      : Math.min(count - 1, exact + Math.floor(Math.fround(share * (count - exact))));
    return distance > 0 ? count + bucket : bucket;
  });
}
