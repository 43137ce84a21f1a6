/** Every frame that the grammar allows for an English predicate, with what the ranker may weigh. */
import { isA } from "../../lexicon/kinds.ts";
import {
  type Candidate,
  isMeasure,
  isTime,
  type PredicateWords,
  type ValueType,
} from "../candidate.ts";
import { type Animacy, clauseReadings } from "./clauses.ts";
import { type Word, wordOf } from "./dictionary.ts";
import { flagReadings } from "./flags.ts";
import { nounReadings } from "./nouns.ts";
import type { Reading } from "./phrases.ts";

/** Frames that the grammar scores this far under its best are ungrammatical, and are not offered. */
const MAX_DEFICIT = 3.5;

const quarters = (share: number) => Math.round(4 * share);

function shapeOf(word: Word): string {
  if (word.isPreposition) return word.text;
  const forms = word.verb?.forms.join() ?? "";
  return `${quarters(word.noun)}${quarters(word.adjective)}${word.isPlural ? "s" : ""}${forms}`;
}

function featuresOf(reading: Reading, words: Word[], value: ValueType, animacy: Animacy): string[] {
  const { rule, head, variant, clause } = reading;
  const type = isTime(value) ? "time" : isMeasure(value) ? "measure" : value.type;
  const next = words[words.indexOf(head) + 1];
  const after = next === undefined ? type : next.isPreposition ? next.text : "noun";
  const cues = [
    "",
    `type ${value.type}`,
    `variant ${variant} ${type}`,
    `length ${Math.min(words.length, 4)} ${type}`,
    `shape ${shapeOf(head)} ${after}`,
    `word ${head.text}`,
    `word ${head.text} ${after}`,
  ];
  if (clause === undefined) {
    const inner = words.find((word) => word.isPreposition)?.text;
    cues.push(
      `field ${head.field} ${type}`,
      `suffix ${head.text.slice(-3)} ${type}`,
      `inner ${inner} ${type}`,
      `first ${words[0].text}`,
      `last ${words.at(-1)!.text}`,
    );
  }
  const features = cues.map((cue) => `${rule}|${cue}`);
  if (clause === undefined || head.verb === undefined) return features;
  // Voice and tense are learned apart, so that each is shared by all the rules that have it.
  const { lemma, field, intransitive: { person, thing } } = head.verb;
  const voice = [
    `verb ${lemma}`,
    `verb ${lemma} ${after}`,
    `after ${after}`,
    `intransitive ${person} ${thing}`,
    `field ${field} ${after}`,
    ...animacy
      ? [`${animacy} ${after}`, `${animacy} ${lemma}`, `${animacy} ${person} ${thing}`]
      : [],
  ];
  const tense = [`verb ${lemma}`, `after ${after}`, `field ${field}`];
  const isOpenPast = rule.endsWith("active") || clause.voice === "passive";
  return [
    ...features,
    ...isOpenPast ? voice.map((cue) => `${clause.voice}|${cue}`) : [],
    ...clause.voice === "passive" ? tense.map((cue) => `past ${clause.isPast}|${cue}`) : [],
  ];
}

export function englishCandidates(
  predicate: PredicateWords,
  value: ValueType,
): (Candidate & Reading)[] {
  const words = predicate.words.map(wordOf);
  const animacy = predicate.subject
    ? isA(predicate.subject, "person") ? "person" : "thing"
    : undefined;
  const readings = value.type === "flag"
    ? flagReadings(words, value.on ?? true)
    : [...nounReadings(words, value), ...clauseReadings(words, value, animacy)];
  const least = Math.max(...readings.map(({ prior }) => prior)) - MAX_DEFICIT;
  return readings.filter(({ prior }) => prior >= least)
    .map((reading) => ({ ...reading, features: featuresOf(reading, words, value, animacy) }));
}
