/** Reads a program's constant as the words that it stands for: `OUT_FOR_DELIVERY`, `DirectDeposit`. */
import { tagsOf } from "../../../text/english/tags.ts";
import { isListed } from "../guessing/english/dictionary.ts";
import { isKind } from "../lexicon/kinds.ts";
import { stateNamed } from "../lexicon/values.ts";
import { parseWeekday } from "./dates.ts";
import { hasRole } from "./fields.ts";
import { acronymOf } from "./keys.ts";
import { hintOf, localName, type Predicate, splitWords } from "./predicate.ts";

export const SCHEMA_TERM =
  /^(?:https?:\/\/schema\.org\/|schema:|http:\/\/purl\.org\/goodrelations\/v1#)(\w+)$/;
const MAX_LENGTH = 60;

/** A class in words: `JobPosting` and `https://schema.org/JobPosting` are "job posting". */
export const classWords = (term: string): string => splitWords(localName(term)).join(" ") || term;

/** Whether a word is one of English, and not an abbreviation or a name. */
export function isWord(spelled: string): boolean {
  const word = spelled.toLowerCase();
  const tags = tagsOf(word);
  return tags.length === 0 && word.length > 4 && isListed(word) ||
    tags.some((tag) => (word.length > 3 ? /^(?!NNP)/ : /^(?!NN)/).test(tag));
}

const plainWords = (words: string[]) =>
  words.map((word) =>
    acronymOf(word) ??
      (/^(i{2,3}|iv|vi{1,3})$/i.test(word) ? word.toUpperCase() : word.toLowerCase())
  ).join(" ");

/** Whether a column holds one of a few choices, as `payment_method` does. */
export const isChoice = (predicate: Predicate): boolean =>
  /^(term|class|state)$/.test(hintOf(predicate) ?? "") ||
  predicate.words.slice(-2).some((word) => hasRole(word, "choice words"));

/** schema.org's `InStock`, of which the name need not repeat the property's: `CertificationActive`. */
function schemaTerm(term: string, { words }: Predicate): string {
  if (/^[A-Z][a-z]{2,5}day$/.test(term) && parseWeekday(term) !== undefined) return term;
  const [first, ...rest] = splitWords(term);
  return stateNamed(term) || rest.length === 0 || first !== words[0]
    ? classWords(term)
    : rest.join(" ");
}

function inAnyGraph(text: string, hint: string): string | undefined {
  if (!/^[a-z]+([_-][a-z]+)*$/i.test(text)) return undefined;
  const words = text.split("_");
  const isOneCase = !/[a-z]/.test(text) || !/[A-Z]/.test(text);
  if (
    hint === "state" && (stateNamed(text) || text.length > 3) && (isOneCase || words.length === 1)
  ) {
    return /^[A-Z][a-z]+$/.test(text) && !stateNamed(text)
      ? undefined
      : classWords(text).toLowerCase();
  }
  const isExpected = hint === "term" || hint === "class";
  // schema.org's `CreditCard` and `FinanceApplication`, sent without their address.
  if (/^((Credit|Debit)Card|[A-Z][a-z]+Application)$/.test(text)) return classWords(text);
  if (isExpected && /^[a-z]{3,}([A-Z][a-z]{2,})+$/.test(text) && splitWords(text).every(isWord)) {
    return classWords(text);
  }
  if (!isOneCase) return undefined;
  const isEnum = words.length > 1
    ? isExpected ||
      (hint === "" &&
        words.every((word) => tagsOf(word.toLowerCase()).some((tag) => tag !== "NNP")))
    : isExpected && text.length > 2 && isWord(text);
  return isEnum ? plainWords(words) : undefined;
}

/** `DirectDeposit` and "At risk". A name such as "Apple Pay" has a space and more capitals. */
function amongChoices(text: string): string | undefined {
  const isJoined = /^[A-Za-z][a-z]+([A-Z][a-z]+)+$/.test(text) && !acronymOf(text);
  const isSentenceCase = /^[A-Z][a-z]+( [a-z]+){1,2}$/.test(text);
  const words = splitWords(text);
  return (isJoined ? words.every(isWord) : isSentenceCase && isWord(words[0]))
    ? plainWords(words)
    : undefined;
}

function inColumn(text: string, predicate: Predicate, hint: string): string | undefined {
  const isListedChoice = isChoice(predicate);
  const isName = isKind(hint) && hint !== "product" || predicate.words.at(-1) === "name";
  const isCode = /^(code|country|language)$/.test(hint) ||
    hasRole(predicate.words.at(-1)!.toLowerCase(), "identifier words");
  if (!isListedChoice && (isCode || isName)) return undefined;
  const words = text.toLowerCase().split("_");
  if (/^([a-z\d]+(_[a-z\d]+)+|[A-Z\d]+(_[A-Z\d]+)+)$/.test(text)) {
    const known = words.filter((word) =>
      tagsOf(word).length || isWord(word) || acronymOf(word) ||
      isListedChoice && /^\d{1,3}$/.test(word)
    );
    const isMostlyWords = known.length * 2 > words.length ||
      words.length === 2 && !/\d/.test(text) &&
        words.some((word) => isWord(word) || acronymOf(word));
    return isMostlyWords ? plainWords(words) : undefined;
  }
  if (/^(?!POST$|PATCH$|HEAD$)[A-Z]{4,}$|^(LOW|NEW|OFF|BAD|HOT|BUY)$/.test(text)) {
    return isWord(text) || text.length === 3 ? plainWords(words) : undefined;
  }
  return isListedChoice ? amongChoices(text) : undefined;
}

/** Undefined for a name or a code, which must stay as it was sent. */
export function parseConstant(text: string, predicate: Predicate): string | undefined {
  const term = SCHEMA_TERM.exec(text)?.[1];
  if (term) return schemaTerm(term, predicate);
  if (text.length > MAX_LENGTH) return undefined;
  const hint = hintOf(predicate) ?? "";
  return inAnyGraph(text, hint) ??
    (predicate.isColumn ? inColumn(text, predicate, hint) : undefined);
}
