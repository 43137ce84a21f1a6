/** Makes one subject's statements into clauses: one for all the values that share a wording. */
import { finalConsonant } from "../../../text/korean/endings.ts";
import { isPast } from "../graph/spell.ts";
import { isA } from "../lexicon/kinds.ts";
import { orderOf } from "../lexicon/concepts.ts";
import { phrase } from "../lexicon/phrases.ts";
import { fitted } from "./fitting.ts";
import topics from "../lexicon/topics.json" with { type: "json" };
import { fillFrame, type Frame, parseFrame, usesForm } from "../realising/frame.ts";
import { type Clause, type Phrase } from "../realising/phrase.ts";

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
/** These are only plans, once their subject is called off. */
const PLANNED_TOPICS = new Set(["schedule", "location", "arrival"]);

function inTextOrder(one: Message, other: Message): number {
  const [first, second] = [one, other].map(({ statements }) => orderOf(statements[0].sense?.id));
  return topics.indexOf(one.topic) - topics.indexOf(other.topic) || first - second;
}

interface Worded {
  statement: Statement;
  frame: Frame;
  period?: Period;
  isOver: boolean;
}

function frameOf(statement: Statement, context: Context): Frame {
  const { language, frames } = context;
  const own = context.phrased.get(statement)?.frame;
  if (own !== undefined) return parseFrame(own, language);
  if (needsGuess(statement)) context.ledger.guess([statement]);
  const source = frames.frameOf(statement, context.circumstancesOf(statement.subject));
  return parseFrame(fitted(source, statement, context), language);
}

/** Two columns that share a verb would read as one list: "is for Ann and a haircut". */
function framesOf(statements: Statement[], context: Context): Frame[] {
  const { language, frames, phrased } = context;
  const owners = new Map<string, string>();
  return statements.map((statement) => {
    const [frame, { key, isColumn }] = [frameOf(statement, context), statement.predicate];
    if (!owners.has(frame.source)) owners.set(frame.source, key);
    const isTaken = isColumn && owners.get(frame.source) !== key && frame.source.includes("o}") &&
      !phrased.has(statement);
    return isTaken
      ? parseFrame(phrase("attribute", language, frames.nounOf(statement)), language)
      : frame;
  });
}

/** A present tense; Korean's past ends in ㅆ다, as its "있다" also does. */
function isState({ verb, source }: Frame): boolean {
  return verb
    ? verb.tense === "present"
    : source.endsWith("있다") || finalConsonant(source.slice(0, -1)) !== "ㅆ";
}

function word(statement: Statement, frame: Frame, context: Context): Worded {
  const { subject, object, sense } = statement;
  const { profiles, now } = context;
  const period = periodOf(statement, isState(frame), context);
  const isTimeless = sense?.timeless ||
    !frame.past && /^\{s\} has (not )?been /.test(frame.source) ||
    TIMELESS_TOPICS.has(sense?.topic ?? "");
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
  const frames = framesOf(statements, context);
  const worded = statements.map((statement, at) => word(statement, frames[at], context));
  // What "departed on" a past day also "departed from" somewhere.
  const verbOf = ({ frame }: Worded) =>
    frame.lead === "subject" && (frame.verb?.lemma ?? frame.source.split(" ").at(-1));
  const done = new Set(
    worded.filter((each) => each.isOver && usesForm(each.frame, "when")).map(verbOf),
  );
  for (const each of worded) {
    const verb = verbOf(each);
    if (verb && !/^(be|have|있다)$/.test(verb) && !each.period && !usesForm(each.frame, "when")) {
      each.isOver ||= done.has(verb);
    }
  }
  const groups = Map.groupBy(worded, ({ frame, isOver, period, statement }) =>
    // Free texts are too long for a list, unless they are steps.
    statement.object.value.type === "text" && statement.sense?.topic === "note" &&
      statement.sense.noun[0] !== "step"
      ? statement
      : `${frame.source} ${isOver} ${period?.isOpen} ${
        statement.sense?.topic === "location"
          ? statement.sense.id
          : isA(statement.sense?.object, "work")
      } ${
        statement.predicate.isColumn && !context.phrased.has(statement) && statement.predicate.key
      }`);
  return [...groups.values()].map((group) => {
    const [{ frame, isOver, period, statement }] = group;
    const seen = new Set<string>();
    // "12 shares (on a site)", and not "12 (on a site) shares".
    const isCounted = group.length === 1 && context.language === "en" &&
      /\{o\} [\w ]+\(s\)$/.test(frame.source);
    const items = group.flatMap(({ statement, period }) => {
      const { object, qualifiers } = statement;
      const key = context.profiles.of(object).text;
      const isRepeated = seen.has(key) && !qualifiers?.length && !object.isBlank;
      seen.add(key);
      if (isRepeated) return [];
      const value = qualified(
        valueOf(statement),
        isCounted ? [] : otherQualifiers(statement),
        context,
      );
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
    if (isCounted && otherQualifiers(statement).length > 0) {
      clause.rest.push(qualified("", otherQualifiers(statement), context));
    }
    return {
      ...clause,
      time: group.length === 1 ? period?.time : undefined,
      // Several heads of one government did not all serve at once.
      isPerfect: period?.isOpen ?? (statement.sense?.successive && items.length > 1),
      isPlanned: context.profiles.of(statement.subject).isCalledOff &&
        PLANNED_TOPICS.has(statement.sense?.topic ?? "") &&
        frame.lead === "subject" && isState(frame) && !/(이|있)다$/.test(frame.source),
      topic: statement.sense?.topic ?? "other",
      statements: [...group.map(({ statement }) => statement), ...others.flat()],
    };
  }).sort(inTextOrder);
}
