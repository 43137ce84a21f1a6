/** Counts that add up over examples, from which a corpus-level score is computed at the end. */
export type Tally = Record<string, number>;

export function sumTallies(tallies: Iterable<Tally>): Tally {
  const sum: Tally = {};
  for (const tally of tallies) {
    for (const [key, count] of Object.entries(tally)) sum[key] = (sum[key] ?? 0) + count;
  }
  return sum;
}
