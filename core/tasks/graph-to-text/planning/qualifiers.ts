/** Words what qualifies one value: when it held, and anything else as a phrase beside it. */
import { isParticiple } from "../../../text/english/inflection.ts";
import { hasRole } from "../graph/fields.ts";
import { isPast, valueType } from "../graph/spell.ts";
import { wordOf } from "../guessing/english/dictionary.ts";
import type { LanguageCode } from "../languages.ts";
import { inLanguage, phrase } from "../lexicon/phrases.ts";
import { fillPhrase } from "../realising/frame.ts";
import { entitiesIn, type Phrase } from "../realising/phrase.ts";
import { isSecret } from "./housekeeping.ts";
import type { Context } from "./context.ts";
import { counterOf, isBare } from "./labels.ts";
import type { Attribute, Statement } from "./senses.ts";

export interface Period {
  time: Phrase;
  isOver: boolean;
  /** It has begun, and has no end. */
  isOpen: boolean;
}

const TIMES = {
  start: ["start time", "valid from"],
  end: ["end time", "valid until"],
  point: ["point in time"],
};

/** The qualifiers that date a fact. A point beside a start or an end is an ordinary one. */
function timesOf({ qualifiers = [] }: Statement) {
  const [start, end, point] = Object.values(TIMES).map((ids) => {
    const found = qualifiers.filter(({ sense, object }) =>
      ids.includes(sense?.id ?? "") && /^(date|year)$/.test(object.value.type)
    );
    return found.length === 1 ? found[0] : undefined;
  });
  return { start, end, point: start || end ? undefined : point };
}

export function periodOf(
  statement: Statement,
  isState: boolean,
  context: Context,
): Period | undefined {
  const { start, end, point } = timesOf(statement);
  const last = end ?? point ?? start;
  if (last === undefined) return undefined;
  const hasCome = isPast(last.object.value, context.now) === true;
  const isOpen = last === start && hasCome && isState &&
    !context.profiles.of(statement.subject).hasEnded;
  const day = point ?? (start?.object.source === end?.object.source ? end : undefined);
  const name = day
    ? isState && point ? "as of" : "at"
    : start && end
    ? "span"
    : end
    ? "until"
    : isOpen
    ? "since"
    : "from";
  const [from, to, at] = [start, end, day].map((each) => each ? { entity: each.object } : "");
  const time = fillPhrase(phrase(name, context.language), { start: from, end: to, point: at });
  return { time, isOver: last !== start && hasCome, isOpen };
}

export function otherQualifiers(statement: Statement): Attribute[] {
  const times = Object.values(timesOf(statement));
  return (statement.qualifiers ?? []).filter((each) =>
    !times.includes(each) && !each.sense?.unstated && !isSecret(each)
  );
}

export const hasBrief = ({ sense, object }: Attribute): boolean =>
  sense?.brief !== undefined && (object.value.type !== "flag" || sense.if?.is !== undefined);

/** An amount with a unit of its own is not counted: "200 kg of onions". */
function briefOf({ sense, object }: Attribute, language: LanguageCode): string {
  const brief = inLanguage(sense!.brief!, language);
  return sense!.id !== "quantity" || isBare(object.value) ? brief : phrase("amount of", language);
}

/** A fact within brackets. A value that shows what it is, as a role or a price does, has no label. */
function noteOf(attribute: Attribute, o: Phrase, { language, frames }: Context): Phrase {
  const { predicate: { words }, object: { value } } = attribute;
  const [noun, last] = [frames.nounOf(attribute), words.at(-1)!];
  const isPlain = words.length === 1 && hasRole(last, "self evident words") ||
    value.type === "name" && value.name.toLowerCase().endsWith(noun);
  if (value.type === "flag") {
    const state = language === "ko"
      ? noun.replace(/ ?여부$/, "")
      : words.filter((word) => word !== "is").join(" ");
    return language === "ko" || wordOf(last).noun < 0.5
      ? value.on ? state : phrase("not", language, state)
      : `${noun}: ${phrase(value.on ? "yes" : "no", language)}`;
  }
  if (isPlain && (!isBare(value) || /^(price|amount|cost|total|fee|fare)$/.test(last))) return o;
  if (language === "ko") return [`${noun} `, o, isBare(value) && counterOf(noun) || ""];
  const isWhen = valueType(value) === "date" && (isParticiple(last) || last === "due");
  return [isWhen ? `${words.join(" ")} ` : value.type === "name" ? `${noun}: ` : `${noun} `, o];
}

/** "Kettle" becomes "2 × Kettle at $20", and what has no such phrase goes in brackets. */
export function qualified(name: Phrase, attributes: Attribute[], context: Context): Phrase {
  const { language, profiles } = context;
  const notes: Phrase[] = [];
  for (const same of Map.groupBy(attributes, ({ predicate }) => predicate.key).values()) {
    for (const { object, sense } of same) profiles.read(object, sense?.object);
    const [first] = same;
    const o = { items: same.map(({ object }) => ({ entity: object })) };
    const brief = hasBrief(first) ? briefOf(first, language) : undefined;
    const note = brief && /^\{s\} ?\((.+)\)$/.exec(brief)?.[1];
    if (note) notes.push(fillPhrase(note, { o }));
    else if (brief) name = fillPhrase(brief, { s: name, o });
    else notes.push(noteOf(first, o, context));
  }
  const hasCommas = notes.flatMap(entitiesIn).some((each) => profiles.of(each).text.includes(", "));
  const listed = notes.flatMap((note, at) => at ? [hasCommas ? "; " : ", ", note] : [note]);
  return notes.length ? bracketed(name, listed, context) : name;
}

export function bracketed(name: Phrase, note: Phrase, { language }: Context): Phrase {
  return [name, language === "en" ? " (" : "(", note, ")"];
}
