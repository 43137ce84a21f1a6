/** Rules that change the scores of the next token, as transformers' logits processors do. */

export interface TokenRules {
  /** Divides a positive score, or multiplies a negative one, for each token that is already there. */
  repetitionPenalty?: number;
  /** No run of this many tokens comes twice. */
  noRepeatedNgram?: number;
  /** Runs of tokens that may not be completed. */
  banned?: number[][];
  bannedFirst?: number[];
  /** The output cannot end before this many tokens, with or without what the decoder has read. */
  minLength?: number;
  minNewTokens?: number;
  /** The token after a decoder's start. */
  forcedFirst?: number;
  /** The token that takes the last place there is. */
  forcedLast?: number;
  /** The scores become log-probabilities again afterwards. */
  renormalise?: boolean;
}

export interface Progress {
  /** All that the decoder has read and written. */
  sequence: number[];
  /** How many of those it wrote, and the most that it may write. */
  written: number;
  limit: number;
  ends: number[];
}

/** Changes the scores in place. */
export function applyRules(scores: Float32Array, rules: TokenRules, progress: Progress): void {
  const { sequence, written, limit, ends } = progress;
  const { repetitionPenalty: penalty = 1, noRepeatedNgram: size = 0 } = rules;
  const forced = (written === limit - 1 ? rules.forcedLast : undefined) ??
    (sequence.length === 1 ? rules.forcedFirst : undefined);
  if (forced !== undefined) return void (scores.fill(-Infinity)[forced] = 0);

  for (const token of penalty === 1 ? [] : new Set(sequence)) {
    scores[token] *= scores[token] < 0 ? penalty : 1 / penalty;
  }
  const ban = (token: number) => scores[token] = -Infinity;
  function banCompletionOf(run: number[]) {
    const start = sequence.length - run.length + 1;
    if (run.slice(0, -1).every((token, i) => sequence[start + i] === token)) ban(run.at(-1)!);
  }
  for (let end = size; size > 0 && end <= sequence.length; end++) {
    banCompletionOf(sequence.slice(end - size, end));
  }
  rules.banned?.forEach(banCompletionOf);
  if (written === Number(sequence.length - written === 1 && rules.forcedFirst !== undefined)) {
    rules.bannedFirst?.forEach(ban);
  }
  const isShort = rules.minNewTokens === undefined
    ? sequence.length < (rules.minLength ?? 0)
    : written < rules.minNewTokens;
  if (isShort) ends.forEach(ban);
  if (rules.renormalise) renormalise(scores);
}

function renormalise(scores: Float32Array): void {
  let [most, total] = [-Infinity, 0];
  for (let i = 0; i < scores.length; i++) most = Math.max(most, scores[i]);
  for (let i = 0; i < scores.length; i++) total += Math.exp(scores[i] - most);
  const shift = most + Math.log(total);
  for (let i = 0; i < scores.length; i++) scores[i] -= shift;
}
