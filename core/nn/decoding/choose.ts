/** Picking tokens from one row of log-probabilities. `allowed` undefined means every token. */

export interface Sampling {
  seed: number;
  temperature?: number;
  /** Draws only from this many of the likeliest tokens. */
  topK?: number;
  /** Draws only from the likeliest tokens that together have this probability. */
  topP?: number;
}

/** Up to `count` tokens, likeliest first; of equals, the one listed first. */
export function likeliest(
  scores: Float32Array,
  allowed: ArrayLike<number> | undefined,
  count: number,
): number[] {
  const best: number[] = [];
  let floor = -Infinity;
  for (let i = 0, end = (allowed ?? scores).length; i < end; i++) {
    const token = allowed ? allowed[i] : i;
    const score = scores[token];
    if (!(score > floor)) continue;
    let place = Math.min(best.length, count - 1);
    for (; place > 0 && scores[best[place - 1]] < score; place--) best[place] = best[place - 1];
    best[place] = token;
    if (best.length === count) floor = scores[best[count - 1]];
  }
  return best;
}

/** The token that a `draw` from [0, 1) falls on. */
export function sample(
  scores: Float32Array,
  allowed: ArrayLike<number> | undefined,
  { temperature = 1, topK, topP = 1 }: Sampling,
  draw: number,
): number {
  const [top] = likeliest(scores, allowed, 1);
  const weight = (token: number) => Math.exp((scores[token] - scores[top]) / temperature);
  let tokens = topK ? likeliest(scores, allowed, topK) : Array.from(allowed ?? scores.keys());
  let total = tokens.reduce((sum, token) => sum + weight(token), 0);
  if (topP < 1) {
    // Tokens below this weight cannot add up to the share that is cut, so they need no sorting.
    const negligible = (1 - topP) * total / tokens.length;
    const ranked = tokens.filter((token) => weight(token) >= negligible).sort((a, b) =>
      scores[b] - scores[a]
    );
    const enough = topP * total;
    total = 0;
    tokens = ranked.filter((token) => total < enough && (total += weight(token)));
  }
  let left = draw * total;
  return tokens.find((token) => (left -= weight(token)) < 0) ?? top;
}
