/** Selects the facts that answer a question. docs/questions.md describes the method. */
import { memoised } from "../../../text/memoised.ts";
import type { Fact } from "../graph/graph.ts";
import type { Sense } from "../lexicon/entry.ts";
import { mentions } from "./bearings.ts";
import { type Candidate, candidatesOf } from "./candidates.ts";
import { type Query, readQuestion } from "./question.ts";
import { score } from "./score.ts";
import { isKorean, KOREAN_WORDS, runsOf, type Token, tokenise } from "./tokens.ts";
import { isLight, isStop } from "./words.ts";

const TIE = 0.02;

function highest<Item>(items: Item[], scoreOf: (item: Item) => number): Item[] {
  const scores = items.map(scoreOf);
  const top = scores.reduce((most, each) => Math.max(most, each), -Infinity);
  return items.filter((_, at) => scores[at] > top - TIE);
}

/** All that is known of the subjects that the question names, if it asks nothing else. */
function overview({ tokens }: Query, candidates: Candidate[]): Candidate[] {
  const words = tokens.filter(({ stem }) => !isStop(stem) && !isLight(stem));
  const mentioned = new Map(candidates.map(({ setting }) => [setting, [0]]));
  for (const setting of mentioned.keys()) mentioned.set(setting, mentions(words, setting));
  const named = candidates.filter(({ setting }) => mentioned.get(setting)!.every(Boolean));
  return highest(named, ({ setting }) => mentioned.get(setting)!.reduce((a, b) => a + b, 0));
}

function answer(query: Query, candidates: Candidate[], all: Token[]): Candidate[] {
  const whole = query.isGeneral ? overview(query, candidates) : [];
  if (whole.length > 0) return whole;
  return highest(candidates, (candidate) => score(query, candidate, all));
}

/** Exactly the facts that answer an English or Korean question, in their order, or none. */
export function selectFacts(
  question: string,
  facts: Fact[],
  senseOf: (fact: Fact) => Sense | undefined,
): Fact[] {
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
  const chosen = new Set(
    readQuestion(tokens, (stem) => names.has(stem))
      .flatMap((query) => answer(query, candidates, tokens)).map(({ fact }) => fact),
  );
  return facts.filter((fact) => chosen.has(fact));
}
