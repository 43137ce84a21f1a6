/** A multinomial logistic model over the choices and "none of them", whose score is 0. */
import type { Choice, Features } from "./choices.ts";

export type Weights = Record<string, number>;

/** Over a half, since a wrong fact is worse than none. */
const THRESHOLD = 0.52;

/** For a field that no word points to, while some word points elsewhere: small talk gets here. */
const UNCUED_THRESHOLD = 0.6;

/** Enough for a choice of the rules that accounts for every word. */
const BENEFIT = 0.2;

export function probabilities(choices: { features: Features }[], weights: Weights): number[] {
  const scores = choices.map(({ features }) =>
    Object.entries(features).reduce((sum, [name, value]) => sum + value * (weights[name] ?? 0), 0)
  );
  const top = Math.max(0, ...scores);
  const total = scores.reduce((sum, score) => sum + Math.exp(score - top), Math.exp(-top));
  return scores.map((score) => Math.exp(score - top) / total);
}

export function choose(choices: Choice[], weights: Weights): Choice | undefined {
  const each = probabilities(choices, weights);
  const isPlain = choices[0]?.isRuled && choices[0].cost === 0 && each[0] >= BENEFIT;
  return isPlain
    ? choices[0]
    : choices.find(({ evidence, cost }, at) =>
      each[at] >= (evidence === 0 && cost > 0 ? UNCUED_THRESHOLD : THRESHOLD)
    );
}
