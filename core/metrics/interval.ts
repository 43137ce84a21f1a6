const Z_95 = 1.959964;

/** Wilson's 95% interval for a share. */
export function wilson(hits: number, count: number): [low: number, high: number] {
  const square = Z_95 ** 2;
  const half = Z_95 * Math.sqrt(hits * (count - hits) / (count || 1) + square / 4);
  const middle = hits + square / 2;
  return [Math.max(0, middle - half) / (count + square), (middle + half) / (count + square)];
}
