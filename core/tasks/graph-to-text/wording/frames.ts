/** Decides which of the frames that a corpus shows for a predicate are safe to write. */
import type { Fact } from "../graph/graph.ts";
import { frameKey, parseFrameKey, type PredicateCounts, shapeOf } from "../learning/lexicon.ts";
import { type Language, OBJECT, SUBJECT } from "./language.ts";
import { Trie } from "./trie.ts";

/** Frames by the form of link that they can follow. */
export type Frames = Map<string, Trie>;

// Each is a share of the predicate's clauses.
/** A stray verb is a paraphrase, but a stray noun ("is a dish from") is a fact nobody gave. */
export const LEAST_SHARE = { verb: 0.02, noun: 0.25 };
/** A word this common belongs to the predicate, not to the corpus's subjects. */
const ESSENTIAL_SHARE = 0.5;
/** A frame with no content word ("is in") says nothing of the relation unless it is usual. */
const BARE_SHARE = 0.02;
/** A frame that reads backwards is right only if the predicate is used backwards. */
const BACKWARDS_SHARE = 0.3;

/** Shapes whose frames also suit another that the corpus did not show. */
const NEAREST_SHAPE: Record<string, string> = { list: "name", identifier: "name" };

export function mirrored(frame: string[]): string[] {
  return frame.map((word) => word === SUBJECT ? OBJECT : word === OBJECT ? SUBJECT : word);
}

/** A predicate's frames, and the share of its clauses that have each word, each frame, or no content. */
export function frameShares(
  language: Language,
  counts: PredicateCounts,
  fact: Pick<Fact, "predicate">,
) {
  const all = [...counts.frames].map(([key, [count, ...facts]]) => {
    const { form, shape, frame } = parseFrameKey(key);
    const kinds = frame.map((word, index) => language.weigh(word, fact, frame[index - 1]));
    const own = frame.filter((_, index) => kinds[index] === "own").map((word) => word.slice(0, 4));
    const isBare = kinds.every((kind) => kind === "function");
    return { form, shape, frame, kinds, own, isBare, count, facts };
  });
  const shareOf = (has: (seen: typeof all[number]) => boolean) =>
    all.reduce((sum, seen) => sum + (has(seen) ? seen.count : 0), 0) / counts.clauses;
  const [words, frames] = [new Map<string, number>(), new Map<string, number>()];
  for (const { frame, count } of all) {
    const add = (shares: Map<string, number>, key: string) =>
      shares.set(key, (shares.get(key) ?? 0) + count / counts.clauses);
    for (const word of new Set(frame)) add(words, word);
    add(frames, frame.join(" "));
  }
  return { all, shareOf, words, frames, bare: shareOf(({ isBare }) => isBare) };
}

export interface Use {
  /** The corpus has the subject, or has shown that its wording suits new ones. */
  isFamiliar: boolean;
  objectIsCommon: boolean;
  /** Other values of the same property follow. */
  hasSiblings: boolean;
}

export function licensedFrames(
  language: Language,
  counts: PredicateCounts,
  fact: Fact,
  use: Use,
): Frames {
  const { all, shareOf, words: wordShare } = frameShares(language, counts, fact);
  const essential = [...new Set(all.flatMap(({ own }) => own))]
    .filter((stem) => shareOf(({ own }) => own.includes(stem)) >= ESSENTIAL_SHARE);
  const backwardsShare = shareOf(({ frame }) => language.readsBackwards(frame, fact));
  // Wording seen with one fact only may be about that fact, unless the corpus has no others.
  const isVaried = new Set(all.flatMap(({ facts }) => facts)).size > 3;
  const ownShape = shapeOf(fact.object);
  const wanted = all.some(({ shape }) => shape === ownShape) ? ownShape : NEAREST_SHAPE[ownShape];

  function isLicensed(
    { form, shape, frame, kinds, own, isBare, count, facts }: typeof all[number],
  ) {
    if (shape !== wanted || count < 2 || (isVaried && facts.length < 2)) return false;
    if (kinds.includes("barred")) return false;

    // Writers sometimes get a relation backwards, and the majority does not.

    if ((counts.frames.get(frameKey(form, shape, mirrored(frame)))?.[0] ?? 0) >= count) {
      return false;
    }
    if (language.readsBackwards(frame, fact) && backwardsShare < BACKWARDS_SHARE) return false;

    // "is spoken in" suits a country's language, but not that of any subject, such as a program.
    const isSupported = kinds.every((kind, index) =>
      (kind !== "verb" && kind !== "noun") ||
      wordShare.get(frame[index])! >= (use.isFamiliar ? LEAST_SHARE[kind] : ESSENTIAL_SHARE)
    );
    if (!isSupported || (form === "where" && !use.isFamiliar)) return false;

    // "is in the <o> club" suits only names like those that it was seen with.
    const next = kinds[frame.indexOf(OBJECT) + 1];
    const modifiesNoun = shape === "name" && frame[0] !== OBJECT &&
      (next === "own" || next === "noun");
    if (modifiesNoun && !use.isFamiliar && language.code === "en") return false;
    if (use.hasSiblings && !language.takesList(frame)) return false;

    // "has a length of" is not a runway's length.
    if (!kinds.includes("verb") && !essential.every((stem) => own.includes(stem))) return false;
    if (!isBare) return true;
    return use.isFamiliar && count / counts.clauses >= BARE_SHARE &&
      (use.objectIsCommon || !language.equates(frame));
  }

  const frames: Frames = new Map();
  for (const { form, frame } of all.filter(isLicensed)) {
    frames.set(form, (frames.get(form) ?? new Trie()).add(frame));
  }
  return frames;
}
