/** The units in which texts are matched: English stems, and pairs of Korean syllables. */
import { stemmer } from "stemmer";
import baseByInflection from "wink-lexicon/src/wn-verb-exceptions.js";
import { LABEL } from "../../formats/questions/markup.ts";
import { type Sentence, type Tagged, untagged } from "../../formats/questions/parse.ts";
import { memoised } from "../../text/memoised.ts";
import { isParticles, words } from "../../text/words.ts";

const IRREGULAR = new Map(Object.entries(baseByInflection as Record<string, string>));
const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const FUNCTION_WORDS = new Set(
  `a an the of to in on at for with by from as and or but so that this these those it its he she
  they we i you him her them his their my your our me us be am is are was were been being do does did
  have has had will would can could should may might what which who whom whose when where why how
  there then than very s t d ll re ve m not no didn doesn don isn wasn because about following
  것 수 등 그 이 저 및 대한 대해 가장 윗글 다음 무엇 어디 누구 언제 적절한 적절하지 않은 있다 한다 했다`
    .split(/\s+/),
);
/** Stands for a word that matches nothing, so that distances stay true. */
export const GAP = "";

const termsOfWord = memoised((word): string[] => {
  const lower = word.toLowerCase();
  if (LABEL.test(word)) return [word];
  if (!/[\p{L}\p{N}]/u.test(word)) return [];
  if (FUNCTION_WORDS.has(lower)) return [GAP];
  if (NUMBERS.includes(lower)) return [`${NUMBERS.indexOf(lower)}`];
  if (!/^[가-힣]/.test(word)) return [stemmer(IRREGULAR.get(lower) ?? lower)];
  if (word.length === 1) return [word];
  return Array.from({ length: word.length - 1 }, (_, at) => word.slice(at, at + 2));
});

export function termsOf(text: Tagged): string[] {
  const terms: string[] = [];
  let end = -1;
  for (const word of words(untagged(text))) {
    if (word.start !== end || !isParticles(word.text)) terms.push(...termsOfWord(word.text));
    end = /[\p{L}\p{N})’”]$/u.test(word.text) ? word.end : -1;
  }
  return terms;
}

export const contentOf = (text: Tagged): Set<string> =>
  new Set(termsOf(text).filter((term) => term !== GAP));

const known = new WeakMap<Sentence, string[]>();

export function termsIn(sentence: Sentence): string[] {
  if (!known.has(sentence)) known.set(sentence, termsOf(sentence.text));
  return known.get(sentence)!;
}
