/** Puts the nouns of an English predicate into Korean. A word that no dictionary has stays. */
import { singularOf } from "../../../../text/english/inflection.ts";
import { ARTICLES, AUXILIARIES } from "../../../../text/english/words.ts";
import { particleAfter } from "../../../../text/korean/particles.ts";
import { conceptsNamed } from "../../lexicon/concepts.ts";
import { wordInDomain } from "../../lexicon/domains.ts";
import { spellingKey } from "../../lexicon/spelling.ts";
import { classNamed } from "../../lexicon/values.ts";
import nouns from "../../lexicon/values/words.json" with { type: "json" };
import { phrase } from "../candidate.ts";
import { type Word, wordOf } from "../english/dictionary.ts";
import { headLast } from "../english/phrases.ts";
import { isVerbalNoun, nounOfStem, VERBS } from "./verbs.ts";
import lists from "./english.json" with { type: "json" };

export const IN_KOREAN = new Map(Object.entries(nouns as Record<string, string>));
const POSTPOSITIONS = new Map(Object.entries(lists.postpositions));
/** Words that are another in Korean at the end of a compound. */
const HEADS = new Map(Object.entries(lists.heads));
const CONJUNCTIONS = new Map(Object.entries(lists.conjunctions));

/** A concept's noun in the other language, if these words are its noun and not just a name for it. */
export function conceptNoun(words: string[], from: 0 | 1): string | undefined {
  const key = spellingKey(singularOf(words.join(" ")));
  return conceptsNamed(words).find(({ noun }) => spellingKey(noun[from]) === key)?.noun[1 - from];
}

/** The noun for a verb's action. A word that is mostly a noun is listed in another sense. */
export function nounOfVerb({ text, verb }: Word): string | undefined {
  if (verb === undefined) return undefined;
  const isVerb = (wordOf(verb.lemma).verb?.share ?? 1) > 0.5;
  return nounOfStem(VERBS.get(verb.lemma)?.stem ?? "") ??
    (text.endsWith("ed") ? IN_KOREAN.get(text)?.match(/^\S+$/)?.[0] : undefined) ??
    (isVerb ? IN_KOREAN.get(verb.lemma) : undefined);
}

function koreanWord({ text, verb, source }: Word): string {
  const lower = text.toLowerCase();
  const action = (lemma?: string) =>
    lemma && (nounOfStem(VERBS.get(lemma)?.stem ?? "") ?? IN_KOREAN.get(lemma));
  const derived = action(source);
  return CONJUNCTIONS.get(lower) ?? IN_KOREAN.get(lower) ?? IN_KOREAN.get(singularOf(lower)) ??
    IN_KOREAN.get(lower.replaceAll("-", " ")) ?? IN_KOREAN.get(lower.replaceAll("-", "")) ??
    conceptNoun([lower], 0) ?? classNamed(lower)?.ko ??
    (verb && verb.share > 0.1 ? action(verb.lemma) : undefined) ??
    (derived && /[eo]rs?$/.test(lower) ? `${derived}자` : derived) ??
    (text.includes("-")
      ? koreanNoun(text.split("-").filter((part) => !wordOf(part).isPreposition).map(wordOf)) ||
        text
      : text);
}

/** A run of words with no preposition, by the longest parts that a dictionary has. */
function koreanCompound(spelled: Word[], domains?: string[]): string {
  // "units sold" is 판매 수량.
  const words = headLast(spelled);
  const parts: string[] = [];
  for (let end = words.length; end > 0;) {
    const known = [4, 3, 2].filter((length) => length <= end).map((length) => {
      const texts = words.slice(end - length, end).map(({ text }) => text.toLowerCase());
      return { length, noun: IN_KOREAN.get(singularOf(texts.join(" "))) ?? conceptNoun(texts, 0) };
    }).find(({ noun }) => noun);
    const word = words[end - 1];
    const asHead = end === words.length && end > 1 ? HEADS.get(word.text) : undefined;
    const part = known?.noun ?? asHead ?? (domains && wordInDomain(word.text, domains)) ??
      koreanWord(word);
    // "output power" is one word.
    if (part !== parts[0]) parts.unshift(part);
    end -= known?.length ?? 1;
  }
  const isDay = words.at(-1)!.text === "date" && isVerbalNoun(parts.at(-2) ?? "");
  return isDay ? `${parts.slice(0, -1).join(" ")}일` : parts.join(" ");
}

/** What follows a preposition comes first: "date of last visit" is 마지막 방문일. */
export function koreanNoun(spelled: Word[], domains?: string[]): string {
  const words = spelled.filter(({ text }) => !ARTICLES.has(text) && !AUXILIARIES.has(text));
  if (words.length === 0) return phrase(spelled.map(({ text }) => text));
  const whole = IN_KOREAN.get(phrase(words.map(({ text }) => text.toLowerCase())));
  if (whole && words.length > 2) return whole;
  const at = words.findIndex((word, at) => at > 0 && at < words.length - 1 && word.isPreposition);
  const isListed = IN_KOREAN.has(phrase(words.slice(at - 1, at + 1).map(({ text }) => text)));
  if (at < 0 || isListed) return koreanCompound(words, domains);
  const [head, modifier] = [words.slice(0, at), words.slice(at + 1)];
  const postposition = POSTPOSITIONS.get(words[at].text);
  const before = koreanNoun(modifier, domains);
  if (postposition) {
    return `${before}${particleAfter(before, postposition)} ${koreanCompound(head, domains)}`;
  }
  if (head.at(-1)!.text === "number") {
    return phrase(
      koreanNoun(head.slice(0, -1).concat(modifier), domains).replace(/ ?(?<![횟일개건])수$/, ""),
      "수",
    ).replace(/(?<=[횟일개건]수) 수$/, "");
  }
  const isDay = head.length === 1 && head[0].text === "date" &&
    isVerbalNoun(before.split(" ").at(-1)!);
  return isDay ? `${before}일` : `${before} ${koreanCompound(head, domains)}`;
}
