/** Orders a record's clauses as its author did, with what it does before what it has. */
import { hintOf } from "../graph/predicate.ts";
import { valueType } from "../graph/spell.ts";
import type { Message } from "./messages.ts";

const OPENING_TOPICS = new Set(["identity", "status"]);
const CLOSING_TOPICS = new Set(["reference", "note", "children"]);

/** The place of a link to a nested thing, which has no index. */
const LAST = Number.MAX_SAFE_INTEGER;

const isFlag = ({ statements }: Message) => statements[0].object.value.type === "flag";
export const placeOf = ({ statements }: Message) =>
  statements.reduce((first, { triples }) => Math.min(first, triples[0] ?? first), LAST);

/** A column that the lexicon lacks belongs with others whose values are like its own. */
function topicOf({ topic, statements: [{ predicate, object }] }: Message): string {
  const type = valueType(object.value);
  if (type === "flag") return "flag";
  if (type === "money" || hintOf(predicate) === "money") return "price";
  if (type === "date" || type === "time") return "schedule";
  return topic === "other" && type === "number" ? "size" : topic;
}

/** Runs of clauses that may share a sentence. */
export function runsOfRecord(messages: Message[], isAnonymous: boolean): Message[][] {
  const isNamed = messages[0].subject.value.type !== "node";
  // A flag is a poor start, and "it" needs some fields before it to point at.
  const hasVerb = !isAnonymous &&
    messages.some((each) => each.lead === "subject" && (!isFlag(each) || each.topic === "status"));
  const stageOf = (message: Message) => {
    const isFirstId = message.topic === "reference" && !isNamed && placeOf(message) === 0;
    if (CLOSING_TOPICS.has(message.topic) && !isFirstId) return 5;
    if (message.lead !== "subject") return 3;
    if (!hasVerb) return 4;
    if (OPENING_TOPICS.has(message.topic) && !isFlag(message)) return 0;
    if (message.topic === "availability" && isFlag(message)) return 0;
    return isFlag(message) ? 2 : 1;
  };
  const ordered = messages.toSorted((a, b) => stageOf(a) - stageOf(b) || placeOf(a) - placeOf(b));
  return [...Map.groupBy(ordered, (each) => `${stageOf(each)} ${topicOf(each)}`).values()];
}
