/** Joins the mentions of one thing. */
import { type Likeness, likeness, wordsOfName } from "../../models/relations/names.ts";
import type { Mention } from "./reading.ts";

/** How a short name may stand to the full one, by type, with no word from the model. */
const SHORT_FORMS: Record<string, Likeness[]> = {
  PER: ["same", "end", "start"],
  ORG: ["same", "acronym"],
  LOC: ["same"],
};
/** A short name is sought among so many of the latest names that share a word with it. */
const MAX_RIVALS = 20;

/** Korean text often gives a name's foreign spelling too, which is longer and no fuller. */
const fullnessOf = ({ text }: Mention) =>
  text.normalize().length * (/\p{sc=Hangul}/u.test(text) ? 100 : 1);

/** What a name and its short forms have in common. */
function keysOf(name: string): string[] {
  const words = wordsOfName(name);
  const initials = name.match(/(?<!\p{L})\p{Lu}/gu)?.join("").toLowerCase() ?? "";
  return [...new Set([words[0], words.at(-1)!, ...words.length > 1 && initials ? [initials] : []])];
}

/** Two people whose names differ in a word, as relatives' do. */
const areNamesakes = (a: Mention, b: Mention) =>
  a.type === "PER" && likeness(a.text, b.text) === "overlap" &&
  wordsOfName(a.text).length === wordsOfName(b.text).length;

/**
 * For each mention, the index of the fullest mention of its thing. Mentions are joined if they have
 * one text, if one is short for a single earlier name, or if `aliases` pairs them.
 */
export function joinMentions(mentions: Mention[], aliases: [number, number][]): number[] {
  const parents = [...mentions.keys()];
  function rootOf(index: number): number {
    while (parents[index] !== index) index = parents[index] = parents[parents[index]];
    return index;
  }
  function join(...pair: number[]): void {
    const [fuller, other] = pair.map(rootOf)
      .sort((a, b) => fullnessOf(mentions[b]) - fullnessOf(mentions[a]) || a - b);
    parents[other] = fuller;
  }

  const firsts = new Map<string, number>();
  const byKey = new Map<string, number[]>();
  const ambiguous = new Set<number>();
  mentions.forEach(({ text, type }, index) => {
    const keys = keysOf(text);
    const fuller = keys.flatMap((key) => byKey.get(key)?.slice(-MAX_RIVALS) ?? []).filter((other) =>
      mentions[other].type === type && mentions[other].text.length > text.length &&
      SHORT_FORMS[type]?.includes(likeness(text, mentions[other].text))
    );
    // Of two people with one surname, the surname alone names neither.
    if (new Set(fuller.map(rootOf)).size > 1) return void ambiguous.add(index);
    if (fuller.length > 0) join(fuller[0], index);
    const name = text.normalize().replace(/\s+/g, " ");
    if (firsts.has(name)) return join(firsts.get(name)!, index);
    firsts.set(name, index);
    for (const key of keys) (byKey.get(key) ?? byKey.set(key, []).get(key)!).push(index);
  });
  for (const pair of aliases) {
    const [a, b] = pair.map((index) => mentions[rootOf(index)]);
    if (!pair.some((index) => ambiguous.has(index)) && !areNamesakes(a, b)) join(...pair);
  }
  return mentions.map((_, index) => rootOf(index));
}
