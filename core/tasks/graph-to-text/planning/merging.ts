/** Merges clauses that share a verb ("born in Oslo on May 4") or a value ("directed and written by"). */
import { PREPOSITIONS } from "../../../text/english/words.ts";
import { withEnding } from "../../../text/korean/endings.ts";
import { baseParticle } from "../../../text/korean/particles.ts";
import type { LanguageCode } from "../languages.ts";
import { isA } from "../lexicon/kinds.ts";
import { phrase } from "../lexicon/phrases.ts";
import { fillPhrase } from "../realising/frame.ts";
import { entitiesIn, isSlot, listLength, type Phrase, type Slot } from "../realising/phrase.ts";
import { withCombinations } from "./combinations.ts";
import type { Context } from "./context.ts";
import type { Message } from "./messages.ts";
import { placeOf } from "./record-order.ts";
import { withSpans } from "./spans.ts";

/** A clause of one verb and one complement: "(was) born | in | O", "O | 에서 | 태어났다". */
interface Split {
  message: Message;
  verb: string;
  /** A preposition or a particle; `when` for a time. */
  marker: string;
  slot: Slot;
}

function split(message: Message, language: LanguageCode): Split | undefined {
  const [before, slot, after, ...more] = message.rest;
  if (message.lead !== "subject" || message.time || message.particle?.startsWith("에")) return;
  if (typeof before !== "string" || !isSlot(slot) || more.length > 0) return;
  const isTime = slot.form === "when";
  if (language === "ko") {
    const [, particle, verb] = before === " " && /^(\S*) (.+)$/.exec(String(after)) || [];
    if (verb === undefined || particle === "의") return;
    return { message, verb, marker: isTime ? "when" : baseParticle(particle), slot };
  }
  const words = before.trim().split(" ");
  const marker = isTime ? "when" : words.pop()!;
  if (
    after !== undefined || marker === "of" && message.verb?.lemma !== "die" ||
    !isTime && !PREPOSITIONS.has(marker)
  ) return;
  return { message, verb: words.join(" "), marker, slot };
}

const ORDER = {
  en: ["of", "as", "for", "by", "at", "in", "from", "to", "until", "when"],
  ko: ["when", "에서"],
};
const MAX_COMPLEMENTS = 3;

function joined(parts: Split[], language: LanguageCode): Message {
  const rank = (
    { marker }: Split,
  ) => (ORDER[language].indexOf(marker) + 1 || ORDER[language].indexOf("by") + 1 || 3);
  const ordered = parts.toSorted((a, b) => rank(a) - rank(b));
  const [{ message }] = parts;
  // With its doer, 설립되었다 is 설립했다.
  const { verb } = parts.find(({ marker }) => marker === "이") ?? parts[0];
  const complements = ordered.flatMap(({ marker, slot }): Phrase[] => {
    const word = marker === "when" ? "" : marker;
    return language === "en" ? [word ? ` ${word} ` : " ", slot] : [" ", slot, word];
  });
  const rest = language === "en"
    ? [verb && ` ${verb}`, ...complements]
    : [...complements, ` ${verb}`];
  const statements = parts.flatMap(({ message }) => message.statements);
  return { ...message, rest: rest.filter((part) => part !== ""), statements };
}

const tenseOf = ({ verb, isPast, isPerfect }: Message) =>
  `${verb?.lemma} ${isPast ? "past" : verb?.tense} ${isPerfect}`;

/** Runs `merge` on each message and the first earlier one with its key, until that accepts one. */
function mergeBy(
  messages: Message[],
  language: LanguageCode,
  keyOf: (part: Split) => unknown,
  accepts: (group: Split[], part: Split) => boolean,
  merge: (group: Split[]) => Message,
): Message[] {
  const open = new Map<unknown, Split[]>();
  const places = messages.flatMap((message): (Message | Split[])[] => {
    const part = split(message, language);
    const key = part && keyOf(part);
    if (!key) return [message];
    const group = open.get(key);
    if (group && group.length < MAX_COMPLEMENTS && accepts(group, part)) {
      return group.push(part), [];
    }
    const started = [part];
    if (!group) open.set(key, started);
    return [started];
  });
  return places.map((place) =>
    !Array.isArray(place) ? place : place.length === 1 ? place[0].message : merge(place)
  );
}

function mergeVerbs(messages: Message[], language: LanguageCode): Message[] {
  const isBare = ({ verb, message }: Split) =>
    language === "en"
      ? verb === "" && /^(be|have)$/.test(message.verb!.lemma)
      : /^(있|없)다$/.test(verb);
  return mergeBy(
    messages,
    language,
    // Who "served as" a minister and "served in" the navy was no minister in the navy.
    (part) =>
      !isBare(part) && part.message.verb?.lemma !== "serve" &&
      (/(되었|했)다$/.test(part.verb)
        ? part.verb.replace(/되었다$/, "했다")
        : `${tenseOf(part.message)} ${part.verb}`),
    (group, part) =>
      group.every(({ marker }) => marker !== part.marker) &&
      (group[0].verb === part.verb || [...group, part].some(({ marker }) => marker === "이")) &&
      [...group, part].filter(({ slot }) => listLength(slot) > 1).length < 2,
    (group) => joined(group, language),
  );
}

function mergeValues(messages: Message[], language: LanguageCode): Message[] {
  const namesOf = ({ slot }: Split) => entitiesIn(slot).map(({ source }) => source).join("\0");
  return mergeBy(
    messages,
    language,
    (part) =>
      part.marker !== "when" && part.verb !== "" &&
      (language === "ko" || part.message.verb!.lemma === "be") &&
      `${part.message.topic} ${tenseOf(part.message)} ${part.marker} ${namesOf(part)}`,
    (group, part) => group.every(({ verb }) => verb !== part.verb),
    (group) => {
      const verbs = group.map(({ verb }) => verb);
      const last = verbs.pop()!;
      const verb = language === "en"
        ? `${verbs.join(", ")} and ${last}`
        : `${
          verbs.map((each) => withEnding(each.replace(/했다$/, "한다"), "고")).join(" ")
        } ${last}`;
      const statements = group.flatMap(({ message }) => message.statements);
      return { ...joined([{ ...group[0], verb }], language), statements };
    },
  );
}

/** "is in Ipswich" and "is in the United Kingdom" make "is in Ipswich in the United Kingdom". */
function mergePlaces(messages: Message[], { language, profiles }: Context): Message[] {
  const inside = language === "en" ? "in" : "에";
  const places = messages.flatMap((message) => {
    const part = message.topic === "location" ? split(message, language) : undefined;
    return part?.marker === inside || language === "ko" && part?.marker === "에서" ||
        part?.marker === "at"
      ? [part]
      : [];
  });
  const breadth = ({ message: { statements: [{ sense }] } }: Split) =>
    BREADTHS.indexOf(sense?.id ?? "");
  const nested = places.toSorted((a, b) => breadth(a) - breadth(b))
    // Only a wider concept, with one value, is known to hold the place before it.
    .filter((part, index, all) =>
      index === 0 ||
      breadth(part) > breadth(all[index - 1]) && listLength(part.slot) === 1 && part.marker !== "at"
    );
  if (nested.length < 2) return messages;
  const filler = nested.map(({ slot }): Phrase => slot)
    .reduce((s, o, at) => {
      // "Ipswich, England", but "Ipswich in the United Kingdom".
      const { kind, isDefinite } = profiles.of(entitiesIn(o)[0]);
      const isCountry = isA(kind, "country") && !isDefinite && listLength(s) === 1 &&
        nested[at].marker !== "at";
      return fillPhrase(phrase(isCountry ? "in country" : "within", language), { s, o });
    });
  const statements = nested.flatMap(({ message }) => message.statements);
  const merged = { ...joined([{ ...nested[0], slot: { filler } }], language), statements };
  const gone = new Set(nested.map(({ message }) => message));
  return messages.flatMap((each) =>
    each === nested[0].message ? merged : gone.has(each) ? [] : each
  );
}

/** Concepts of place, each wider than the one before. Any other is narrower than these. */
const BREADTHS = [
  "city",
  "located in the administrative territorial entity",
  "region",
  "country",
  "continent",
];

/** The words that a clause could share with others of its shape: "has", or "is for" a number. */
function sharedStart({ lead, verb, rest, time }: Message): string | undefined {
  if (lead !== "subject" || time || listLength(rest) > 1) return undefined;
  if (verb?.lemma === "have") return /^ (an? |$)/.test(String(rest[0])) ? " " : undefined;
  return verb?.lemma === "be" && rest[0] === " for " && rest.length === 3 ? " for " : undefined;
}

/** "has 200 ratings and 50 reviews", "is for 2 adults and 1 child". */
function mergeHavings(messages: Message[]): Message[] {
  const groups = Map.groupBy(
    messages,
    (each) => sharedStart(each) ? `${each.subject.isRecord || each.topic} ${tenseOf(each)}` : each,
  );
  return [...groups.values()].map((group) => {
    if (group.length === 1) return group[0];
    const start = sharedStart(group[0])!;
    if (group[0].subject.isRecord) group.sort((a, b) => placeOf(a) - placeOf(b));
    // "a yield of 1 loaf and 40 comments" would be a yield of comments.
    group.sort((a, b) => Number(a.rest[0] !== start) - Number(b.rest[0] !== start));
    const items = group.map((
      { rest: [first, ...more] },
    ) => [String(first).slice(start.length), ...more]);
    return {
      ...group[0],
      rest: [start, { items }],
      statements: group.flatMap((each) => each.statements),
    };
  });
}

export function merged(messages: Message[], context: Context): Message[] {
  const { language } = context;
  const placed = mergePlaces(withSpans(withCombinations(messages, context), language), context);
  return mergeHavings(mergeValues(mergeVerbs(placed, language), language));
}
