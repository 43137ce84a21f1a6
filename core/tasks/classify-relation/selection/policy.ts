/** The paper's instance selector: a logistic policy, trained by REINFORCE on a delayed reward. */
import { SELECTED } from "./verdicts.ts";

/** A sentence under its label. */
export interface Candidate {
  /** What the policy sees of it. */
  vector: Float32Array;
  /** What choosing it earns: the classifier's confidence, for its label. */
  confidence: number;
}

/** θ = {W, b}, with b last. */
export type Policy = number[];

/** Decides an action from the policy's probability of selecting. */
export type Act = (probability: number) => boolean;

export interface Move<Own = Candidate> {
  instance: Own;
  /** F(s): the sentence's vector, the mean of those chosen before it, and 1 for the bias. */
  state: Float32Array;
  probability: number;
  chosen: boolean;
}

/** Equation 3: σ(W · F(s) + b), the probability of selecting. */
export function probabilityOf(policy: Policy, state: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < state.length; i++) sum += policy[i] * state[i];
  return 1 / (1 + Math.exp(-sum));
}

/** Equation 6. */
export const epsilonAt = (episode: number, a: number) => a === 0 ? 0 : 1 / (episode / a + 1);

export const greedy: Act = (probability) => probability >= SELECTED;

export function epsilonGreedy(epsilon: number, random: () => number): Act {
  return (probability) => random() < epsilon ? random() < 0.5 : greedy(probability);
}

/** Goes through a bag, one decision a sentence. */
export function play<Own extends Candidate>(policy: Policy, bag: Own[], act: Act): Move<Own>[] {
  const size = bag[0].vector.length;
  const mean = new Float32Array(size);
  let count = 0;
  return bag.map((instance) => {
    const state = new Float32Array(2 * size + 1).fill(1);
    state.set(instance.vector);
    state.set(mean, size);
    const probability = probabilityOf(policy, state);
    const chosen = act(probability);
    if (chosen) count++;
    for (let i = 0; chosen && i < size; i++) mean[i] += (instance.vector[i] - mean[i]) / count;
    return { instance, state, probability, chosen };
  });
}

export function meanConfidence(instances: Candidate[]): number {
  return instances.reduce((sum, { confidence }) => sum + confidence, 0) / instances.length;
}

/** Equation 4: the classifier's mean confidence in those chosen. Choosing none earns `usual`. */
export function rewardOf(moves: Move[], usual: number): number {
  const chosen = moves.filter(({ chosen }) => chosen).map(({ instance }) => instance);
  return chosen.length > 0 ? meanConfidence(chosen) : usual;
}

/** Equation 5: θ ← θ + α Σ v ∇log π(s, a), where ∇log π = (a − σ) F(s). */
export function reinforce(policy: Policy, moves: Move[], value: number, rate: number): void {
  for (const { state, chosen } of moves) {
    const step = rate * value * (Number(chosen) - probabilityOf(policy, state));
    for (let i = 0; i < state.length; i++) policy[i] += step * state[i];
  }
}
