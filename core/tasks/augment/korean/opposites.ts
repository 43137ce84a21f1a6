/** Everyday Korean opposites, written for Ieum. Open Multilingual Wordnet has none for Korean. */
import type { PartOfSpeech } from "../../../formats/lexicon/example.ts";
import { Links } from "../lexicon.ts";
import lists from "./opposites.json" with { type: "json" };

/** `a/b` holds both ways. `a>b` holds one way, since b has other common meanings. */
const PAIRS: Record<PartOfSpeech, string[]> = lists.pairs;

export const opposites = new Links();
for (const [pos, pairs] of Object.entries(PAIRS) as [PartOfSpeech, string[]][]) {
  for (const pair of pairs) {
    const [word, target] = pair.split(/[/>]/);
    const confidence = pair.includes("/") ? undefined : 0.3;
    opposites.put(word, { target, relation: "antonym", pos });
    opposites.put(target, { target: word, relation: "antonym", pos, confidence });
  }
}

/** As 공정 and 불공정 are, or 입국 and 출국. */
export function lookOpposed(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (long.slice(1) === short) return /^[비불부무미반]/.test(long);
  const differing = [...a].flatMap((syllable, at) => syllable === b[at] ? [] : [[syllable, b[at]]]);
  if (a.length !== b.length || differing.length !== 1) return false;
  const [[one, other]] = differing;
  return lists.syllables.includes(one + other) || lists.syllables.includes(other + one);
}
