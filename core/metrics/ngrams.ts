export function ngramCounts(items: string[], order: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (let start = 0; start + order <= items.length; start++) {
    const ngram = items.slice(start, start + order).join(" ");
    counts.set(ngram, (counts.get(ngram) ?? 0) + 1);
  }
  return counts;
}

/** Each n-gram matches at most as often as the reference that has it most. */
export function clippedMatches(
  hypothesis: Map<string, number>,
  references: Map<string, number>[],
): number {
  let matches = 0;
  for (const [ngram, count] of hypothesis) {
    matches += Math.min(count, Math.max(...references.map((counts) => counts.get(ngram) ?? 0)));
  }
  return matches;
}
