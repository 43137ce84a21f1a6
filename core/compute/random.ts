/** Counter-based randomness: a draw depends on its seed and its number alone, so none is saved. */

/** MurmurHash3's finaliser: a bijection of 32-bit integers that changes every bit. */
export function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
}

/** 2³² over the golden ratio: its multiples spread evenly over the 32-bit integers. */
export const GOLDEN = 0x9e3779b9;

/** Combines integers (safe ones, of any size) into one uint32 seed. Their order matters. */
export function mixSeed(...parts: number[]): number {
  let seed = parts.length;
  for (const part of parts) {
    seed = scramble((seed + GOLDEN) ^ part);
    seed = scramble((seed + GOLDEN) ^ Math.floor(part / 2 ** 32));
  }
  return seed;
}

/** Uniform draws from [0, 1). */
export function randomStream(seed: number): () => number {
  const key = mixSeed(seed);
  let counter = 0;
  // The key enters twice, so that two streams are not shifted copies of one sequence.
  return () => scramble(scramble(Math.imul(counter++, GOLDEN) + key) ^ key) / 2 ** 32;
}

/** Normal draws with mean 0. */
export function normalValues(count: number, deviation: number, seed: number): Float32Array {
  const random = randomStream(seed);
  const values = new Float32Array(count);
  for (let i = 0; i < count; i++) {
    const radius = Math.sqrt(-2 * Math.log(1 - random()));
    values[i] = deviation * radius * Math.cos(2 * Math.PI * random());
  }
  return values;
}
