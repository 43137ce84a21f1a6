/** The part of WordNet that can stand in for a word unseen. wordnet.json is made by a recipe. */
import { PARTS_OF_SPEECH } from "../../../formats/lexicon/example.ts";
import { memoised } from "../../../text/memoised.ts";
import type { Entry, Lexicon } from "../lexicon.ts";
import digest from "./wordnet.json" with { type: "json" };

/** `=` or `!`, the part of speech's index, the target, and the confidence in percent if unsure. */
const LINK = /([=!])(\d)([a-z -]+)(\d*)/g;

const linksByWord = new Map(digest.links.map((row) => row.split(":") as [string, string]));

export const wordnet: Lexicon = {
  entriesOf: memoised((word) =>
    [...linksByWord.get(word)?.matchAll(LINK) ?? []].map((
      [, sign, pos, target, percent],
    ): Entry => ({
      relation: sign === "=" ? "synonym" : "antonym",
      pos: PARTS_OF_SPEECH[Number(pos)],
      target,
      confidence: percent ? Number(percent) / 100 : undefined,
    }))
  ),
};

/** Pairs such as `high school`, whose meaning is not their words'. */
export const phrases: ReadonlySet<string> = new Set(digest.phrases.flatMap((row) => {
  const [first, ...seconds] = row.split(" ");
  return seconds.map((second) => `${first} ${second}`);
}));
