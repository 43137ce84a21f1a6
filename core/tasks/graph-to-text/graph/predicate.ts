/** Reads a predicate's words out of any of the ways that knowledge graphs spell them. */
import pluralize from "pluralize";
import { iriName, isIri } from "../../../formats/iri.ts";
import { tagsOf } from "../../../text/english/tags.ts";
import { conceptsNamed } from "../lexicon/concepts.ts";
import type { Concept } from "../lexicon/entry.ts";
import { hasRole, type Role } from "./fields.ts";
import { inEnglish, inKorean } from "./glossary.ts";
import { writtenOut } from "./keys.ts";
import { currencyCode, unitInKorean, unitNamed, unitOfKey } from "./units.ts";

export interface Predicate {
  /** Equal for every spelling: `birth place`. */
  key: string;
  /** Lower case, except acronyms and names. */
  words: string[];
  /** From a spelling such as `height (in metres)`. */
  unit?: string;
  /** The best score, from `rating (1-5)`. */
  scale?: string;
  /** A Korean predicate in English: from the glossary, or from `출생지(birthPlace)`. */
  gloss?: string[];
  /** What it may mean, nearest first. */
  concepts: Concept[];
  /** It is a key of plain JSON. */
  isColumn?: true;
  /** What its record is about, as far as the keys show: `health`, `freight`. */
  domains?: string[];
  /** Its value is one of an array's. */
  isListed?: boolean;
  /** Its `key` inside the group that it was lifted out of. */
  sentKey?: string;
}

/** Without the start of an IRI, bare or in angle brackets, or a prefix such as `dbo:`. */
export function localName(term: string): string {
  const bare = term.replace(/^<(.*)>$/, "$1");
  return isIri(bare) ? iriName(bare) : term.replace(/^[a-z][\w-]*:(?=[^\s:/])/i, "");
}

/** Splits camel case, snake case and kebab case. */
export function splitWords(name: string): string[] {
  // "Date of Loss" is a heading, whose capitals show no name.
  const isProse = /\s/.test(name) &&
    /(^|\s)(?!(of|to|in|on|at|by|for|per|and|or|the) \p{Lu})\p{Ll}/u.test(name);
  const isShouted = /^[^\p{Ll}]*\p{Lu}{2}[_ -]\p{Lu}[^\p{Ll}]*$|^\p{Lu}{6,}$/u.test(name);
  return (isProse ? name : name.replace(/(?<=\p{L}{2})-(?=\p{L}{2})/gu, " "))
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ")
    .split(/[\s_]+/)
    .filter(Boolean)
    .map((word) => {
      const isShoutedWord = word === name && word.length > 3 &&
        tagsOf(word.toLowerCase()).length > 0;
      const isAcronym = /\p{Lu}.*[\p{Lu}\d]/u.test(word) && !isShouted && !isShoutedWord;
      // A label's first word keeps its capital if it may be a name: "Vimeo identifier".
      const isName = isProse && (name.includes(` ${word}`) ||
        name.startsWith(`${word} `) && !/(ed|ing|s)$/.test(word) &&
          !tagsOf(word.toLowerCase()).length);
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

type Spelling = Omit<Predicate, "concepts">;

function readSpelling(name: string): Spelling {
  if (name === "@type") return { key: "instance of", words: ["instance", "of"] };
  // Salesforce ends a custom field in `__c`.
  name = name.replace(/(?<=\w)__c$|(?<=\bNo)\.$/, "").replace(/(?<=\w) ?#$/, " number").replace(
    /(?<=\p{L}) ?%$/u,
    " (%)",
  );
  const [, head = name, bracketed] = /^([^(]*[^(\s_])[\s_]?\(([^()]+)\)$/.exec(name) ??
    UNIT_SUFFIX.exec(name) ?? [];
  const sent = alternatives(head);
  if (sent.length === 0) sent.push(name);
  const key = sent.join(" ").toLowerCase();
  const words = writtenOut(sent);
  if (bracketed === undefined) {
    const english = /[가-힣]/.test(key) ? inEnglish(sent) : undefined;
    return english ? { key: english, words, gloss: english.split(" ") } : { key, words };
  }
  const scale = /^[01] ?[-–~] ?(\d+)$/.exec(bracketed)?.[1];
  if (scale) return { key, words, scale };
  const inner = splitWords(bracketed);
  const isUnit = unitNamed(bracketed) ?? unitOfKey([bracketed]) ?? currencyCode(bracketed);
  if (/\p{Script=Hangul}/u.test(head) && /^[\w ]{3,}$/.test(bracketed) && !isUnit) {
    const english = inner.join(" ").toLowerCase();
    // The Korean half is often a label ("본부/본사"), not something to say.
    const spoken = inKorean(english)[0] ?? head.split(/[/_]/)[0];
    return { key: english, words: spoken.split(" "), gloss: inner };
  }
  // `401(k)` and `요금(1인)` have no unit.
  if (!isUnit && /^\d/.test(bracketed) || /^\d+$/.test(head)) {
    return {
      key,
      words: words.with(-1, `${words.at(-1)}${/^\d+$/.test(head) ? "" : " "}(${bracketed})`),
    };
  }
  // A note on the property, as in `role (playedAs, playedIn)`, is no unit.
  if (bracketed.includes(",")) return { key, words };
  // In `work period (start)`, the bracket is a part of the name.
  if (!isUnit && /\p{L}/u.test(bracketed) && conceptsNamed([...sent, ...inner]).length > 0) {
    return { key: `${key} (${inner.join(" ").toLowerCase()})`, words: [...sent, ...inner] };
  }
  const unit = bracketed.replace(/_/g, " ").replace(/^in /, "")
    .replace(/^(usd|eur|krw|gbp|jpy)$/, (currency) => currency.toUpperCase());
  const read = { key: `${key} (${unit.toLowerCase()})`, words };
  // `price_per_kg` is no weight, and `has part(s)` has no unit.
  if (words.at(-1) === "per") return { ...read, words: [...words, unit] };
  return /\p{L}\(e?s\)$/u.test(name) ? read : { ...read, unit };
}

/** What is known of a predicate's use, which may decide what it means. */
export interface Use {
  isNumber?: boolean;
  isDated?: boolean;
  /** The key of the nameless object that it is a field of. */
  parent?: string[];
  /** The class of its subject, which a key may repeat: `order_status`. */
  noun?: string;
}

/** `size_gb` and `durationInMinutes`. The key keeps the unit, as it keeps any other word. */
function withUnit(read: Spelling): Spelling {
  const last = read.words.at(-1)!;
  const named = unitOfKey(read.words);
  const unit = named?.id ??
    (/^(usd|eur|krw|gbp|jpy|cad|aud|원)$/i.test(last) ||
        last === "won" && !/s$/.test(read.words.at(-2) ?? "s")
      ? currencyCode(last)
      : undefined);
  const words = read.words.slice(0, read.words.at(-2) === "in" ? -2 : -1);
  if (!unit || /^(of|per|num|number|n)$/.test(words.at(-1) ?? "")) return read;
  const [whole] = conceptsNamed(read.words);
  // `working_days` are no "working" of so many days.
  if (
    !whole && words.length === 1 && /^(days|weeks|months|hours)$/.test(last) &&
    /(ing|ed)$/.test(words[0]) && conceptsNamed(words).length === 0
  ) return read;
  // `prep_min` is a preparation time, and `miles` a distance.
  const completed = [...words, named?.of ?? ""];
  const isCompleted = !whole && named?.of &&
    (conceptsNamed(words).length === 0 || named.of === "speed") &&
    (words.length > 0 ? conceptsNamed(completed).length > 0 : named.of === "distance");
  if (isCompleted) return { ...read, words: completed, unit };
  // `mg_dl` names only the unit of a value.
  if (words.length === 0) return unit.includes("/") ? { ...read, words: ["value"], unit } : read;
  if (!whole || whole === conceptsNamed(words)[0]) return { ...read, words, unit };
  // A concept such as "vacation days" counts them, and its frame has the word.
  return /^(percent|duration|money)$/.test(whole.object ?? "") ? { ...read, unit } : read;
}

/** `약정_개월`. Only an underscore shows that such a word is no part of the noun. */
function withCounter(read: Spelling, name: string): Spelling | undefined {
  const [, counter] = /[가-힣]_(년|개월|주|일|시간|회|명|개|건|점|세|대|[천만억]원)$/.exec(name) ??
    [];
  if (counter === undefined) return undefined;
  return { ...read, words: read.words.slice(0, -1), unit: unitInKorean(counter)?.id ?? counter };
}

function conceptsOf(
  { words, gloss, key, unit }: Spelling,
  { isDated, parent, noun }: Use,
): Concept[] {
  const named = (words?: string[]) => conceptsNamed(words ?? [], isDated);
  // Without "name", `customer.name` would be the customer's customer.
  const nested = parent && words.at(-1) !== "name"
    ? [
      ...named([...parent, ...words]),
      ...named([...parent.with(-1, pluralize.singular(parent.at(-1)!)), ...words]),
    ]
    : [];
  // The lexicon may have the key only as it is abbreviated.
  const own = [...nested, ...named(words), ...gloss || unit ? [] : named(key.split(" "))];
  if (own.length > 0) return own;
  const isFlag = words.length > 1 && /^(yn|flag|여부)$/i.test(words.at(-1)!);
  if (isFlag) {
    return named(words.slice(0, -1)).filter(({ senses }) => senses?.some((s) => s.if?.is));
  }
  if (hasRole(words.at(-1)!, "secret words")) return named(words.slice(-1));
  if (gloss) return named(gloss);
  return noun && words.join(" ").startsWith(`${noun} `)
    ? named(words.slice(noun.split(" ").length))
    : [];
}

export function parsePredicate(spelling: string, use: Use = {}): Predicate {
  const name = localName(spelling.normalize("NFC").trim());
  // A Wikidata property may come with its label: `place of birth (P19)`.
  const [, label, id] = /^(?:(.+) \()?(P\d+)\)?$/.exec(name) ?? [];
  const spelled = readSpelling(label ?? name);
  const read = use.isNumber && !spelled.unit
    ? withCounter(spelled, name) ?? withUnit(spelled)
    : spelled;
  const isGlossed = read.gloss && name.endsWith(")");
  const first = id ? conceptsNamed([id]) : isGlossed ? conceptsNamed(read.gloss!, use.isDated) : [];
  const concepts = [...new Set([...first, ...conceptsOf(read, use)])];
  const words = id && !label && first.length > 0 ? first[0].id.split(" ") : read.words;
  return { ...read, words, concepts };
}

/** The concept whose meaning needs no condition, or else the nearest. */
export const usualConcept = ({ concepts }: Predicate): Concept | undefined =>
  concepts.find((concept) => !concept.if) ?? concepts[0];

/** How to read a value: as the lexicon's `object` says, or else as the predicate's words suggest. */
export function hintOf(predicate: Predicate): string | undefined {
  const concept = usualConcept(predicate);
  // `rows: 1200` counts rows, and is not one's number.
  const isTally = predicate.isColumn && !predicate.isListed && concept?.object === "code" &&
    predicate.words.length === 1 && predicate.words[0] === `${concept.noun[0]}s`;
  if (isTally) return "count";
  if (concept?.object) return concept.object;
  if (predicate.unit === "cent") return "money";
  if (predicate.unit ?? concept?.unit) return "count";
  const words = (predicate.gloss ?? predicate.words).map((word) => word.toLowerCase());
  // A price per seat is a price, and no seat's number.
  if (words.includes("per") && hasRole(words[words.indexOf("per") - 1] ?? "", "money words")) {
    return "money";
  }
  const last = predicate.words.at(-1)!.toLowerCase();
  if (/\b(number|no) of\b|^num /.test(predicate.key)) return "count";
  if (/^(rate|ratio)$/.test(last) && hasRole(words.at(-2) ?? "", "rates in percent")) {
    return "percent";
  }
  // The head of a compound is its last word, or in Korean its last syllables.
  const heads = /[가-힣]$/.test(last) ? [last.slice(-3), last.slice(-2), last.slice(-1)] : [last];
  const among = (words: string[]) =>
    HINTS.find(([, role]) => words.some((word) => hasRole(word, role)))?.[0];
  const known = heads.find((head) => among([head]) || hasRole(head, "not amounts"));
  if (known && hasRole(known, "not amounts")) return undefined;
  return among(heads) ?? (among(words) === "dated" ? undefined : among(words));
}

const HINTS: [hint: string, role: Role][] = [
  ["money", "money words"],
  ["percent", "percent words"],
  ["count", "quantity words"],
  ["label", "identifier words"],
  ["dated", "date words"],
];

/** Whether an IRI under this predicate is meant as a web address, and not as the thing it names. */
export const takesAddress = (predicate: Predicate): boolean =>
  hintOf(predicate) === "code" || /^(same as|see also|item|target)$/.test(predicate.key) ||
  predicate.key.split(" ").some((word) => hasRole(word, "address words"));
