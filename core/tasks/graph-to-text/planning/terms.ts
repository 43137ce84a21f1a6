/** Writes a name or a common value in the text's language. A proper name stays as it was sent. */
import { capitalise } from "../../../text/english/articles.ts";
import { isParticiple, pluralOf } from "../../../text/english/inflection.ts";
import { tagsOf } from "../../../text/english/tags.ts";
import { isWord } from "../graph/constants.ts";
import type { Entity } from "../graph/graph.ts";
import { spellValue } from "../graph/spell.ts";
import { FIELDS, wordOf } from "../guessing/english/dictionary.ts";
import type { LanguageCode } from "../languages.ts";
import { isA } from "../lexicon/kinds.ts";
import references from "../lexicon/references.json" with { type: "json" };
import {
  classNamed,
  placeNamed,
  placeOfAdjective,
  stateNamed,
  type Terms,
} from "../lexicon/values.ts";

const hasHangul = (text: string) => /[가-힣]/.test(text);
const MAX_WORDS = 8;

/** Puts English into Korean word by word. */
export type Translate = (text: string) => string;

export const isTermReading = (reading?: string): boolean =>
  /^(term|class|state|language)$/.test(reading ?? "");

/** It ends in a made thing, of which there can be one or two. */
export function isCountable(text: string): boolean {
  const { field, noun, isPlural } = wordOf(text.split(" ").at(-1)!);
  return field === FIELDS.artifact && noun > 0.4 && !isPlural &&
    !/(ing|ware|ery|ment|ure|age)$/.test(text);
}

/** "Chilled" and "Hikers" are no names, as "Python" and "Visa" may be. */
function isPlainWord(text: string, concept: string): boolean {
  const word = text.toLowerCase();
  if (!/^\p{Lu}\p{Ll}+$/u.test(text) || !isWord(word) || placeOfAdjective(text)) return false;
  const { adjective, field, isPlural } = wordOf(word);
  return concept === "species" || isParticiple(word) || /(ology|istry)$/.test(word) ||
    field === FIELDS.person && isPlural ||
    adjective > 0.8 && tagsOf(word)[0] === "JJ" && !/skill|language|plan/.test(concept);
}

function entryOf(text: string, isClass: boolean, terms?: Terms): [string, string] | undefined {
  const found = classNamed(text);
  const asClass = found && [found.en, found.ko] as [string, string];
  return isClass ? asClass ?? terms?.(text) : terms?.(text) ?? asClass;
}

/** A phrase that no dictionary has whole, from its parts: "silent short film", "state in Gaul". */
function intoKorean(text: string, isClass: boolean, terms?: Terms): string | undefined {
  const whole = entryOf(text, isClass, terms)?.[1];
  const words = text.split(" ");
  if (whole || words.length === 1 || words.length > MAX_WORDS) return whole;
  const modifier = (part: string) =>
    placeOfAdjective(part)?.ko ?? placeNamed(part)?.ko ?? intoKorean(part, false, terms);
  // "country of the Kingdom of Fife" is cut at its first link, and "Minister of Health of Peru" at its last.
  const cuts = [/^(.+?) (?:of|in) (?:the )?(.+)$/, /^(.+) (?:of|in) (?:the )?(.+)$/].flatMap(
    (link) => {
      const [, head, owner] = link.exec(text) ?? [];
      return head ? { head, owner } : [];
    },
  );
  if (cuts.length > 0) {
    const { head, owner } = cuts.find(({ head, owner }) =>
      placeNamed(owner) && entryOf(head, isClass, terms)
    ) ?? cuts[0];
    const noun = intoKorean(head, isClass, terms);
    const of = modifier(owner) ?? (/^\p{Lu}/u.test(owner) ? owner : undefined);
    return noun && of && `${of}의 ${noun}`;
  }
  const last = entryOf(words.at(-1)!, true, terms)?.[1];
  for (let cut = 1; cut < words.length && /^\p{Ll}/u.test(words.at(-1)!); cut++) {
    const noun = entryOf(words.slice(cut).join(" "), isClass, terms)?.[1];
    const first = words.slice(0, cut).join(" ");
    // "silent" has here the sense that it has in "silent film".
    const withHead = entryOf(`${first} ${words.at(-1)}`, isClass, terms)?.[1];
    const before = withHead?.endsWith(` ${last}`)
      ? withHead.slice(0, -last!.length - 1)
      : isClass || /^\p{Lu}/u.test(first)
      ? modifier(first)
      : undefined;
    if (noun && before) return `${before} ${noun}`;
  }
}

interface Use {
  /** The `object` of the sense that the entity is a value of. */
  reading?: string;
  kind?: string;
  /** It is one of a column's few values, and so no name. */
  isChoice?: boolean;
  /** It may have a capital only because it was a label: "Recycled polyester". */
  isLabel?: boolean;
  /** The id of that sense's concept. */
  concept?: string;
}

/** A program's constant, which no dictionary may have whole: "fixed amount", "docs requested". */
function choiceInKorean(text: string, terms?: Terms, translate?: Translate): string | undefined {
  const found = intoKorean(text, false, terms) ??
    stateNamed(text)?.names?.find(hasHangul) ??
    (/^[a-z]/.test(text) ? translate?.(text) : undefined);
  return found && !/[a-z]{3}/.test(found) ? found : undefined;
}

export function textOf(
  { value }: Entity,
  { reading, kind, isChoice, isLabel, concept = "" }: Use,
  language: LanguageCode,
  terms?: Terms,
  translate?: Translate,
): string {
  let text = spellValue(value, language);
  if (value.type !== "name") return text;
  const [isGoods, isCuisine] = [
    concept === "product or material produced",
    concept.endsWith("cuisine"),
  ];
  const isForeign = hasHangul(text) !== (language === "ko");
  const place = isForeign && isA(kind, "place") ? placeNamed(text) : undefined;
  if (place) return place[language];
  const isClass = reading === "class";
  if (language === "en") {
    // A firm makes pencils, and not "pencil".
    if (isGoods && /^[a-z ]+$/.test(text) && isCountable(text)) return pluralOf(text);
    if (concept.endsWith("brand") || reading === "language") {
      text = text.replace(/^[a-z]+$/, capitalise);
    }
    if (isCuisine) text = text.replace(/ cuisine$/, "");
    if (isLabel && (isChoice || reading === "term") && isPlainWord(text, concept)) {
      return text.toLowerCase();
    }
    const isPhrase = /^\p{Lu}[\p{Ll}-]+( \p{Ll}+){1,2}$/u.test(text);
    const [first] = text.split(/[ -]/);
    if (isLabel && isPhrase && isWord(first) && !placeOfAdjective(first) && !placeNamed(first)) {
      return text.toLowerCase();
    }
    if (!isTermReading(reading)) return text;
    if (reading === "language" && /^\p{Lu}\p{Ll}+ language$/u.test(text)) return text.split(" ")[0];
    const [english] = entryOf(text, isClass, terms) ?? [];
    if (english && (isForeign || isClass || english.toLowerCase() === text.toLowerCase())) {
      return english;
    }
    // A title such as `Folk_music` has its capital only because it is a title.
    const isCommon = value.isTitle && /^\p{Lu}[\p{Ll}-]+( \p{Ll}+)+$/u.test(text) &&
      reading !== "language" && !placeOfAdjective(text.split(" ")[0]);
    return isCommon ? text.toLowerCase() : text;
  }
  if (!isForeign) return text;
  // "Italian" is 이탈리아어 only as a language.
  const nation = reading === "term" && /cuisine|ethnic|style|culture/.test(concept) &&
    (placeOfAdjective(text)?.ko ?? /^(.+)어$/.exec(terms?.(text)?.[1] ?? "")?.[1]);
  if (nation) return isCuisine ? `${nation} 요리` : nation;
  const choice = isChoice && !isClass && choiceInKorean(text, terms, translate);
  if (choice) return choice;
  if (isTermReading(reading) || reading === "position") {
    return intoKorean(text.replace(/ language$/, ""), isClass, terms) ?? placeNamed(text)?.ko ??
      (reading === "language" && !/Language|(ish|ese|ian|ic)$/.test(text)
        ? `${capitalise(text.replace(/ language$/, ""))}어`
        : text);
  }
  // Otherwise only an exact spelling is trusted: Apple is no apple.
  if (isA(kind, "person") || isA(kind, "work") || isA(kind, "product")) return text;
  const [english, korean] = entryOf(text, false, terms) ?? [];
  const country = placeNamed(text);
  // Shona is a name sooner than a language.
  return english === text && !korean!.endsWith("어")
    ? korean!
    : !references.givenNamePlaces.includes(text) && (country?.the || country?.adjective)
    ? country.ko
    : text;
}
