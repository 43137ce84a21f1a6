/** Adjusts a lexicon's frame to the value that fills it. */
import { isPlural, participleOf } from "../../../text/english/inflection.ts";
import { hasRole } from "../graph/fields.ts";
import { isPast } from "../graph/spell.ts";
import { isA } from "../lexicon/kinds.ts";
import { phrase } from "../lexicon/phrases.ts";
import references from "../lexicon/references.json" with { type: "json" };
import { spellingKey } from "../lexicon/spelling.ts";
import { placeNamed } from "../lexicon/values.ts";
import { isNoun, koreanLabel, ownEnglishNoun } from "./columns.ts";
import type { Context } from "./context.ts";
import { counterOf, fittedToLabel, isBare } from "./labels.ts";
import type { Statement } from "./senses.ts";

/** Things are "in" an area, and "at" a venue or a street address. Undefined if nothing shows which. */
function isArea({ object }: Statement, { profiles }: Context): boolean | undefined {
  const { value } = object;
  if (value.type === "address") return value.street === undefined;
  const { kind, text } = profiles.of(object);
  if (/^\d+ \p{Lu}/u.test(text) || isA(kind, "building") || isA(kind, "organisation")) return false;
  const isNamedArea = placeNamed(text.split(",")[0]) !== undefined ||
    /^[^,]+, [A-Z]{2}\b/.test(text);
  return isNamedArea || isA(kind, "settlement") || isA(kind, "country") || undefined;
}

const DAY = 24 * 60 * 60 * 1000;

/** Topics that a record of such a thing tells of something else: a meter is not due, but its bill. */
const BORROWED_TOPICS = {
  person: ["status", "arrival", "schedule", "making", "price", "terms", "delivery"],
  course: ["making"],
  thing: ["arrival", "schedule"],
  place: ["arrival", "schedule"],
  organisation: ["arrival", "schedule", "delivery", "making"],
};

const MADE_KINDS = ["work", "product", "food", "event", "team"];

/** Whether "its X is Y" is to replace a verb, which may be false of a record's subject. */
export function prefersNoun(frame: string, statement: Statement, context: Context): boolean {
  const { subject, sense, object, predicate } = statement;
  if (!context.frames.hasNoun(statement)) return false;
  if (!frame.includes("o}")) {
    // Nothing "is pending" that has not been named, and a seller is not, though its payout is.
    return sense?.object === "state" && object.value.type === "name" &&
      (context.profiles.of(subject).role?.isAnonymous === true && context.language === "en" ||
        predicate.isColumn === true && isA(context.profiles.of(subject).kind, "organisation"));
  }
  const { role, around, kind = "thing" } = context.profiles.of(subject);
  const isVerbal = /^\{s\}[ 은는에]/.test(frame);
  if (role?.isAnonymous && isVerbal) return true;
  if (!predicate.isColumn || sense === undefined) return false;
  // A date of arrival that has passed may only have been planned, and the status tells.
  const isInDoubt = sense.id === "arrival time" &&
    context.circumstancesOf(subject).concepts.has("status");
  if (
    isInDoubt || isPremature(statement, context.now) || losesLabel(frame, statement, kind, context)
  ) {
    return true;
  }
  // A referral is not "referred", nor a 처방 "처방되었다".
  const stem = context.profiles.of(subject).noun?.split(" ").at(-1)?.slice(0, 5);
  if (isVerbal && stem && sense.object === "date" && frame.includes(` ${stem}`)) return true;
  if (!isVerbal || sense.if?.subject) return false;
  // A train has a coach, by whom it is not coached, and a claim a policyholder, who does not hold it.
  const isNamed = object.value.type === "name" && predicate.words.every(isNoun);
  const isItsOwn = sense.about !== undefined && isA(kind, sense.about) ||
    /^(location|identity|parts|content)$/.test(sense.topic) ||
    /^(making|government|cast|publication)$/.test(sense.topic) &&
      (around || MADE_KINDS.some((made) => isA(kind, made)));
  if (isNamed && !isItsOwn) return true;
  // What goes by a headline, as a posting does, is not itself anywhere.
  if (around && kind === "thing" && sense.topic === "location") return true;
  if (sense.object === "count" && object.value.type === "number") {
    return object.source === "0" && context.language === "ko";
  }
  const isTravel = isA(kind, "vehicle") && /^(departure|arrival|eta)/.test(sense.id);
  return !isTravel && Object.entries(BORROWED_TOPICS)
    .some(([broad, topics]) => isA(kind, broad) && topics.includes(sense.topic));
}

/** Nothing "was completed" on a day that is still to come. */
function isPremature({ sense, object: { value } }: Statement, now: number): boolean {
  return /^\{s\} (was|\w+ed) /.test(sense?.en ?? "") && value.type === "date" &&
    isPast(value, now + DAY) === false;
}

/** Whether a frame has other words for the column, where the user's own are what a reader expects. */
function losesLabel(frame: string, statement: Statement, kind: string, context: Context): boolean {
  const { noun: [noun], topic, if: condition } = statement.sense!;
  if (context.language === "en") {
    // "has revenue of" would lose the first word of `annual_revenue`.
    return frame.includes(` ${noun} of `) && !!ownEnglishNoun(statement)?.endsWith(` ${noun}`);
  }
  const label = koreanLabel(statement);
  if (label === undefined || condition?.is) return false;
  if (frame.startsWith("{s}의")) return true;
  if (topic === "location") return isA(kind, "record");
  const isDeed = frame.includes("{when o}") && frame.includes(label.slice(0, 2));
  return !isDeed && !(topic === "schedule" && isA(kind, "event"));
}

/** Korean counts with a word that the noun decides, or that the `usual` frame has: "7회". */
function withCounter(frame: string, usual: string, { object: { value } }: Statement): string {
  const [, noun] = /^\{s\}의 (.+)[은는] \{o\}이다$/.exec(frame) ?? [];
  if (noun?.endsWith("기간") && usual.includes("{o}까지")) return frame.replace("{o}", "{o}까지");
  if (!noun || !isBare(value)) return frame;
  const counter = counterOf(noun) ??
    /\{o\}([가-힣]{1,3}?)(?:이다$|[이을에] )/.exec(usual)?.[1];
  return counter === noun ? usual : frame.replace("{o}", `{o}${counter ?? ""}`);
}

/** What is paid, frozen or late is the deal of the person whom a record names. */
function asMark(frame: string, statement: Statement, context: Context): string | undefined {
  const { subject, predicate, sense, object: { value } } = statement;
  if (!predicate.isColumn || value.type !== "flag" || context.language !== "en") return undefined;
  const { kind } = context.profiles.of(subject);
  const [word, ...more] = predicate.words.filter((word) => word !== "is");
  if (subject.value.type !== "name" || !isA(kind ?? "person", "person") || more.length > 0) {
    return undefined;
  }
  const isOfDeal = hasRole(spellingKey(word), "flags said of no person") &&
    frame.startsWith("{s} ");
  return isOfDeal && !isA(sense?.about, "person")
    ? phrase(value.on ? "mark" : "no mark", "en", word)
    : undefined;
}

export function fitted(frame: string, statement: Statement, context: Context): string {
  const { language, profiles, frames } = context;
  const mark = asMark(frame, statement, context);
  if (mark) return mark;
  const isPersonal = statement.predicate.isColumn &&
    isA(profiles.of(statement.subject).kind, "person");
  // A person does not include dental cover.
  const [, denial, verb, thing] =
    /^\{s\} (does not )?(include|allow|support)s? (?:an? )?([^{}]+)$/.exec(frame) ?? [];
  if (isPersonal && thing) {
    return `${thing} ${isPlural(thing) ? "are" : "is"} ${denial ? "not " : ""}${
      participleOf(verb)
    } for {s}`;
  }
  const lacksAdjective = language === "en" && frame.includes("{adjective o}") &&
    !profiles.of(statement.object).adjective;
  // A town is "in" a country, but a long name that nothing marks as a place may be a title.
  const subject = profiles.of(statement.subject);
  const mayBeTitle = statement.sense?.id === "country" && !subject.kind &&
    /^[^,]+ [^,]+ [^,]+$/.test(subject.text);
  const safe = lacksAdjective || mayBeTitle || prefersNoun(frame, statement, context)
    ? phrase("attribute", language, frames.nounOf(statement))
    : frame;
  return fittedToValue(
    language === "ko" ? withCounter(safe, frame, statement) : safe,
    statement,
    context,
  );
}

function fittedToValue(frame: string, statement: Statement, context: Context): string {
  const { language, profiles } = context;
  const { text } = profiles.of(statement.object);
  const { sex } = profiles.of(statement.subject);
  if (sex && language === "en") {
    frame = frame.replace(/(?<=^\{s\} is a )sibling/, sex === "male" ? "brother" : "sister");
  }
  frame = fittedToLabel(frame, statement, text, language);
  if (text === "0" && statement.predicate.isColumn && /^\{s\} has \{o\} .*\(s\)/.test(frame)) {
    return frame.replace("{o}", "no");
  }
  // "340 boxes" are no "units" too.
  if (/^[\d,.]+ \p{L}/u.test(text)) frame = frame.replace("{o} unit(s)", "{o}");
  if (/^1 \p{Ll}+$/u.test(text)) frame = frame.replace("every {o}", `every ${text.slice(2)}`);
  if (isPast(statement.object.value, context.now + DAY) === false) {
    frame = frame.replace(/^\{s\} is (?=(released|published|delivered) \{when)/, "{s} will be ");
  }
  // Thai is a cuisine, and coffee is not.
  if (/^\p{Ll}/u.test(text)) frame = frame.replace("{o} cuisine", "{o}");
  // A donor donates, and is not donated.
  const [, deed] = /^\{s\} was (\w+) \{when o\}$/.exec(frame) ?? [];
  const isDoer = statement.predicate.isColumn && isA(profiles.of(statement.subject).kind, "person");
  // Nor is a student submitted.
  if (isDoer && hasRole(deed, "flags said of no person")) {
    return phrase("attribute", language, `date ${deed}`);
  }
  if (isDoer && references.deeds.includes(deed)) return frame.replace(" was ", " ");
  // "serves {o} cuisine" with "Thai cuisine", and "{o}층" with "3층".
  const [, next] = /o\}( \p{L}+(?= |$)|[가-힣]+?(?=이다$|[에을이] ))/u.exec(frame) ?? [];
  if (next && next.length < text.length && text.toLowerCase().endsWith(next.toLowerCase())) {
    return frame.replace(`o}${next}`, "o}");
  }
  if (language !== "en" || !isA(statement.sense?.object, "place")) return frame;
  const area = isArea(statement, context);
  if (area) return frame.replace(/\b(is|place) at \{o\}/, "$1 in {o}");
  const isVenue = area === false ||
    isA(profiles.of(statement.subject).kind, "event") && statement.object.isBlank;
  return isVenue && !/\broom\b/i.test(text)
    ? frame.replace(/\bplace in \{o\}/, "place at {o}")
    : frame;
}
