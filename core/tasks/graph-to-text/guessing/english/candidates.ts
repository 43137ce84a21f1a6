/** Every frame that the grammar allows for an English predicate, with what the ranker may weigh. */
import { isA } from "../../lexicon/kinds.ts";
import {
  type Candidate,
  isMeasure,
  isTime,
  type PredicateWords,
  type ValueType,
} from "../candidate.ts";
import { clauseReadings } from "./clauses.ts";
import { type Word, wordsOf } from "./dictionary.ts";
import { flagReadings } from "./flags.ts";
import { nounReadings } from "./nouns.ts";
import type { Reading, Subject } from "./phrases.ts";

/** Frames that the grammar scores this far under its best are ungrammatical, and are not offered. */
const MAX_DEFICIT = 2.6;

/**
 * These rules have lexical features only. The plain attribute is the one that others must beat, and
 * the rest can say something false, so they are chosen only for words that were seen with them.
 */
const LEXICAL = /^(attribute|include|occasion)$|doer|deed|base|gerund/;

const quarters = (share: number) => Math.round(4 * share);

function shapeOf(word: Word): string {
  if (word.isPreposition) return word.text;
  const forms = word.verb?.forms.join() ?? "";
  return `${quarters(word.noun)}${quarters(word.adjective)}${word.isPlural ? "s" : ""}${forms}`;
}

function featuresOf(reading: Reading, words: Word[], value: ValueType, subject: Subject) {
  const { rule, head, variant, clause } = reading;
  const type = isTime(value) ? "time" : isMeasure(value) ? "measure" : value.type;
  const next = words[words.indexOf(head) + 1];
  const after = next === undefined ? type : next.isPreposition ? next.text : "noun";
  const features = [`type ${value.type} ${variant}`, `shape ${shapeOf(head)} ${after}`];
  const lexical = [`word ${head.text}`, `word ${head.text} ${after}`];
  if (clause === undefined) {
    const inner = words.find((word) => word.isPreposition)?.text;
    features.push(
      `field ${head.field} ${type}`,
      `length ${Math.min(words.length, 4)} ${inner} ${type}`,
    );
    lexical.push(`first ${words[0].text} ${type}`, `last ${words.at(-1)!.text} ${type}`);
  }
  const ofRule = (cue: string) => `${rule}|${cue}`;
  const isInVoice = rule.endsWith("active") || clause?.voice === "passive";
  if (!clause || !head.verb || !isInVoice || value.type === "flag") {
    return {
      features: LEXICAL.test(rule) || value.type === "flag" ? [] : features.map(ofRule),
      lexicalFeatures: lexical.map(ofRule),
    };
  }
  // Voice and tense are learned apart, so that each is shared by all the rules that have it.
  const { lemma } = head.verb;
  const uses = after === "noun" || after === "name"
    ? [`${lemma} ${after}`]
    : [lemma, `${lemma} ${after}`];
  const doers = subject ? uses.map((use) => `${subject === "person"} ${use}`) : [];
  return {
    features: [],
    lexicalFeatures: [
      ...[...uses, ...doers].map((cue) => `${clause.voice}|${cue}`),
      ...clause.voice === "passive" ? uses.map((cue) => `past ${clause.isPast}|${cue}`) : [],
    ],
  };
}

export function englishCandidates(
  predicate: PredicateWords,
  value: ValueType,
): (Candidate & Reading)[] {
  const words = wordsOf(predicate.words);
  const subject = predicate.subject === undefined
    ? undefined
    : (["person", "record"] as const).find((kind) => isA(predicate.subject, kind)) ?? "thing";
  const readings = value.type === "flag"
    ? flagReadings(words, value.on ?? true)
    : [...nounReadings(words, value, subject), ...clauseReadings(words, value, subject)];
  const least = Math.max(...readings.map(({ prior }) => prior)) - MAX_DEFICIT;
  return readings.filter(({ prior }) => prior >= least)
    .map((reading) => ({ ...reading, ...featuresOf(reading, words, value, subject) }));
}
