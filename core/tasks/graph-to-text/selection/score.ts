/** Weighs the words of a question that a fact accounts for against those that it does not. */
import { asksSubject, type Bearing, bearingsOf, lineage, mentions } from "./bearings.ts";
import type { Candidate, Setting } from "./candidates.ts";
import { type Field, WEIGHTS } from "./cues.ts";
import { headsCue, modifiesCue } from "./modifiers.ts";
import type { Query } from "./question.ts";
import { stemsOf, type Token } from "./tokens.ts";
import { isTopical, wantOfNoun, WANTS } from "./words.ts";

/** What a word costs when the fact leaves it unexplained. */
const COST = { topical: 0.9, otherField: 0.35, unknown: 0.45 };
/** These settle which of several answers is meant. */
const BONUS = { usual: 0.3, bare: 0.55, polar: 2, tense: 0.25, nested: -0.2, elsewhere: 0.05 };

/** No more evidence than the subject's own noun can give. */
const HINT = 0.55;

export const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

/** "When was it delivered?" is not answered by an estimate. */
export const isUntimely = ({ tense }: Query, { traits }: Field): boolean =>
  tense === "past" && traits.has("future") && !traits.has("past");

/** A long number or a name, which picks out one thing. */
export const isSpecific = ({ tokens, want }: Query, at: number): boolean =>
  want !== "whether" &&
  (/^\d{3}/.test(tokens[at].text) || at > 0 && /^\p{Lu}\p{Ll}/u.test(tokens[at].text));

/** "Which gate do I head to?" is about a gate, and "Who signed it?" about signing. */
export const focusOf = (tokens: Token[]): number =>
  tokens.findIndex(({ stem }) => /^\?(what|count|who)$/.test(stem)) + 1 || -1;

function fits(query: Query, field: Field): boolean {
  const [{ want }, { traits, cues }] = [query, field];
  const { fits, rejects = [], needsCue } = WANTS[want ?? ""] ?? {};
  if (isUntimely(query, field)) return false;
  if (needsCue) {
    return cues.some(({ stems }) => stems[0] === `?${want}` || wantOfNoun(stems.at(-1)!) === want);
  }
  return (fits?.some((trait) => traits.has(trait)) ?? true) &&
    !rejects.some((trait) => traits.has(trait));
}

/** What the unexplained words cost: Infinity if one shows that something else is asked. */
function costOf(
  query: Query,
  setting: Setting,
  field: Field,
  bearings: Bearing[],
): number {
  const { tokens, want } = query;
  const isCue = (at: number) => bearings[at]?.isCue ?? false;
  const isVagueCue = (at: number) => isCue(at) && bearings[at].evidence < WEIGHTS.ask;
  const isPolar = want === "whether";
  const isStrict = WANTS[want ?? ""]?.strict || isPolar && !field.traits.has("flag");
  const focus = focusOf(tokens);
  return sum(tokens.map(({ stem }, at) => {
    if (bearings[at].isExplained) return 0;
    if (isSpecific(query, at)) return Infinity;
    if (!isTopical(stem)) {
      const isAction = want === "can" && !field.traits.has("flag") && isCue(at - 1);
      const hasCue = bearings.some(({ isCue }) => isCue);
      return isStrict && (isAction || !hasCue) ? Infinity : COST.unknown;
    }
    const isRelated = lineage(setting).some(({ hasField }) => hasField(stem));
    const isParty = lineage(setting).some(({ hasParty }) => hasParty(stem));
    // A bill's "payment deadline" is its deadline, but "the doctor's phone" is not the patient's.
    const changesSense = modifiesCue(tokens, at, isRelated && !isParty ? isVagueCue : isCue);
    if (changesSense || at === focus || headsCue(tokens, at, isCue)) return Infinity;
    if (isStrict && !(isPolar && isRelated)) return Infinity;
    return isRelated || isCue(focus) ? COST.otherField : COST.topical;
  }));
}

/** What the rules make of one fact. */
export interface Appraisal {
  candidate: Candidate;
  /** The one that does best: the fact's own, or a qualifier's. */
  field: Field;
  bearings: Bearing[];
  fits: boolean;
  evidence: number;
  credit: number;
  cost: number;
  /** Its place among what a bare question usually means, or -1. */
  tier: number;
  /** -Infinity if, by its words, the fact does not answer. */
  score: number;
}

function appraiseField(
  query: Query,
  candidate: Candidate,
  field: Field,
  mentioned: number[],
): Appraisal {
  const { usual = [], needsCue } = WANTS[query.want ?? ""] ?? {};
  const isFit = fits(query, field) || asksSubject(query, field);
  const bearings = bearingsOf(query, candidate, field, mentioned);
  const evidence = sum(bearings.map(({ evidence }) => evidence));
  const credit = sum(bearings.map(({ credit }) => credit));
  const cost = costOf(query, candidate.setting, field, bearings);
  const tier = usual.findIndex((traits) => traits.some((trait) => field.traits.has(trait)));
  const appraisal = { candidate, field, bearings, fits: isFit, evidence, credit, cost, tier };
  const isUsual = cost === 0 && !candidate.fact.names &&
    (tier >= 0 && query.want !== "whether" || needsCue);
  // Questions mention a name without asking for it, and "yes" or "no" needs more than a hint.
  const isGuarded = candidate.fact.names || query.want === "whether" && !field.traits.has("flag");
  const least = isGuarded ? cost + HINT : cost;
  if (!isFit || evidence <= least && !isUsual) return { ...appraisal, score: -Infinity };

  const isTimely = evidence > 0 && (query.tense || query.want === "when") &&
    field.traits.has(query.tense ?? "future");
  const preference = query.want === "whether"
    ? BONUS.polar
    : evidence < 1
    ? BONUS.bare
    : BONUS.usual;
  const isNested = field !== candidate.fields[0] || candidate.setting.parent !== undefined;
  const score = evidence + credit - cost + (tier < 0 ? 0 : preference / (tier + 1)) +
    (isTimely ? BONUS.tense : 0) + (isNested ? BONUS.nested : 0);
  return { ...appraisal, score };
}

/** Orders even facts that the rules reject: any that they accept comes first. */
export const promise = ({ score, fits, evidence, credit }: Appraisal): number =>
  score > -Infinity ? 100 + score : Number(fits) + evidence + credit;

/** `all` is the whole question, which may name the subject. */
export function appraise(query: Query, candidate: Candidate, all: Token[]): Appraisal {
  const { fact, fields, setting } = candidate;
  const literal = WANTS[query.want ?? ""]?.literal?.flatMap(stemsOf) ?? [];
  const mentioned = mentions(query.tokens, setting)
    .map((worth, at) => literal.includes(query.tokens[at].stem) ? 0 : worth);
  const elsewhere = all.filter(({ stem }) =>
    setting.names.has(stem) || fact.qualifiers && fields[0].value.includes(stem)
  );
  const best = fields.map((field) => appraiseField(query, candidate, field, mentioned))
    .reduce((best, each) => promise(each) > promise(best) ? each : best);
  return { ...best, score: best.score + BONUS.elsewhere * elsewhere.length };
}
