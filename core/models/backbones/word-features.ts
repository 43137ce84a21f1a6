/**
 * What a model from scratch knows of a word. Its vector is the sum of its features' vectors, so a
 * name that it never saw still has a shape, a beginning and an end.
 */
import { readJsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData } from "../../formats/model.ts";
import { memoised } from "../../text/memoised.ts";
import type { Language } from "../../text/tokenisers/prune.ts";
import { configOf } from "../stored.ts";

export const FEATURES = 6;
/** The feature that a word is, and that pretrained vectors stand for. It comes first. */
export const WORD = "w";
/** Stands for a feature that is not in the vocabulary. */
export const UNKNOWN = 0;

export type Describe = (word: string) => string[];

/** Emoji are too many and too rare to tell apart. */
const EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\u200d]|\ufe0f/gu;

export function foldWord(word: string): string {
  return word.slice(0, 40).toLowerCase().replace(/\p{N}/gu, "0").replace(EMOJI, "☺");
}

function shapeOf(word: string): string {
  const kinds = word.replace(EMOJI, "☺").replace(/\p{Lu}/gu, "A").replace(/[\p{Ll}\p{M}]/gu, "a")
    .replace(/\p{N}/gu, "0").replace(/[^\P{L}Aa]/gu, "x");
  return kinds.replace(/([Aa])\1+/g, "$1$1").slice(0, 5);
}

/** An English word's most frequent part of speech, and WordNet's class for it, such as artifact. */
async function englishClasses(): Promise<(word: string) => string[]> {
  const [{ tagsOf }, words, senses] = await Promise.all([
    import("../../text/english/tags.ts"),
    import("wink-lexicon/src/wn-words.js"),
    import("wink-lexicon/src/wn-word-senses.js"),
  ]);
  const places = words.default as Record<string, number>;
  return (word) => {
    const stems = [
      word,
      word.replace(/s$/, ""),
      word.replace(/es$/, ""),
      word.replace(/ies$/, "y"),
    ];
    const place = stems.map((stem) => places[stem]).find((found) => found !== undefined);
    const classes = (senses.default as number[][])[place ?? -1] ?? [];
    return [`t${tagsOf(word)[0] ?? ""}`, `c${classes.slice(0, 2)}`];
  };
}

/** A Korean model does without the English word lists, which are slow to load. */
export async function describer(language: Language): Promise<Describe> {
  const classesOf = language === "en" ? await englishClasses() : () => ["t", "c"];
  return memoised((word) => {
    const folded = foldWord(word);
    const isHangul = /^[가-힣]/.test(word);
    const edge = isHangul ? 2 : 3;
    return [
      WORD + folded,
      `p${folded.slice(0, edge)}`,
      `s${folded.slice(-edge)}`,
      `x${shapeOf(word)}`,
      ...isHangul ? [`f${folded[0]}`, `l${folded.at(-1)}`] : classesOf(folded),
    ];
  });
}

/** Gives the numbers of a word's features. */
export type Vocabulary = (word: string) => number[];

/** A model lists its features in the tensor `features`, where `UNKNOWN` is a placeholder. */
export async function vocabularyOf(model: ModelData): Promise<Vocabulary> {
  const features = await readJsonTensor<string[]>(model, "features");
  const describe = await describer(configOf<{ language: Language }>(model).language);
  const ids = new Map(features.map((feature, id) => [feature, id]));
  return memoised((word) => describe(word).map((feature) => ids.get(feature) ?? UNKNOWN));
}
