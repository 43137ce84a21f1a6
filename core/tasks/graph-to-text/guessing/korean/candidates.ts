/** Every frame that the grammar allows for a Korean predicate. They differ in the value's particle. */
import { particleAfter } from "../../../../text/korean/particles.ts";
import { type Candidate, type Guess, isMeasure, isTime, type ValueType } from "../candidate.ts";
import { flagFrame } from "./flags.ts";
import { impliedVerb, plainVerb, splitParticle, usualParticle, verbKey } from "./verbs.ts";

const AFTER_ACTIVE = ["을", "에", "에서", "에게", "으로", "과", "으로부터"];
/** In running text 으로 and 에서 often stand before a passive, but a predicate's value seldom so. */
const AFTER_PASSIVE = ["에 의해", "에", "에게", "과"];

export function nounFrame(noun: string): Guess {
  return { frame: `{s}의 ${noun}${particleAfter(noun, "은")} {o}이다`, noun };
}

export const verbFrame = (particle: string, verb: string) => `{s}은 {o}${particle} ${verb}`;

function byParticle(verb: string): Candidate[] {
  const key = verbKey(verb);
  const isPassive = /(되었|졌)다$/.test(key);
  const usual = usualParticle(verb);
  const unmarked = /[어아여혀려겨져] 있/.test(verb) ? "에" : isPassive ? "에 의해" : "을";
  const particles = new Set([
    unmarked,
    ...usual ? [usual] : isPassive ? AFTER_PASSIVE : AFTER_ACTIVE,
  ]);
  return [...particles].map((
    particle,
  ) => ({
    frame: verbFrame(particle, verb),
    prior: particle === usual ? 5 : particle === unmarked ? 1.5 : 0,
    features: [],
    lexicalFeatures: [`${particle}|${key}`],
  }));
}

/** Undefined if the verb leaves the particle open. */
function fixedFrame(particle: string | undefined, verb: string, value: ValueType) {
  if (verb === "이다") return "{s}은 {o}이다";
  if (isTime(value) && (!particle || particle.startsWith("에"))) return `{s}은 {when o} ${verb}`;
  if (particle) return verbFrame(particle, verb);
  // A verb that brings its own object ("진단을 받았다") leaves the value to modify it.
  if (/[을를] /.test(verb)) {
    return verbFrame(/^진단/.test(verb) || isMeasure(value) ? "" : "의", verb);
  }
  if (/[이가] 있다$/.test(verb)) return verbFrame("에", verb);
  if (/ 수 [있없]다$/.test(verb)) return verbFrame("을", verb);
  if (usualParticle(verb) === "이") return verbFrame("이", verb);
  if (isMeasure(value)) return verbFrame(/되었다$/.test(verbKey(verb)) ? "" : "을", verb);
}

export function koreanCandidates(words: string[], value: ValueType): Candidate[] {
  const only = (guess: Guess) => [{ ...guess, prior: 0, features: [], lexicalFeatures: [] }];
  if (value.type === "flag") return only({ frame: flagFrame(words.join(" "), value.on ?? true) });
  const { particle, rest } = splitParticle(words.join(" "));

  const verb = plainVerb(rest) ?? (particle && impliedVerb(particle, rest));
  if (!verb) return only(nounFrame(rest));
  const frame = fixedFrame(particle, verb, value);
  return frame ? only({ frame }) : byParticle(verb);
}
