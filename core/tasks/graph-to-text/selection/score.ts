/** Weighs the words of a question that a fact accounts for against those that it does not. */
import type { Candidate, Setting } from "./candidates.ts";
import { type Field, WEIGHTS } from "./cues.ts";
import type { Query } from "./question.ts";
import data from "./questions.json" with { type: "json" };
import { isKorean, stemsOf, type Token } from "./tokens.ts";
import { isLight, isStop, isTopical, likeness, wantOfNoun, WANTS } from "./words.ts";

const MAX_DEPTH = 3;
/** What a word is worth when it names the subject, its class, or the value. */
const CREDIT = { name: 0.9, noun: 0.3, value: 1, stage: 2, elsewhere: 0.05 };
/** What a word costs when the fact leaves it unexplained. */
const COST = { topical: 0.9, otherField: 0.35, unknown: 0.45 };
/** These only settle ties. */
const BONUS = {
  usual: 0.3,
  bare: 0.45,
  questionWord: 0.1,
  longerCue: 0.05,
  tense: 0.25,
  nested: -0.2,
};
/** The share of its weight that a cue keeps if it is a light word, or a word for the subject. */
const SHARE = { light: 0.5, mention: 0.25, aside: 0.8 };

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const spelled = (token?: Token) => token?.text.toLowerCase() ?? "";
const best = (stems: Iterable<string>, stem: string) =>
  Iterator.from(stems).reduce((most, other) => Math.max(most, likeness(other, stem)), 0);

function* lineage(setting?: Setting) {
  for (let depth = 0; setting && depth < MAX_DEPTH; depth++, setting = setting.parent) {
    yield setting;
  }
}

/** What each token is worth as a mention of the subject, or of what it belongs to. */
export function mentions(tokens: Token[], setting: Setting): number[] {
  return tokens.map(({ stem }) =>
    isStop(stem) ? 0 : Math.max(
      ...lineage(setting).map(({ names, nouns, values }) =>
        Math.max(
          CREDIT.name * best(names, stem),
          values.has(stem) && !isLight(stem) ? CREDIT.noun * 2 : 0,
          nouns.has(stem) ? CREDIT.noun : 0,
        )
      ),
    )
  );
}

/** The weight of the best cue that each token is part of. */
function cueWeights({ tokens, want }: Query, { cues }: Field) {
  const weights = tokens.map(() => ({ weight: 0, length: 0 }));
  for (const { stems, weight } of cues) {
    // "When does it renew?" has all of "renewal date".
    const needed = stems.filter((stem) =>
      !isImplied(stem, want) || tokens.some((token) => likeness(token.stem, stem))
    );
    const found = needed.map((stem) => tokens.map((token) => likeness(token.stem, stem)));
    const least = Math.min(...found.map((each) => Math.max(...each)));
    if (needed.length === 0 || least === 0) continue;
    const worth = weight * least + BONUS.longerCue * (needed.length - 1);
    for (const each of found) {
      each.forEach((like, at) => {
        if (like > 0 && worth > weights[at].weight) {
          weights[at] = { weight: worth, length: stems.length };
        }
      });
    }
  }
  return weights;
}

function isImplied(stem: string, want?: string): boolean {
  const implied = WANTS[wantOfNoun(stem) ?? ""]?.fits?.[0];
  return implied !== undefined && (WANTS[want ?? ""]?.fits?.slice(0, 2).includes(implied) ?? false);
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

const isBare = ({ ending = "" }: Token) => ending === "" || ending === "의";
const isKoreanVerb = ({ ending = "", text }: Partial<Token> = {}) =>
  ending === text || /^[하한할해했되된될돼됐]/.test(ending);

/** In "the driver's phone" and "the fee for canceling", the word at `at` says whose or which. */
function modifiesCue(tokens: Token[], at: number, isCue: (at: number) => boolean): boolean {
  const word = (at: number) => spelled(tokens[at]);
  const before = data.determiners.includes(word(at - 1)) ? at - 2 : at - 1;
  if (data.prepositions.includes(word(before)) && isCue(before - 1)) return true;
  if (word(at + 1) === "s") return isCue(at + 2);
  // In "does the coverage begin" and "is the technician coming", the cue is the verb.
  const carrier = tokens.slice(0, at).findLastIndex((token) =>
    data.verbCarriers.includes(spelled(token))
  );
  const isSubject = carrier >= 0 && !data.pronouns.includes(word(carrier + 1)) && !isCue(at + 2) ||
    /(ing|ed)$/.test(word(at + 1)) || isKoreanVerb(tokens[at + 1]);
  const next = tokens[at + 1]?.stem.startsWith("-") && !isCue(at + 1) ? at + 2 : at + 1;
  return isBare(tokens[next - 1]) && isCue(next) && !isSubject;
}

/** In "the doctor's phone" and `담당자 연락처`, the word at `at` is what is asked, and the cue is not. */
function headsCue(tokens: Token[], at: number, isCue: (at: number) => boolean): boolean {
  return isKorean(tokens[at].text)
    ? isCue(at - 1) && isBare(tokens[at - 1]) && !isKoreanVerb(tokens[at])
    : spelled(tokens[at - 1]) === "s" && isCue(at - 2);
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
  const cued = cueWeights(query, field);
  const isAboutValue = want === "whether" || want === "what" || asksSubject(query, field);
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
      : CREDIT.value * Math.max(...fields.map(({ value }) => best(value, stem)));
    const isNoun = mentioned[at] && data.determiners.includes(spelled(tokens[at - 1]));
    const staged = want === "whether" && tense !== "future" && !isNoun
      ? CREDIT.stage * best(field.stages, stem)
      : 0;
    const pointing = Math.max(weight, staged, isAboutValue ? valued : 0);
    // "order" and "number" say little, but "order number" is a name.
    const isVague = isLight(stem) || mentioned[at] > valued;
    const isName = length > 1 && weight >= WEIGHTS.spelling;
    const share = !isVague ? 1 : isName || !mentioned[at] ? SHARE.light : SHARE.mention;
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
      return isStrict && !bearings.some(({ isCue }) => isCue) ? Infinity : COST.unknown;
    }
    const has = (key: "fields" | "parties") => lineage(setting).some((own) => best(own[key], stem));
    const isRelated = has("fields");
    // A bill's "payment deadline" is its deadline, but "the doctor's phone" is not the patient's.
    const changesSense = modifiesCue(tokens, at, isRelated && !has("parties") ? isVagueCue : isCue);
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
  const isUsual = cost === 0 && (tier >= 0 && query.want !== "whether" || needsCue);
  // A name or an id is all over a question that does not ask for it.
  const least = candidate.fact.names ? cost + WEIGHTS.word : cost;
  if (evidence <= least && !isUsual) return -Infinity;

  const isTimely = evidence > 0 && (query.tense || query.want === "when") &&
    field.traits.has(query.tense ?? "future");
  const isNested = field !== candidate.fields[0] || candidate.setting.parent !== undefined;
  return evidence + sum(bearings.map(({ credit }) => credit)) - cost +
    (tier < 0 ? 0 : (evidence < 1 ? BONUS.bare : BONUS.usual) / (tier + 1)) +
    (isTimely ? BONUS.tense : 0) + (isNested ? BONUS.nested : 0);
}

/** -Infinity if the fact does not answer. `all` is the whole question, which may name the subject. */
export function score(query: Query, candidate: Candidate, all: Token[]): number {
  const { fact, fields, setting } = candidate;
  const literal = WANTS[query.want ?? ""]?.literal?.flatMap(stemsOf) ?? [];
  const mentioned = mentions(query.tokens, setting)
    .map((worth, at) => literal.includes(query.tokens[at].stem) ? 0 : worth);
  const elsewhere = all.filter(({ stem }) =>
    setting.names.has(stem) || fact.qualifiers && fields[0].value.includes(stem)
  );
  return Math.max(...fields.map((field) => scoreField(query, candidate, field, mentioned))) +
    CREDIT.elsewhere * elsewhere.length;
}
