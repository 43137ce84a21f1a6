/** Orders facts as writers do: a log-linear choice of the next fact, learned online. */
import { connection, entitiesOf, type Fact } from "../graph/graph.ts";

type Weights = Map<string, number>;
/** A predicate's key, or `?` for one that the model has not learned. */
type Naming = (fact: Fact) => string;

const LEARNING_RATE = 0.03;

function features(done: Fact[], waiting: Fact[], fact: Fact, name: Naming): string[] {
  const previous = done.at(-1);
  const link = connection(previous, fact);
  const mentioned = new Set(entitiesOf(done));
  const given = `${mentioned.has(fact.subject)} ${mentioned.has(fact.object)}`;
  const others = waiting.filter((other) => other !== fact);
  const leadsOn = others.some((other) => other.subject === fact.object);
  const hasParent = others.some((other) => other.object === fact.subject);
  const leftBehind = others.some((other) => other.subject === previous?.object);
  const found = [
    `link ${link} ${given}`,
    `shape ${link} ${leadsOn} ${hasParent} ${leftBehind}`,
    `sent ${link} ${others.every((other) => other.triples[0] > fact.triples[0])}`,
    `value ${link} ${fact.object.value.type}`,
    `own ${link} ${name(fact)}`,
    ...others.map((other) => `before ${name(fact)}\t${name(other)}`),
  ];
  if (previous) found.push(`after ${link} ${name(previous)}\t${name(fact)}`);
  // What is learned of any predicate also serves the unknown ones.
  return [...found, ...link === "first" ? [] : [`any ${link}`]];
}

function choices(weights: Weights, done: Fact[], waiting: Fact[], name: Naming) {
  const scored = waiting.map((fact) => {
    const active = features(done, waiting, fact, name);
    return { fact, active, score: active.reduce((sum, key) => sum + (weights.get(key) ?? 0), 0) };
  });
  const best = Math.max(...scored.map(({ score }) => score));
  const total = scored.reduce((sum, { score }) => sum + Math.exp(score - best), 0);
  return scored.map((choice) => ({ ...choice, chance: Math.exp(choice.score - best) / total }));
}

export function learnOrder(weights: Weights, order: Fact[], name: Naming): void {
  for (let at = 0; at < order.length - 1; at++) {
    const options = choices(weights, order.slice(0, at), order.slice(at), name);
    for (const { fact, active, chance } of options) {
      const change = LEARNING_RATE * ((fact === order[at] ? 1 : 0) - chance);
      for (const key of active) {
        weights.set(key, Math.round(((weights.get(key) ?? 0) + change) * 1e4) / 1e4);
      }
    }
  }
}

/** The most likely order, by a narrow beam. The values of one property stay together. */
export function plan(weights: Weights, facts: Fact[], name: Naming): Fact[] {
  let beam = [{ done: [] as Fact[], chance: 1 }];
  for (const _ of facts) {
    beam = beam.flatMap(({ done, chance }) => {
      const options = choices(weights, done, facts.filter((fact) => !done.includes(fact)), name);
      const siblings = options.filter(({ fact }) => connection(done.at(-1), fact) === "sibling");
      return (siblings.length > 0 ? siblings : options).map((option) => ({
        done: [...done, option.fact],
        chance: chance * option.chance,
      }));
    }).sort((a, b) => b.chance - a.chance).slice(0, 3);
  }
  return beam[0].done;
}
