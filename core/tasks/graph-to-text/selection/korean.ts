/** Cuts a Korean word into the nouns and verb stems that it holds, and an ending. */
import {
  finalConsonant,
  formalStem,
  infinitive,
  openStem,
  withFinal,
} from "../../../text/korean/endings.ts";
import { isParticles } from "../../../text/words.ts";
import data from "./questions.json" with { type: "json" };

export interface Morphemes {
  stems: string[];
  ending: string;
}

export type Vocabulary = Pick<ReadonlySet<string>, "has">;

const MAX_WORD = 10;
const AFTER_NOUN = new RegExp(`^(?:${data.endings.noun})$`);
const AFTER_VERB = new RegExp(`^(?:${data.endings.verb})$`);
const INFLECTED = new RegExp(data.endings.inflected);
const SUFFIXES = new Set(
  [
    data.light,
    data.synonyms,
    Object.values(data.wants).map((want) => "nouns" in want && want.nouns),
  ]
    .flat(2).filter((word) => `${word}`.startsWith("-")),
);

function formsOf(stem: string): string[] {
  const [joined, open] = [infinitive(stem), openStem(stem)];
  const base = finalConsonant(open) === "ㄹ" ? withFinal(open, "") : open;
  const closed = [withFinal(joined, "ㅆ"), withFinal(base, "ㄴ"), withFinal(base, "ㄹ")];
  return [stem, joined, open, formalStem(stem), ...closed];
}

/** A form that two verbs share, as 살 is 사다's and 살다's, goes to the one listed first. */
const VERBS = new Map(
  data.verbs.toReversed().flatMap((stem) => formsOf(stem).map((form) => [form, stem] as const)),
);

/** `받는` and `빌린` are forms of a verb, not words of their own. */
export function isInflected(word: string): boolean {
  return INFLECTED.test(word) && !data.verbs.includes(word) &&
    (VERBS.has(word) || VERBS.has(word.slice(0, -1)));
}

export const isNounEnding = (rest: string) => isParticles(rest) || AFTER_NOUN.test(rest);

/** `배송예정일` is 배송, 예정 and -일, so that spacing and word order do not matter. */
export function splitCompound(word: string, known: Vocabulary): string[] {
  for (let at = 2; at < word.length && word.length <= MAX_WORD; at++) {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    if (!known.has(head)) continue;
    if (SUFFIXES.has(`-${tail}`)) return [...splitCompound(head, known), `-${tail}`];
    const rest = tail.length > 1 ? splitCompound(tail, known) : [];
    if (rest.length > 1 || rest.length === 1 && known.has(tail)) return [head, ...rest];
  }
  return [word];
}

/** The longest known word that `text` starts with, and its stems. */
function leading(
  text: string,
  known: Vocabulary,
  isFirst: boolean,
): [number, string[]] | undefined {
  for (let end = Math.min(text.length, MAX_WORD); end > (isFirst ? 0 : 1); end--) {
    const [head, rest] = [text.slice(0, end), text.slice(end)];
    const verb = VERBS.get(head);
    // Alone, 내 is "my" and 열 a noun; 내요 and 열어 are verbs.
    const isBare = rest === "" && known.has(head) &&
      (verb === head || finalConsonant(head) === "ㄴ");
    if (verb && !isBare && AFTER_VERB.test(rest)) return [text.length, [verb]];
    if (known.has(head) && (end > 1 || isNounEnding(rest))) {
      return [end, splitCompound(head, known)];
    }
  }
}

export function analyse(word: string, known: Vocabulary): Morphemes {
  const stems: string[] = [];
  let [at, unknown] = [0, ""];
  while (at < word.length) {
    const rest = word.slice(at);
    // After one unknown syllable, one more is likelier the word's own than a particle.
    if (at > 0 && (unknown.length !== 1 || rest.length > 1) && isNounEnding(rest)) break;
    const isSuffix = at > 0 && !unknown && SUFFIXES.has(`-${rest[0]}`) &&
      isNounEnding(rest.slice(1));
    const found = isSuffix ? [1, [`-${rest[0]}`]] as const : leading(rest, known, at === 0);
    if (found === undefined) {
      unknown += word[at++];
      continue;
    }
    stems.push(...unknown.length > 1 ? [unknown] : [], ...found[1]);
    unknown = "";
    // A verb takes the rest of the word with it, and that is its ending.
    if (found[0] === rest.length && !rest.endsWith(found[1].at(-1)!.replace("-", ""))) {
      return { stems, ending: rest };
    }
    at += found[0];
  }
  const isWord = unknown.length > 1 || stems.length === 0;
  return { stems: isWord ? [...stems, unknown] : stems, ending: word.slice(at) };
}
