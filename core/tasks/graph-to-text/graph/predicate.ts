/** Reads a predicate's words out of any of the ways that knowledge graphs spell them. */
import { iriName, isIri } from "../../../formats/iri.ts";
import { tagsOf } from "../../../text/english/tags.ts";
import { conceptsNamed } from "../lexicon/concepts.ts";
import type { Concept } from "../lexicon/entry.ts";
import { inEnglish, inKorean } from "./glossary.ts";

export interface Predicate {
  /** Equal for every spelling: `birth place`. */
  key: string;
  /** Lower case, except acronyms and names. */
  words: string[];
  /** From a spelling such as `height (in metres)`. */
  unit?: string;
  /** A Korean predicate in English: from the glossary, or from `출생지(birthPlace)`. */
  gloss?: string[];
  /** What it may mean, nearest first. */
  concepts: Concept[];
}

/** Without the start of an IRI, bare or in angle brackets, or a prefix such as `dbo:`. */
export function localName(term: string): string {
  const bare = term.replace(/^<(.*)>$/, "$1");
  return isIri(bare) ? iriName(bare) : term.replace(/^[a-z][\w-]*:(?=[^\s:/])/i, "");
}

/** Splits camel case, snake case and kebab case. */
export function splitWords(name: string): string[] {
  const isProse = /\s/.test(name) && /(^|\s)\p{Ll}/u.test(name);
  const isShouted = /^[^\p{Ll}]*\p{Lu}{2}[_ -]\p{Lu}[^\p{Ll}]*$|^\p{Lu}{6,}$/u.test(name);
  return (isProse ? name : name.replace(/(?<=\p{L}{2})-(?=\p{L}{2})/gu, " "))
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ")
    .split(/[\s_]+/)
    .filter(Boolean)
    .map((word) => {
      const isShoutedWord = word === name && word.length > 3 &&
        tagsOf(word.toLowerCase()).length > 0;
      const isAcronym = /\p{Lu}.*[\p{Lu}\d]/u.test(word) && !isShouted && !isShoutedWord;
      const isName = isProse && name.includes(` ${word}`);
      return isAcronym || isName ? word : word.toLowerCase();
    });
}

/** `weight_kg`, `price in usd`. */
const UNIT_SUFFIX = /^(.+?)[ _](?:in[ _])?(usd|eur|krw|gbp|jpy|kg|mg|[kcm]m|ml|ms|percent)$/i;

/** `homeTown/homeCity` is "home town or city". */
function alternatives(name: string): string[] {
  if (!/^\p{Ll}[A-Za-z]{3,}(\/\p{Ll}[A-Za-z]{3,})+$/u.test(name)) return splitWords(name);
  const [first, ...others] = name.split("/").map(splitWords);
  return first.concat(
    ...others.map((words) => ["or", ...words.slice(words[0] === first[0] ? 1 : 0)]),
  );
}

export function parsePredicate(spelling: string): Predicate {
  const read = readSpelling(spelling);
  return { ...read, concepts: conceptsNamed(read.words) };
}

function readSpelling(spelling: string): Omit<Predicate, "concepts"> {
  const name = localName(spelling.normalize("NFC").trim());
  const [, head = name, bracketed] = /^([^(]*[^(\s_])[\s_]?\(([^()]+)\)$/.exec(name) ??
    UNIT_SUFFIX.exec(name) ?? [];
  const words = alternatives(head);
  if (words.length === 0) words.push(name);
  const key = words.join(" ").toLowerCase();
  if (bracketed === undefined) {
    const english = /[가-힣]/.test(key) ? inEnglish(words) : undefined;
    return english ? { key: english, words, gloss: english.split(" ") } : { key, words };
  }
  const inner = splitWords(bracketed);
  if (/\p{Script=Hangul}/u.test(head) && /^[\w ]{3,}$/.test(bracketed)) {
    const english = inner.join(" ").toLowerCase();
    // The Korean half is often a label ("본부/본사"), not something to say.
    const spoken = inKorean(english)[0] ?? head.split(/[/_]/)[0];
    return { key: english, words: spoken.split(" "), gloss: inner };
  }
  // A note on the property, as in `role (playedAs, playedIn)`, is no unit.
  if (bracketed.includes(",")) return { key, words };
  const unit = bracketed.replace(/_/g, " ").replace(/^in /, "")
    .replace(/^(usd|eur|krw|gbp|jpy)$/, (currency) => currency.toUpperCase());
  return { key: `${key} (${unit.toLowerCase()})`, words, unit };
}

const IDENTIFIER =
  /\b(id|identifier|code|isbn|issn|version|firmware|release|phone|serial|zip|postcode|sku|model|pin|room|name|title)\b|\b(number|no)\b(?! of)|번호|코드|버전|모델|펌웨어/;
const QUANTITY =
  /\b(number of|count|total|population|amount|price|costs?|salary|revenue|income|budget|balance|size|area|capacity|length|width|height|depth|weight|mass|distance|elevation|quantity|employees|members|students|pages|weighs|earns|score|speed)\b|인구|가격|금액|급여|연봉|매출|예산|잔액|면적|용량|길이|높이|무게|거리|수량|수$/;

/** Whether digits under this predicate are a label, to be kept exactly, or an amount. */
export function numberRole(predicate: Predicate): "identifier" | "quantity" | undefined {
  if (predicate.unit !== undefined || QUANTITY.test(predicate.key.replace(/area code/, ""))) {
    return "quantity";
  }
  return IDENTIFIER.test(predicate.key) ? "identifier" : undefined;
}
