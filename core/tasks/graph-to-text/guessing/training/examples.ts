/** What the ranker learns from: a predicate's candidates, each with a reward from 0 to 1. */
import { bleuTokens } from "../../../../metrics/bleu.ts";
import { clippedMatches, ngramCounts } from "../../../../metrics/ngrams.ts";
import type { Candidate, PredicateWords, ValueType } from "../candidate.ts";
import { englishCandidates } from "../english/candidates.ts";
import { isKorean, MAX_WORDS, plainWords } from "../guesser.ts";
import { koreanCandidates } from "../korean/candidates.ts";

/** A predicate, and how someone worded it, with `{s}` and `{o}` in place of the names. */
export interface Wording {
  predicate: PredicateWords;
  value: ValueType;
  text: string;
  /** The text is a frame, which teaches nothing unless the grammar proposes just that. */
  isExact?: boolean;
  /** It is from running text, which shows what its verb does but not what predicates are like. */
  isMined?: boolean;
}

export interface RankingExample {
  candidates: Candidate[];
  rewards: number[];
  isMined?: boolean;
}

const ORDERS = [1, 2, 3, 4];

/** Articles and prepositions that the realiser supplies make no difference. */
function tokensOf(text: string): string[] {
  const plain = text.toLowerCase().replaceAll("’", "'").replace(/\(s\)/g, "s").replace(/\.\s*$/, "")
    .replace(/^(?:the )?\{s\}'s? ([^{}]+?) (is|are|was|were|includes?) /, "the $1 of {s} $2 ")
    .replace(/\b(?:the|an?) (?=\{)/g, "").replace("{when o}", "on {o}")
    .replace(/\{(?:\w+ )?(\w)\}/g, "slot_$1");
  return ["start", ...bleuTokens(plain), "end"];
}

/** The mean F-score of their n-grams. */
function overlap(one: string[], other: string[]): number {
  const scores = ORDERS.map((order) => {
    const matches = clippedMatches(ngramCounts(one, order), [ngramCounts(other, order)]);
    return 2 * matches / (one.length + other.length - 2 * order + 2);
  });
  return scores.reduce((sum, score) => sum + score) / ORDERS.length;
}

/** Undefined if the text prefers no candidate to another. */
export function rankingExample(
  { predicate, value, text, isExact, isMined }: Wording,
): RankingExample | undefined {
  const words = plainWords(predicate.words);
  if (words.length > MAX_WORDS) return undefined;
  const candidates = isKorean(words)
    ? koreanCandidates(words, value)
    : englishCandidates({ ...predicate, words }, value);
  const wanted = tokensOf(value.type === "date" ? text.replace(/\b(in|at) \{o\}/, "on {o}") : text);
  const rewards = candidates.map(({ frame }) => {
    // A story is told in the past whatever its verbs, so it says nothing of tense.
    const found = tokensOf(isMined ? frame.replace("{s} was ", "{s} is ") : frame);
    return isExact ? Number(found.join() === wanted.join()) : overlap(found, wanted);
  });
  return new Set(rewards).size > 1 ? { candidates, rewards, isMined } : undefined;
}
