/** The words by which a question may point to a fact, and the traits of its value. */
import type { Entity, Fact, Qualifier } from "../graph/graph.ts";
import { spellValue, valueType } from "../graph/spell.ts";
import type { Concept, Sense } from "../lexicon/entry.ts";
import { classNamed, placeNamed, stateNamed } from "../lexicon/values.ts";
import terms from "../lexicon/values/terms.json" with { type: "json" };
import koreanNouns from "../lexicon/values/words.json" with { type: "json" };
import { guessedTrait } from "./heads.ts";
import data from "./questions.json" with { type: "json" };
import { isKorean, isWhole, stemSet, stemsOf } from "./tokens.ts";
import { isStop, likeness } from "./words.ts";

/** A question has the cue if it has all of its stems. */
export interface Cue {
  stems: string[];
  weight: number;
}

/** One predicate and value: a fact's own, or a qualifier's. */
export interface Field {
  cues: Cue[];
  fact: Fact;
  sense?: Sense;
  /** Its value's type, its sense's reading, `topic:…` and `id:…`, which `wants` refer to. */
  traits: Set<string>;
  /** The kind that its subject must be. */
  about?: string;
  /** The words of the value. */
  value: string[];
  /** The stages that a status tells of: "delivered" also answers "Has it shipped?". */
  stages: string[];
}

export type Tokeniser = (text: string) => string[];

export const WEIGHTS = { name: 2, spelling: 1.4, ask: 1.2, word: 0.7 };
const MAX_VALUE_WORDS = 12;
const STAGES = data.stages.map((words) => [...stemSet(words)].filter((stem) => !isStop(stem)));
const ANY_STAGE = [...stemSet(data.anyStage)].filter((stem) => !isStop(stem));
const TRANSLATIONS = new Map<string, string[]>();
for (const pair of [...Object.entries(koreanNouns), ...Object.entries(terms)] as string[][]) {
  for (const [from, to] of [pair, pair.toReversed()]) {
    TRANSLATIONS.set(from.toLowerCase(), [...TRANSLATIONS.get(from.toLowerCase()) ?? [], to]);
  }
}

const content = (stems: string[]) => stems.filter((stem) => !isStop(stem));
export const withoutSlots = (frame = "") => frame.replace(/\{[^}]*\}\p{sc=Hangul}*|\(s\)/gu, " ");

export function translations(word: string): string[] {
  const known = placeNamed(word) ?? classNamed(word);
  return [...TRANSLATIONS.get(word.toLowerCase()) ?? [], ...known ? [known.en, known.ko] : []];
}

/** The words of a name or a value, in both languages where the lexicon has them. */
export function wordsOf({ value }: Entity, tokenise: Tokeniser): string[] {
  if (value.type === "flag" || value.type === "node") return [];
  const text = value.type === "numbered" ? value.id : spellValue(value, "en");
  const words = text.split(/[\s_]+/);
  if (words.length > MAX_VALUE_WORDS) return [];
  const isWorded = /^(name|address|text)$/.test(value.type);
  const others = isWorded ? [text, ...words].flatMap(translations) : [];
  if (value.type === "date" || value.type === "hours") others.push(spellValue(value, "ko"));
  return [...new Set(content([text, ...others].flatMap(tokenise)))].filter(isWhole);
}

export function cuesOf(
  { predicate }: Qualifier,
  sense: Sense | undefined,
  tokenise: Tokeniser,
): Cue[] {
  const { words, gloss = [] } = predicate;
  const { id = "", names = [], asks = [] }: Partial<Concept> = sense ?? {};
  const isGuess = sense === predicate.concepts[0] && predicate.concepts[0]?.if !== undefined;
  const named = (weight: number) => (stems: string[]) => ({ stems: content(stems), weight });
  const own = [words, gloss].map((each) => tokenise(each.join(" ")));
  const translated = [...words, ...own[0].filter(isKorean)].map((word) =>
    translations(word).flatMap(stemsOf)
  );
  // With no concept, the predicate's words are all that a question can go by.
  const verbs = [withoutSlots(sense?.en), withoutSlots(sense?.ko).split(" ").at(-1)!];
  const loose = [...own, ...translated, ...verbs.map(stemsOf)].flat();
  return [
    ...[...own, ...(sense?.noun ?? []).map(stemsOf)].map(named(WEIGHTS.name)),
    ...[id, ...names].filter((name) => !/\d|\p{Ll}\p{Lu}/u.test(name)).map(stemsOf)
      .map(named(WEIGHTS.spelling)),
    ...(isGuess ? predicate.concepts.flatMap((each) => each.asks ?? []) : asks).map((ask) => ({
      stems: stemsOf(ask),
      weight: WEIGHTS.ask,
    })),
    ...loose.map((stem) => named(sense ? WEIGHTS.word : WEIGHTS.ask)([stem])),
  ].filter(({ stems }) => stems.length > 0);
}

function tenseOf({ predicate }: Qualifier, sense?: Sense): string | undefined {
  const frame = withoutSlots(sense?.en?.split(" // ")[0]);
  const words = [...predicate.words, ...`${sense?.noun[0]} ${frame}`.split(/\s+/)];
  if (words.some((word) => data.future.some((mark) => word.startsWith(mark)))) return "future";
  const isPast = words.some((word) => data.past.includes(word)) || /^\s*\w+ed\b/.test(frame);
  return isPast ? "past" : undefined;
}

function traitsOf(field: Qualifier, sense?: Sense & { id?: string }): string[] {
  const { value } = field.object;
  const type = valueType(value);
  const isNamed = type === "name" || type === "node";
  return [
    type,
    sense?.object ?? guessedTrait(field),
    sense && `id:${sense.id}`,
    sense && `topic:${sense.topic}`,
    // A name that nothing is known of may be anyone's, or any place's.
    isNamed && !sense?.object && "label",
    (value.type === "date" && value.time ||
      isNamed && /\d:\d|\d ?[ap]m|\d시/i.test(field.object.source)) && "time",
    (isNamed || type === "text") && /^\W?\d|\d ?\p{L}/u.test(field.object.source) &&
    !sense?.object && "number",
    isNamed && data.days.some((day) => field.object.source.toLowerCase().includes(day)) && "date",
    isNamed && !sense?.object && /^\p{Ll}/u.test(field.object.source) && "word",
    isNamed && !sense?.object && /\d/.test(field.object.source) && "figure",
    value.type === "year" && "year",
    type === "range" && value.type === "range" && valueType((value.min ?? value.max)!),
    /^(date|time)$/.test(type) && tenseOf(field, sense),
  ].filter((trait) => typeof trait === "string");
}

export function fieldOf(
  field: Fact,
  sense: Sense | undefined,
  cues: Cue[],
  tokenise: Tokeniser,
): Field {
  const { value } = field.object;
  const traits = new Set(traitsOf(field, sense));
  const words = field.names ? [] : wordsOf(field.object, tokenise);
  const isStatus = sense ? sense.object === "state" : /status|상태/.test(field.predicate.key);
  const state = value.type === "name" && isStatus ? stateNamed(value.name) : undefined;
  const phrases = state ? [...state.names ?? [], ...[state.en, state.ko].map(withoutSlots)] : [];
  const said = content([...words, ...phrases.flatMap(stemsOf)]);
  const stages = isStatus
    ? STAGES.filter((stage) => stage.some((one) => said.some((other) => likeness(one, other))))
    : [];
  if (isStatus && stages.includes(STAGES[0])) traits.add("id:status of goods");
  return {
    cues,
    fact: field,
    sense,
    traits,
    about: sense?.about,
    value: words,
    stages: [
      ...isStatus ? said : [],
      ...stages.flat(),
      ...isStatus && sense?.topic !== "availability" ? ANY_STAGE : [],
    ],
  };
}
