/** What the spelling of two names says about their being one thing. */
import { memoised } from "../../text/memoised.ts";

/** The relation between two names of one thing. An extractor joins such mentions. */
export const SAME_THING = "alternative name";

export const LIKENESSES = ["none", "same", "end", "start", "within", "acronym", "overlap"] as const;
export type Likeness = typeof LIKENESSES[number];

export const wordsOfName = memoised((name): string[] =>
  name.normalize().toLowerCase().replaceAll(".", "").match(/[\p{L}\p{N}]+/gu) ?? [name]
);

const initialsOf = memoised((name): string => name.match(/(?<!\p{L})\p{Lu}/gu)?.join("") ?? "");

/** Korean shortens a name to some of its syllables: 한국전력공사 to 한전. */
function isContraction(short: string, long: string): boolean {
  if (!/^[가-힣]{2,}$/.test(short) || short[0] !== long[0]) return false;
  let at = 0;
  return [...short].every((syllable) => (at = long.indexOf(syllable, at) + 1) > 0);
}

/** How the shorter name stands to the longer: it is the longer's `end`, for instance. */
export function likeness(a: string, b: string): Likeness {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  const [few, many] = [wordsOfName(short), wordsOfName(long)];
  // Korean is not always spaced between the words of a name.
  const gap = short >= "가" ? "" : " ";
  const [part, whole] = [few, many].map((words) => gap + words.join(gap) + gap);
  if (part === whole) return "same";
  if (whole.endsWith(part)) return "end";
  if (whole.startsWith(part)) return "start";
  if (whole.includes(part)) return "within";
  const isAcronym = many.length > 1 && short.replaceAll(".", "") === initialsOf(long);
  if (isAcronym || isContraction(short, long)) return "acronym";
  return few.some((word) => many.includes(word)) ? "overlap" : "none";
}
