/** Words what qualifies one value: when it held, and anything else as a phrase beside it. */
import { isPast } from "../graph/spell.ts";
import { inLanguage, phrase } from "../lexicon/phrases.ts";
import { fillPhrase } from "../realising/frame.ts";
import type { Phrase } from "../realising/phrase.ts";
import { isSecret } from "./housekeeping.ts";
import type { Context } from "./context.ts";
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
  const name = point
    ? isState ? "as of" : "at"
    : start && end
    ? "span"
    : end
    ? "until"
    : isOpen
    ? "since"
    : "from";
  const [from, to, at] = [start, end, point].map((each) => each ? { entity: each.object } : "");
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

/** "Kettle" becomes "2 × Kettle at $20", and what has no such phrase goes in brackets. */
export function qualified(name: Phrase, attributes: Attribute[], context: Context): Phrase {
  const { language, frames, profiles } = context;
  const notes: Phrase[] = [];
  for (const same of Map.groupBy(attributes, ({ predicate }) => predicate.key).values()) {
    const items = same.map(({ object, sense }): Phrase => {
      profiles.read(object, sense?.object);
      const { value } = object;
      return value.type === "flag" ? phrase(value.on ? "yes" : "no", language) : { entity: object };
    });
    const [first] = same;
    if (hasBrief(first)) {
      name = fillPhrase(inLanguage(first.sense!.brief!, language), { s: name, o: { items } });
    } else notes.push(notes.length ? ", " : "", `${frames.nounOf(first)}: `, { items });
  }
  return notes.length ? bracketed(name, notes, context) : name;
}

export function bracketed(name: Phrase, note: Phrase, { language }: Context): Phrase {
  return [name, language === "en" ? " (" : "(", note, ")"];
}
