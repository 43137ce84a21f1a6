/** What each word of a question says for one field of a fact. */
import type { Candidate, Setting } from "./candidates.ts";
import { type Field, WEIGHTS } from "./cues.ts";
import { type Match, matchesOf } from "./matching.ts";
import { isActor } from "./modifiers.ts";
import type { Query } from "./question.ts";
import data from "./questions.json" with { type: "json" };
import { spelled, type Token } from "./tokens.ts";
import { bestLikeness, isLight, isStop } from "./words.ts";

const MAX_DEPTH = 3;
/** What a word is worth when it is the subject's name or class, the value, or a stage of it. */
const CREDIT = { name: 0.9, noun: 0.3, value: 1, stage: 2, questionWord: 0.1 };
/** The share of its weight that a cue keeps as a light word, a word for the subject or an aside. */
const SHARE = { light: 0.5, mention: 0.25, aside: 0.6 };

/** A subject and those that it is nested in. */
export function* lineage(setting?: Setting) {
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

/** How a token bears on a field. One that does not bear on it at all is unexplained. */
export interface Bearing {
  /** It says that this field is the one asked for. */
  evidence: number;
  /** It says that this subject or value is the one meant. */
  credit: number;
  isCue: boolean;
  isExplained: boolean;
  /** It is a word for the subject, such as "order". */
  isMention?: boolean;
}

/** "Who works in Sales?" asks for the subject of the value that it gives. */
export function asksSubject({ want, tokens }: Query, { traits, value }: Field): boolean {
  return want === "who" && traits.has("column") && traits.has("name") &&
    tokens.some(({ stem }) => !isLight(stem) && value.includes(stem));
}

/** "order" and "number" say little, but "order number" is a name. */
function vagueShare({ weight, length }: Match, isMention: boolean): number {
  if (length > 1 && weight >= WEIGHTS.name) return 1;
  return isMention && !(length > 1 && weight >= WEIGHTS.spelling) ? SHARE.mention : SHARE.light;
}

export function bearingsOf(
  query: Query,
  { fields, setting }: Candidate,
  field: Field,
  mentioned: number[],
): Bearing[] {
  const { tokens, want, tense, isProgress } = query;
  const cued = matchesOf(query, field.cues);
  const isAboutValue = want === "whether" || want === "count" && field.traits.has("number") ||
    asksSubject(query, field) ||
    want === "what" && (field.traits.has("column") || field.traits.has("several"));
  // English puts what is asked first: "the total with tax".
  const aside = tokens.findIndex((token, at) =>
    data.asides.includes(spelled(token)) && at > 0 && !isStop(tokens[at - 1].stem)
  );
  return tokens.map(({ stem }, at) => {
    const { weight } = cued[at];
    if (isStop(stem)) {
      return {
        evidence: 0,
        credit: weight && CREDIT.questionWord,
        isCue: false,
        isExplained: true,
      };
    }
    const valued = setting.nouns.has(stem)
      ? 0
      : CREDIT.value * Math.max(...fields.map(({ value }) => bestLikeness(value, stem)));
    const isNoun = mentioned[at] && data.determiners.includes(spelled(tokens[at - 1]));
    const staged = isProgress || want === "whether" && tense !== "future" && !isNoun
      ? CREDIT.stage * bestLikeness(field.stages, stem)
      : 0;
    const pointing = Math.max(weight, staged, isAboutValue ? valued : 0);
    const isVague = isLight(stem) || mentioned[at] > valued;
    const share = isActor(tokens, at)
      ? SHARE.mention
      : isVague
      ? vagueShare(cued[at], mentioned[at] > 0)
      : 1;
    const naming = Math.max(mentioned[at], isLight(stem) ? 0 : valued * CREDIT.name);
    const isOwn = fields[0].cues.some(({ stems }) => stems.includes(stem)) && field !== fields[0];
    return {
      evidence: pointing * share * (aside >= 0 && at > aside ? SHARE.aside : 1),
      credit: isVague || !pointing ? naming : naming / 2,
      isCue: weight > 0 && !mentioned[at],
      isMention: mentioned[at] > 0,
      isExplained: pointing + naming > 0 || isLight(stem) || isOwn,
    };
  });
}
