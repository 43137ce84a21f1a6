/** Weighs the words of a question that a fact accounts for against those that it does not. */
import type { Candidate, Setting } from "./candidates.ts";
import { type Field, WEIGHTS } from "./cues.ts";
import { matchesOf } from "./matching.ts";
import { headsCue, isActor, modifiesCue } from "./modifiers.ts";
import type { Query } from "./question.ts";
import data from "./questions.json" with { type: "json" };
import { spelled, stemsOf, type Token } from "./tokens.ts";
import { bestLikeness, isLight, isStop, isTopical, wantOfNoun, WANTS } from "./words.ts";

const MAX_DEPTH = 3;
/** What a word is worth when it names the subject, its class, or the value. */
const CREDIT = { name: 0.9, noun: 0.3, value: 1, stage: 2, elsewhere: 0.05 };
/** What a word costs when the fact leaves it unexplained. */
const COST = { topical: 0.9, otherField: 0.35, unknown: 0.45 };
/** These settle which of several answers is meant. */
const BONUS = {
  usual: 0.3,
  bare: 0.55,
  polar: 2,
  questionWord: 0.1,
  tense: 0.25,
  nested: -0.2,
};
/** The share of its weight that a cue keeps if it is a light word, or a word for the subject. */
const SHARE = { light: 0.5, mention: 0.25, aside: 0.6 };

/** No more evidence than the subject's own noun can give. */
const HINT = 0.55;

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

function* lineage(setting?: Setting) {
  for (let depth = 0; setting && depth < MAX_DEPTH; depth++, setting = setting.parent) {
    yield setting;
  }
}

/** What each token is worth as a mention of the subject, or of what it belongs to. */
export function mentions(tokens: Token[], setting: Setting): number[] {
  const owners = [...lineage(setting)];
  return tokens.map(({ stem }) =>
    isStop(stem) ? 0 : Math.max(
      ...owners.map(({ names, nouns, values }) =>
        Math.max(
          CREDIT.name * bestLikeness(names, stem),
          values.has(stem) && !isLight(stem) ? CREDIT.noun * 2 : 0,
          nouns.has(stem) ? CREDIT.noun : 0,
        )
      ),
    )
  );
}

function fits({ want, tense }: Query, { traits, cues }: Field): boolean {
  const { fits, rejects = [], needsCue } = WANTS[want ?? ""] ?? {};
  if (tense === "past" && traits.has("future") && !traits.has("past")) return false;
  if (needsCue) {
    return cues.some(({ stems }) => stems[0] === `?${want}` || wantOfNoun(stems.at(-1)!) === want);
  }
  return (fits?.some((trait) => traits.has(trait)) ?? true) &&
    !rejects.some((trait) => traits.has(trait));
}

/** How a token bears on a field. One that does not bear on it at all is unexplained. */
interface Bearing {
  /** It says that this field is the one asked for. */
  evidence: number;
  /** It says that this subject or value is the one meant. */
  credit: number;
  isCue: boolean;
  isExplained: boolean;
}

/** "Who works in Sales?" asks for the subject of the value that it gives. */
function asksSubject({ want, tokens }: Query, { traits, value }: Field): boolean {
  return want === "who" && traits.has("column") && traits.has("name") &&
    tokens.some(({ stem }) => !isLight(stem) && value.includes(stem));
}

function bearingsOf(
  query: Query,
  { fields, setting }: Candidate,
  field: Field,
  mentioned: number[],
): Bearing[] {
  const { tokens, want, tense } = query;
  const cued = matchesOf(query, field.cues);
  const isAboutValue = want === "whether" || want === "count" && !field.traits.has("column") ||
    asksSubject(query, field) ||
    want === "what" && (field.traits.has("column") || field.traits.has("several"));
  // English puts what is asked first: "the total with tax".
  const aside = tokens.findIndex((token, at) =>
    data.asides.includes(spelled(token)) && at > 0 && !isStop(tokens[at - 1].stem)
  );
  return tokens.map(({ stem }, at) => {
    const { weight, length } = cued[at];
    if (isStop(stem)) {
      return { evidence: 0, credit: weight && BONUS.questionWord, isCue: false, isExplained: true };
    }
    const valued = setting.nouns.has(stem)
      ? 0
      : CREDIT.value * Math.max(...fields.map(({ value }) => bestLikeness(value, stem)));
    const isNoun = mentioned[at] && data.determiners.includes(spelled(tokens[at - 1]));
    const staged = want === "whether" && tense !== "future" && !isNoun
      ? CREDIT.stage * bestLikeness(field.stages, stem)
      : 0;
    const pointing = Math.max(weight, staged, isAboutValue ? valued : 0);
    // "order" and "number" say little, but "order number" is a name.
    const isVague = isLight(stem) || mentioned[at] > valued;
    const isName = length > 1 && weight >= WEIGHTS.spelling;
    const share = isActor(tokens, at)
      ? SHARE.mention
      : !isVague || length > 1 && weight >= WEIGHTS.name
      ? 1
      : isName || !mentioned[at]
      ? SHARE.light
      : SHARE.mention;
    const naming = Math.max(mentioned[at], isLight(stem) ? 0 : valued * CREDIT.name);
    const isOwn = fields[0].cues.some(({ stems }) => stems.includes(stem)) && field !== fields[0];
    return {
      evidence: pointing * share * (aside >= 0 && at > aside ? SHARE.aside : 1),
      credit: isVague || !pointing ? naming : naming / 2,
      isCue: weight > 0 && !mentioned[at],
      isExplained: pointing + naming > 0 || isLight(stem) || isOwn,
    };
  });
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
      return isStrict &&
          (!bearings.some(({ isCue }) => isCue) ||
            want === "can" && !field.traits.has("flag") && isCue(at - 1))
        ? Infinity
        : COST.unknown;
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
  const isNested = field !== candidate.fields[0] || candidate.setting.parent !== undefined;
  return evidence + sum(bearings.map(({ credit }) => credit)) - cost +
    (tier < 0
      ? 0
      : (query.want === "whether" ? BONUS.polar : evidence < 1 ? BONUS.bare : BONUS.usual) /
        (tier + 1)) +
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
    CREDIT.elsewhere * elsewhere.length;
}
