/** Words with their offsets, for models that have no tokeniser of their own. */
import { memoised } from "./memoised.ts";
import { particleAfter } from "./korean/particles.ts";

export interface Word {
  /** Composed (NFC), in its own letter case. */
  text: string;
  start: number;
  end: number;
}

/** Hangul, other letters and digits each make their own runs; any other character stands alone. */
const RUN = /\p{sc=Hangul}+|[^\P{L}\p{sc=Hangul}](?:[^\P{L}\p{sc=Hangul}]|\p{M})*|\p{N}+|\S/gu;
const SYLLABLE = /[\u1100-\u115f]+[\u1160-\u11a7]+[\u11a8-\u11ff]*|[가-힣][\u11a8-\u11ff]*|./gu;

/** Runs of one script. A Korean particle stays with its word. */
export function runs(text: string): Word[] {
  const isComposed = text === text.normalize("NFC");
  const found: Word[] = [];
  RUN.lastIndex = 0;
  for (let match; (match = RUN.exec(text));) {
    const own = isComposed ? match[0] : match[0].normalize("NFC");
    found.push({ text: own, start: match.index, end: RUN.lastIndex });
  }
  return found;
}

/** Where the first `count` syllables of a run end in the source, which may be decomposed. */
export function offsetAfter(source: string, { text, start, end }: Word, count: number): number {
  if (count === text.length) return end;
  if (end - start === text.length) return start + count;
  return start + source.slice(start, end).match(SYLLABLE)!.slice(0, count).join("").length;
}

const CASE =
  "에서|에게서?|에다가?|에|한테서?|께서?|으?로(?:서|써|부터)?|[와과]|이?랑|부터|까지|보다|처럼|만큼|마저|조차|마다";
const COPULA =
  "이?(?:다|며|자|고|지만|나|란|라[고는며서도]?|면서|므로|기도)|(?:이었|였)[가-힣]{1,3}|인데?|임[을이에]?|입니다|이에요|예요";
const PARTICLES = new RegExp(
  `^(?:님|씨|들)?(?:(?:${CASE}|만){0,2}(?:[은는이가을를의도만])?|(?:${CASE})?(?:${COPULA}))$`,
);
const MAX_PARTICLES = 8;

/** Whether `rest` is particles or the copula, as may follow a noun: `에서는`, `이었다`. */
export function isParticles(rest: string): boolean {
  return rest.length <= MAX_PARTICLES && PARTICLES.test(rest);
}

/** After one syllable these are more often a word's own, as in 국가. */
const DOUBTFUL = /^[가이도만다자고나며란들임인]$/;

/** Every place where particles may begin, since the first may be wrong: 이승|만|은. */
const cutsOf = memoised((run): number[] => {
  const cuts: number[] = [];
  for (let at = Math.max(1, run.length - MAX_PARTICLES); at < run.length; at++) {
    const [stem, rest] = [run.slice(0, at), run.slice(at)];
    const isDoubtful = at === 1 && DOUBTFUL.test(rest) || cuts.length > 0 && rest === "다";
    if (isParticles(rest) && !isDoubtful && particleAfter(stem, rest) === rest) cuts.push(at);
  }
  return [...cuts, run.length];
});

/** Runs, with what looks like Korean particles cut off. A name may be cut too, as 경기|도 is. */
export function words(text: string): Word[] {
  const found: Word[] = [];
  for (const run of runs(text)) {
    if (run.text.length === 1 || run.text < "가" || run.text >= "\ud7a4") {
      found.push(run);
      continue;
    }
    let [from, start] = [0, run.start];
    for (const to of cutsOf(run.text)) {
      const end = offsetAfter(text, run, to);
      found.push({ text: run.text.slice(from, to), start, end });
      [from, start] = [to, end];
    }
  }
  return found;
}
