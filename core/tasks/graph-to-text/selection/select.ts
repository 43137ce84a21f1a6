/** Selects the facts that answer a question. docs/questions.md describes the method. */
import { memoised } from "../../../text/memoised.ts";
import type { Fact } from "../graph/graph.ts";
import { parsePredicate } from "../graph/predicate.ts";
import type { Sense } from "../lexicon/entry.ts";
import { mentions } from "./bearings.ts";
import { type Candidate, candidatesOf } from "./candidates.ts";
import { type Choice, choicesOf, highest } from "./choices.ts";
import { addWordFeatures } from "./features.ts";
import { addMeaningFeatures, type Embed } from "./meaning.ts";
import { type Query, readQuestion } from "./question.ts";
import { choose, type Weights } from "./ranker.ts";
import fitted from "./weights.json" with { type: "json" };
import { isKorean, KOREAN_WORDS, runsOf, tokenise } from "./tokens.ts";
import { isLight, isStop } from "./words.ts";

const MAX_BLANKS = 16;

export interface Asking {
  question: string;
  facts: Fact[];
  senseOf(fact: Fact): Sense | undefined;
  /** The keys of the fields that have no value, which the question may be about. */
  blanks: string[];
  /** Absent without the shared encoder. */
  embed?: Embed;
}

/** One thing that is asked: a request for everything, or a choice among facts. */
export type Part = { whole: Fact[] } | { choices: Choice[] };

/** All that is known of the subjects that the question names, if it asks nothing else. */
function overview({ tokens }: Query, candidates: Candidate[]): Candidate[] {
  const words = tokens.filter(({ stem }) => !isStop(stem) && !isLight(stem));
  const mentioned = new Map(candidates.map(({ setting }) => [setting, [0]]));
  for (const setting of mentioned.keys()) mentioned.set(setting, mentions(words, setting));
  const named = candidates.filter(({ setting }) => mentioned.get(setting)!.every(Boolean));
  return highest(named, ({ setting }) => mentioned.get(setting)!.reduce((a, b) => a + b, 0));
}

export async function partsOf(
  { question, facts, senseOf, blanks, embed }: Asking,
): Promise<Part[]> {
  // The record's own Korean words must not be cut short: 김지은 does not end in a particle.
  const own = new Set(
    facts.flatMap((
      { subject, predicate, object },
    ) => [subject.source, ...predicate.words, object.value.type === "text" ? "" : object.source])
      .filter(isKorean).flatMap(runsOf),
  );
  const known = { has: (word: string) => KOREAN_WORDS.has(word) || own.has(word) };
  const stemsOf = memoised((text) => tokenise(text, known).map(({ stem }) => stem));
  const candidates = candidatesOf(facts, senseOf, stemsOf);
  const names = new Set(
    candidates.flatMap(({ fact, fields, setting }) =>
      fact.qualifiers
        ? fields[0].value
        : fact.names
        ? stemsOf(fact.object.source).filter((stem) => setting.names.has(stem))
        : []
    ),
  );
  const tokens = tokenise(question, known);
  const queries = readQuestion(tokens, (stem) => names.has(stem));
  const empty = blanks.slice(0, MAX_BLANKS).map((key) => parsePredicate(key).words.join(" "));
  const parts: Part[] = [];
  for (const query of queries) {
    const whole = query.isGeneral ? overview(query, candidates) : [];
    if (whole.length > 0) {
      parts.push({ whole: whole.map(({ fact }) => fact) });
      continue;
    }
    const choices = choicesOf(query, candidates, tokens);
    addWordFeatures(query, choices, empty);
    if (embed) await addMeaningFeatures(query, choices, empty, embed);
    parts.push({ choices });
  }
  return parts;
}

export const answerOf = (part: Part, weights: Weights): Fact[] =>
  "whole" in part ? part.whole : choose(part.choices, weights)?.facts ?? [];

/** Exactly the facts that answer an English or Korean question, in their order, or none. */
export async function selectFacts(asking: Asking): Promise<Fact[]> {
  const weights = asking.embed ? fitted.encoder : fitted.offline;
  const chosen = new Set((await partsOf(asking)).flatMap((part) => answerOf(part, weights)));
  return asking.facts.filter((fact) => chosen.has(fact));
}
