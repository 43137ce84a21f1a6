/** Words a record's column as the label that it is. A guessed verb is kept only where it is safe. */
import {
  gerundOf,
  isParticiple,
  isPlural,
  pluralOf,
  singularOf,
} from "../../../text/english/inflection.ts";
import { tagsOf } from "../../../text/english/tags.ts";
import { AUXILIARIES, INTRANSITIVE, PREPOSITIONS } from "../../../text/english/words.ts";
import { hintOf } from "../graph/predicate.ts";
import { valueType } from "../graph/spell.ts";
import { unitNamed } from "../graph/units.ts";
import { type Guess, markedFrame } from "../guessing/candidate.ts";
import { FIELDS, isListed, wordOf } from "../guessing/english/dictionary.ts";
import { phrase } from "../lexicon/phrases.ts";
import references from "../lexicon/references.json" with { type: "json" };
import { spellingKey } from "../lexicon/spelling.ts";
import type { Attribute } from "./senses.ts";

const isTagged = (word: string) => tagsOf(singularOf(word)).length > 0;
const isKnown = (word: string) => isTagged(word) || isListed(singularOf(word));
/** The tagger lacks many nouns, and few other words. */
export const isNoun = (word: string) =>
  (isTagged(word)
    ? tagsOf(singularOf(word)).includes("NN")
    : /^(?=.*[aeiou])[a-z]{4,}$/.test(word) || isListed(word) && wordOf(word).noun > 0.8) &&
  (!isParticiple(word) || tagsOf(word)[0] === "NN") && !isBareModifier(word);
const isBareModifier = (word: string) => /^(m(ax|in)imum|average|estimated|actual)$/.test(word);
const isTime = ({ object: { value } }: Attribute) =>
  /^(date|time)$/.test(valueType(value)) && !("unsure" in value);

/** The user's noun for a known column, unless the lexicon's only completes it: "start date". */
export function ownEnglishNoun({ predicate, sense, object }: Attribute): string | undefined {
  const { words, isColumn, concepts } = predicate;
  const isSpelling = concepts.some(({ names }) => names?.includes(words.join(" ")));
  const isPhrase = isNoun(words.at(-1)!) &&
    !/^(is |has |number |date (?!of))/.test(words.join(" ") + " ") &&
    !/^(percent|count|hours|days|minutes|months|years)$/.test(words.at(-1)!) &&
    words.every((word) =>
      (isKnown(word) || isSpelling && isNoun(word)) && (!PREPOSITIONS.has(word) || word === "of")
    );
  if (!isColumn || !isPhrase || sense!.if?.is !== undefined) return undefined;
  // `attendees: 6` is no attendee.
  if (sense!.object === "count" && object.value.type === "number" && isPlural(words.at(-1)!)) {
    return undefined;
  }
  const [spelled, noun] = [singularOf(words.join(" ")), sense!.noun[0]];
  const isCompleted = noun.replace(/ \S+$/, "") === spelled || noun.startsWith("number of") ||
    spellingKey(noun) === spellingKey(spelled) || sense!.object === "date" && words.length === 1;
  return isCompleted ? undefined : spelled;
}

/** The predicate, if it is a Korean noun. */
export function koreanLabel({ predicate }: Attribute): string | undefined {
  const spelled = predicate.words.join(" ");
  const isVerb = /([다됨함음됐된은는]|(?<![기권제상하])한|여부)$/.test(spelled);
  return /^[가-힣A-Z\d ]+$/.test(spelled) && /[가-힣]/.test(spelled) && !isVerb
    ? spelled
    : undefined;
}

/** A whole number under a plural or a participle counts something: `late_payments`, `sent`. */
export function isTally({ predicate, object: { value } }: Attribute): boolean {
  const { words } = predicate;
  const isWhole = value.type === "number" && /^[\d,]+$/.test(value.digits) && !value.unit &&
    !value.impliedUnit;
  if (!isWhole || predicate.isListed || hintOf(predicate) === "money" || isBareModifier(words[0])) {
    return false;
  }
  if (words.length === 1) return isPlural(words[0]) || isKnown(words[0]) && !isNoun(words[0]);
  const at = words.findLastIndex(isPlural);
  const isState = (word: string) =>
    !isNoun(word) || wordOf(word).adjective > 0.3 || /^(today|yesterday|this)$/.test(word);
  return at >= 0 && !words.includes("number") &&
    (at === words.length - 1 || isState(words[at + 1]));
}

function timeLabel(words: string[], { object: { value } }: Attribute): string {
  const last = words.at(-1)!;
  const noun = value.type === "time" || last === "at" ? "time" : "date";
  if (/^(at|on)$/.test(last) && words.length > 1) return `${words.slice(0, -1).join(" ")} ${noun}`;
  // `window_from` is when the window starts.
  if (/^(from|to|until)$/.test(last) && words.length > 1 && isNoun(words.at(-2)!)) {
    return `${words.slice(0, -1).join(" ")} ${last === "from" ? "start" : "end"}`;
  }
  if (words.length === 1 && isParticiple(last)) return `${noun} ${last}`;
  // `start_date_local` is a local start date.
  if (/^(local|UTC)$/.test(last) && words.length > 1) {
    return [last, ...words.slice(0, -1)].join(" ");
  }
  // A date under `sails` is no plural.
  if (words.length === 1 && isPlural(last) && tagsOf(singularOf(last)).includes("VB")) {
    return `${gerundOf(singularOf(last))} ${noun}`;
  }
  if (PREPOSITIONS.has(last)) return `${words.join("-")} ${noun}`;
  return [...words, .../^(start|end|due|expiry|open|close)$/.test(last) ? [noun] : []].join(" ");
}

/** What a column is called, with the noun that its value shows if its own words lack one. */
function labelOf(attribute: Attribute, guessed: string): string {
  const { predicate, object: { value } } = attribute;
  // The guesser's dictionary shows which words are acronyms.
  const words = predicate.words.map((word) =>
    guessed.includes(` ${word.toUpperCase()} `) ? word.toUpperCase() : word
  );
  const [text, last] = [words.join(" "), words.at(-1)!];
  if (isTally(attribute)) {
    if (words.some(isPlural)) return `number of ${text}`;
    return /^(previous|next|last|first|new|old|high|low|final|initial)$/.test(text)
      ? `${text} value`
      : `number ${text}`;
  }
  const [, before, things, after] =
    /^(?:(m(?:ax|in)imum|average) )?(.+?s)(?: (total))?$/.exec(text) ?? [];
  const isCount = value.type === "number" && !predicate.unit && hintOf(predicate) !== "money";
  if (isCount && (before ?? after) && isPlural(things)) {
    return `${before ?? after} number of ${things}`;
  }
  if (isTime(attribute)) return timeLabel(words, attribute);
  // A list's noun takes its number from its values: `parts_required` may hold one.
  if (
    predicate.isListed && words.length === 2 && isPlural(words[0]) && isParticiple(last) &&
    last !== "used"
  ) {
    return `${last} ${singularOf(words[0])}`;
  }
  if (predicate.isListed && pluralOf(singularOf(last)) === last) {
    return singularOf(text);
  }
  // The passenger's name is the passenger, and "forks count" counts forks.
  if (last === "name" && words.length > 1 && wordOf(words.at(-2)!).field === FIELDS.person) {
    return words.slice(0, -1).join(" ");
  }
  if (last === "count" && words.length > 1) {
    return `${singularOf(words.slice(0, -1).join(" "))} count`;
  }
  const measure = predicate.unit && unitNamed(predicate.unit)?.of;
  if (measure && words.every((word) => isKnown(word) && !isNoun(word))) return `${text} ${measure}`;
  if (last === "every") return `${words.slice(0, -1).join(" ")} interval`.trim();
  if (PREPOSITIONS.has(last)) {
    return /^(at|on|in)$/.test(last) && words.length > 2
      ? `${words.slice(0, -1).join(" ")} level`
      : `“${text}” value`;
  }
  return words.length === 1 && isParticiple(last) && hintOf(predicate) === "money"
    ? `amount ${text}`
    : text;
}

/** `inspected_by`, `last_calved` and `lease_ends` are clauses, in any sense that their words have. */
function isClause({ frame, noun }: Guess, attribute: Attribute): boolean {
  const words = attribute.predicate.words.filter((word, at) =>
    at > 0 || !/^(last|first)$/.test(word)
  );
  if (noun !== undefined || attribute.object.value.type === "number") return false;
  const endsOpen = words.length > 1 && PREPOSITIONS.has(words.at(-1)!);
  if (isParticiple(words[0] ?? "")) return endsOpen || words.length === 1 && isTime(attribute);
  return isTime(attribute)
    ? /^\{s\}'s .* \{when o\}$/.test(frame) && !/^(local|UTC)$/.test(words.at(-1)!)
    : endsOpen && words.length === 2 && /^\{s\} (is \S+|\S+s) \S+ /.test(frame);
}

/** `engine_on`, `follow_up_needed`, `eco_mode`. */
const STATE_OF_PART = /^(.+) (on|off|needed|required|due|complete)$|^.+ mode$/;
const SAFE_VERB =
  /^\{s\} (can|(does not )?(require|need|allow|accept|include|offer|support|provide)s?)(not)? /;

/** Whether the guess can be trusted not to have made a noun a verb or a class. */
function isSafeFlag(frame: string, words: string[]): boolean {
  const [first, last] = [words[0], words.at(-1)!];
  const isClause = AUXILIARIES.has(first) || tagsOf(first)[0] === "VBZ";
  if (words.length > 1 && isClause || SAFE_VERB.test(frame)) return true;
  const isState = tagsOf(last).some((tag) => /^(JJ|VBN)$/.test(tag)) || isParticiple(last) ||
    /(ing|ble|less)$/.test(last);
  if (frame.startsWith("{s}'s ")) return isState;
  if (frame.startsWith("{s} has ") && words.length === 1 && /ing$/.test(last)) return false;
  if (frame.startsWith("{s} has ")) return isParticiple(first) || words.every(isNoun) || isState;
  const isPhrase = words.some((word) => PREPOSITIONS.has(word));
  return /^\{s\} (is|was) /.test(frame) && (isState || isPhrase || words.length === 1);
}

/** Any flag can be told as a mark. One that is a noun keeps it, to be translated. */
export function asFlag({ frame }: Guess, words: string[], on: boolean): Guess {
  const [text, last] = [words.join(" ").replace(/[{}]/g, ""), words.at(-1)!];
  const noun = words.every(isNoun) && !/ing$/.test(last) && !frame.startsWith("{s} is ")
    ? text
    : undefined;
  const isFeature = references.features.includes(last) &&
      words.every((word) => isNoun(word) || wordOf(word).adjective > 0.5) ||
    words.length === 2 && isParticiple(words[0]) && isPlural(last);
  if (isFeature && !/^(needs?|requires?|has|is|includes?|allows?)$/.test(words[0])) {
    return { noun: text, frame: phrase(on ? "feature" : "no feature", "en", text) };
  }
  const [, object, relation] = /^(.+) (eligible|ok|OK)$/.exec(text) ?? [];
  if (object && !AUXILIARIES.has(words[0])) {
    const [yes, no] = relation === "eligible"
      ? ["is eligible for", "is not eligible for"]
      : ["allows", "does not allow"];
    return { frame: `{s} ${on ? yes : no} ${object}` };
  }
  const [whole, part = whole, state = "on"] = STATE_OF_PART.exec(text) ?? [];
  if (whole && !SAFE_VERB.test(frame) && !AUXILIARIES.has(words[0])) {
    const value = on ? state : state === "on" ? "off" : `not ${state}`;
    return { frame: phrase("attribute", "en", part).replace("{o}", value) };
  }
  // A consent does not sign.
  if (
    !INTRANSITIVE.has(wordOf(last).verb?.lemma ?? "") &&
    /^\{s\}'s .* ha(s|ve)( not)? \S+$/.test(frame) &&
    !/^(expired|arrived|failed|started|ended|passed|changed|lapsed)$/.test(last)
  ) {
    frame = frame.replace(/\S+$/, (done) => `been ${done}`);
  }
  // Nothing shows that there was an accident, if it is not reported.
  const [, thing, deed] =
    /^\{s\}'s (.+?) (ha(?:s|ve)) not been (?:reported|found|detected|recorded)$/.exec(frame) ?? [];
  if (thing) return { frame: `no ${thing} ${deed} been ${last} for {s}` };
  if (/^[a-z]+ing \S.*s$/.test(text)) return { frame: `{s} is ${on ? "" : "not "}${text}` };
  return { noun, frame: isSafeFlag(frame, words) ? frame : markedFrame(text, on, "en") };
}

/** `guess` is the English one. */
export function asColumn(guess: Guess, attribute: Attribute): Guess {
  const { predicate: { words }, object: { value } } = attribute;
  if (value.type === "flag") {
    return asFlag(
      guess,
      words.filter((word, at) => at === 0 || !/^(yn|flag)$/.test(word)),
      value.on,
    );
  }
  if (value.type === "node" || isClause(guess, attribute)) return guess;
  // `received_at_warehouse`
  if (
    isTime(attribute) && words.length > 2 && isParticiple(words[0]) &&
    /^(at|by|from|in)$/.test(words[1]) && isNoun(words.at(-1)!) &&
    !/^(date|time)$/.test(words.at(-1)!)
  ) {
    return {
      frame: `{s} was ${words[0]} ${words[1]} the ${
        words.slice(2).join(" ").replace(/[{}]/g, "")
      } {when o}`,
    };
  }
  // `in_memory_of`
  if (words.length > 2 && [words[0], words.at(-1)!].every((word) => PREPOSITIONS.has(word))) {
    return { frame: `{s} is ${words.join(" ").replace(/[{}]/g, "")} {o}` };
  }
  const noun = labelOf(attribute, guess.frame);
  // `meets: ["Tue", "Thu"]`
  if (
    value.type === "hours" && words.length === 1 && (wordOf(words[0]).verb?.share ?? 0) > 0.5 &&
    isPlural(words[0])
  ) {
    return { noun, frame: `{s} ${words[0]} on {o}` };
  }
  if (isTally(attribute) && guess.frame.startsWith("{s} has {o} ") && isPlural(words.at(-1)!)) {
    return { noun, frame: guess.frame };
  }
  const isOccasion = isTime(attribute) && !attribute.predicate.isListed && isNoun(words.at(-1)!) &&
    words.length > 1 &&
    !/\b(date|time|day|month|year|period|deadline|timestamp)\b/.test(noun);
  return { noun, frame: phrase(isOccasion ? "occasion" : "attribute", "en", noun) };
}
