/** Makes one subject's statements into clauses: one for all the values that share a wording. */
import { isPast } from "../graph/spell.ts";
import topics from "../lexicon/topics.json" with { type: "json" };
import { fillFrame, type Frame, parseFrame, usesForm } from "../realising/frame.ts";
import { type Clause, isSlot, type Phrase } from "../realising/phrase.ts";
import { phrase } from "../lexicon/phrases.ts";
import type { Context } from "./context.ts";
import { needsGuess } from "./frames.ts";
import { bracketed, otherQualifiers, type Period, periodOf, qualified } from "./qualifiers.ts";
import type { Statement } from "./senses.ts";

/** A clause, and what decides its place in a text. */
export interface Message extends Clause {
  topic: string;
  statements: Statement[];
}

/** These stay true of what has ended: its web address, its ratings, what is noted of it. */
const TIMELESS_TOPICS = new Set(["contact", "reference", "note", "rating"]);

export const rankOf = ({ topic }: Pick<Message, "topic">): number => topics.indexOf(topic);

interface Worded {
  statement: Statement;
  frame: Frame;
  period?: Period;
  isOver: boolean;
}

function frameOf(statement: Statement, context: Context): Frame {
  const { language, frames, profiles } = context;
  const own = context.phrased.get(statement)?.frame;
  if (own !== undefined) return parseFrame(own, language);
  if (needsGuess(statement)) context.ledger.guess([statement]);
  const frame = parseFrame(
    frames.frameOf(statement, context.circumstancesOf(statement.subject)),
    language,
  );
  const lacksAdjective = usesForm(frame, "adjective") && language === "en" &&
    !profiles.of(statement.object).adjective;
  return lacksAdjective
    ? parseFrame(phrase("attribute", language, frames.nounOf(statement)), language)
    : frame;
}

function word(statement: Statement, context: Context): Worded {
  const { subject, object, sense } = statement;
  const { profiles, now } = context;
  const frame = frameOf(statement, context);
  const isState = frame.verb
    ? frame.verb.tense === "present"
    : !/[았었였했됐렸쳤겼졌났왔]다$/.test(frame.source);
  const period = periodOf(statement, isState, context);
  const isTimeless = sense?.timeless || TIMELESS_TOPICS.has(sense?.topic ?? "");
  const hasEnded = usesForm(frame, "when")
    ? isPast(object.value, now)
    : profiles.of(subject).hasEnded || sense?.object === "country" && profiles.of(object).hasEnded;
  return { statement, frame, period, isOver: period?.isOver || !isTimeless && hasEnded === true };
}

/** `valueOf` gives the phrase for a statement's object. */
export function messagesOf(
  statements: Statement[],
  valueOf: (statement: Statement) => Phrase,
  context: Context,
): Message[] {
  const groups = Map.groupBy(
    statements.map((statement) => word(statement, context)),
    ({ frame, isOver, period, statement }) =>
      // Free texts are too long for a list.
      statement.object.value.type === "text" && statement.sense?.topic === "note"
        ? statement
        : `${frame.source} ${isOver} ${period?.isOpen}`,
  );
  return [...groups.values()].map((group) => {
    const [{ frame, isOver, period, statement }] = group;
    const seen = new Set<string>();
    const items = group.flatMap(({ statement, period }) => {
      const { object, qualifiers } = statement;
      const key = context.profiles.of(object).text;
      const isRepeated = seen.has(key) && !qualifiers?.length && !object.source.startsWith("_:");
      seen.add(key);
      if (isRepeated) return [];
      const value = qualified(valueOf(statement), otherQualifiers(statement), context);
      if (period === undefined || group.length === 1) return [value];
      const endsClause = context.language === "en" && "role" in Object(frame.rest.at(-1));
      return [endsClause ? [value, " ", period.time] : bracketed(value, period.time, context)];
    });
    const others = context.phrased.get(statement)?.others ?? [];
    const fillers = Object.fromEntries([
      ["o", items.length === 1 ? items[0] : { items }],
      ...others.map((same, index) => [`with${index}`, { items: same.map(valueOf) }]),
    ]);
    const clause = fillFrame(frame, statement.subject, fillers, isOver);
    return {
      ...clause,
      time: group.length === 1 ? period?.time : undefined,
      isPerfect: period?.isOpen,
      topic: statement.sense?.topic ?? "other",
      statements: [...group.map(({ statement }) => statement), ...others.flat()],
    };
  }).sort((a, b) => rankOf(a) - rankOf(b));
}

export const slotsOf = (clause: Clause) => clause.rest.filter(isSlot);
