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

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

function fits({ want, tense }: Query, { traits, cues }: Field): boolean {
  const { fits, rejects = [], needsCue } = WANTS[want ?? ""] ?? {};
  if (tense === "past" && traits.has("future") && !traits.has("past")) return false;
  if (needsCue) {
    return cues.some(({ stems }) => stems[0] === `?${want}` || wantOfNoun(stems.at(-1)!) === want);
  }
  return (fits?.some((trait) => traits.has(trait)) ?? true) &&
    !rejects.some((trait) => traits.has(trait));
}

/** What the unexplained words cost: Infinity if one shows that something else is asked. */
function costOf(
  { tokens, want }: Query,
  setting: Setting,
  field: Field,
  bearings: Bearing[],
): number {
  const isCue = (at: number) => bearings[at]?.isCue ?? false;
  const isVagueCue = (at: number) => isCue(at) && bearings[at].evidence < WEIGHTS.ask;
  const isPolar = want === "whether";
  const isStrict = WANTS[want ?? ""]?.strict || isPolar && !field.traits.has("flag");
  // "Which gate do I head to?" is about a gate, and "Who signed it?" about signing.
  const focus = tokens.findIndex(({ stem }) => /^\?(what|count|who)$/.test(stem)) + 1 || -1;
  return sum(tokens.map(({ stem, text }, at) => {
    if (bearings[at].isExplained) return 0;
    if (!isPolar && (/^\d{3}/.test(text) || at > 0 && /^\p{Lu}\p{Ll}/u.test(text))) return Infinity;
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

function scoreField(query: Query, candidate: Candidate, field: Field, mentioned: number[]): number {
  if (!fits(query, field) && !asksSubject(query, field)) return -Infinity;
  const { usual = [], needsCue } = WANTS[query.want ?? ""] ?? {};
  const bearings = bearingsOf(query, candidate, field, mentioned);
  const evidence = sum(bearings.map(({ evidence }) => evidence));
  const cost = costOf(query, candidate.setting, field, bearings);
  const tier = usual.findIndex((traits) => traits.some((trait) => field.traits.has(trait)));
  const isUsual = cost === 0 && !candidate.fact.names &&
    (tier >= 0 && query.want !== "whether" || needsCue);
  // Questions mention a name without asking for it, and "yes" or "no" needs more than a hint.
  const isGuarded = candidate.fact.names || query.want === "whether" && !field.traits.has("flag");
  const least = isGuarded ? cost + HINT : cost;
  if (evidence <= least && !isUsual) return -Infinity;

  const isTimely = evidence > 0 && (query.tense || query.want === "when") &&
    field.traits.has(query.tense ?? "future");
  const preference = query.want === "whether"
    ? BONUS.polar
    : evidence < 1
    ? BONUS.bare
    : BONUS.usual;
  const isNested = field !== candidate.fields[0] || candidate.setting.parent !== undefined;
  return evidence + sum(bearings.map(({ credit }) => credit)) - cost +
    (tier < 0 ? 0 : preference / (tier + 1)) +
    (isTimely ? BONUS.tense : 0) + (isNested ? BONUS.nested : 0);
}

/** -Infinity if the fact does not answer. `all` is the whole question, which may name the subject. */
export function score(query: Query, candidate: Candidate, all: Token[]): number {
  const { fact, fields, setting } = candidate;
  if (!fields.some((field) => fits(query, field) || asksSubject(query, field))) return -Infinity;
  const literal = WANTS[query.want ?? ""]?.literal?.flatMap(stemsOf) ?? [];
  const mentioned = mentions(query.tokens, setting)
    .map((worth, at) => literal.includes(query.tokens[at].stem) ? 0 : worth);
  const elsewhere = all.filter(({ stem }) =>
    setting.names.has(stem) || fact.qualifiers && fields[0].value.includes(stem)
  );
  return Math.max(...fields.map((field) => scoreField(query, candidate, field, mentioned))) +
    BONUS.elsewhere * elsewhere.length;
}
