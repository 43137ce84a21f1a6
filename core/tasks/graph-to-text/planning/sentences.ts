/** Packs one subject's clauses into sentences: related facts together, and none too long. */
import { isA } from "../lexicon/kinds.ts";
import { entitiesIn, listLength } from "../realising/phrase.ts";
import type { Context } from "./context.ts";
import type { Message } from "./messages.ts";
import { runsOfRecord } from "./record-order.ts";

const MAX_CLAUSES = 3;
const MAX_VALUES = 4;
/** Of the values in a sentence, in characters. */
const MAX_LENGTH = 100;

function fitsIn(sentence: Message[], message: Message, { profiles }: Context): boolean {
  const all = [...sentence, message];
  const last = sentence.at(-1)!;
  const values = all.flatMap(({ rest }) => entitiesIn(rest));
  const length = values.reduce((sum, entity) => sum + profiles.of(entity).text.length, 0);
  if (all.length > MAX_CLAUSES || values.length > MAX_VALUES || length > MAX_LENGTH) return false;
  if (
    all.some(({ lead }) => lead === "free") || values.some(({ value }) => value.type === "text")
  ) {
    return false;
  }
  // After "its capital is Turin", a bare verb would be about the capital.
  if (last.lead === "owner" && message.lead !== "owner") return false;
  if (last.lead === "subject" && message.lead === "subject" && last.particle !== message.particle) {
    return false;
  }
  return listLength(last.rest) === 1 &&
    (all.length < MAX_CLAUSES || all.every(({ lead }) => lead === last.lead));
}

/** `keepsFirstApart` leaves a second sentence for a pronoun to start. */
export function sentencesOf(
  messages: Message[],
  keepsFirstApart: boolean,
  context: Context,
): Message[][] {
  const byTopic: Message[][] = [];
  const { kind, sex, person, role } = messages.length > 0
    ? context.profiles.of(messages[0].subject)
    : {};
  const runs = messages[0]?.subject.isRecord || role?.isAnonymous
    ? runsOfRecord(messages, role?.isAnonymous === true)
    : Map.groupBy(messages, ({ topic }) => topic).values();
  for (const same of runs) {
    const ordered = same.toSorted((a, b) =>
      Number(a.lead !== "subject") - Number(b.lead !== "subject")
    );
    ordered.forEach((message, index) => {
      const open = byTopic.at(-1);
      // Four clauses make two pairs, not three and one.
      const isFull = open?.length === 2 && ordered.length - index === 2;
      const isApart = index === 0 || keepsFirstApart && byTopic.length === 1;
      if (open && !isApart && !isFull && fitsIn(open, message, context)) open.push(message);
      else byTopic.push([message]);
    });
  }
  // A run of one-clause sentences is choppy, so neighbours of one shape pair up.
  const sentences: Message[][] = [];
  // With no pronoun to use, each sentence repeats the name, so there are to be fewer.
  const room = !role && !sex && !messages[0]?.subject.isRecord && !person &&
      (kind === undefined || isA(kind, "person"))
    ? MAX_CLAUSES
    : 2;
  for (const sentence of byTopic) {
    const open = sentences.at(-1);
    const isFirst = sentences.length === 1 &&
      (keepsFirstApart ||
        open![0].topic === "identity" && (byTopic.length > 2 || open![0].statements.length > 1));
    const pairsUp = open && open.length < room && sentence.length === 1 && !isFirst &&
      open[0].lead === sentence[0].lead && fitsIn(open, sentence[0], context);
    if (pairsUp) open.push(...sentence);
    else sentences.push(sentence);
  }
  return sentences;
}
