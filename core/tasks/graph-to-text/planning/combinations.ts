/** Tells in one clause the facts that people say together: "the stay runs from May 1 to May 4". */
import { isPast, valueType } from "../graph/spell.ts";
import entries from "../lexicon/combinations.json" with { type: "json" };
import { isA } from "../lexicon/kinds.ts";
import { spellingKey } from "../lexicon/spelling.ts";
import { fillFrame, parseFrame } from "../realising/frame.ts";
import { isSlot } from "../realising/phrase.ts";
import type { Context } from "./context.ts";
import { isBare } from "./labels.ts";
import type { Message } from "./messages.ts";
import { endAfter } from "./spans.ts";

export interface Combination {
  /** For the slots `{o}`, `{p}`, `{q}` and `{r}`: the concepts or keys that may fill each. */
  parts: string[];
  subject?: string[];
  /** The types that every value must have. */
  value?: string[];
  en?: string;
  ko?: string;
}

const COMBINATIONS = (entries as Combination[]).map((entry) => ({
  ...entry,
  keys: entry.parts.map((part) => part.split("|").map(spellingKey)),
}));

export function withCombinations(messages: Message[], context: Context): Message[] {
  const { language, profiles, phrased, now } = context;
  const free = new Map(messages.flatMap((message) => {
    const [statement, ...others] = message.statements;
    const { sense, predicate, qualifiers } = statement;
    if (others.length > 0 || qualifiers?.length || phrased.has(statement)) return [];
    if (!message.rest.some(isSlot)) return [];
    return [sense?.id ?? "", predicate.words.join("")].map((key) => [spellingKey(key), message]);
  }));
  if (free.size === 0) return messages;
  const { subject } = messages[0];
  const { kind, hasEnded } = profiles.of(subject);
  const replaced = new Map<Message, Message[]>();
  for (const { keys, subject: kinds, value: types, [language]: source } of COMBINATIONS) {
    const parts = keys.flatMap((any) => any.map((key) => free.get(key)).find(Boolean) ?? []);
    if (!source || parts.length < keys.length || parts.some((part) => replaced.has(part))) continue;
    const statements = parts.map(({ statements }) => statements[0]);
    const values = statements.map(({ object }) => object.value);
    if (kinds && !kinds.some((each) => isA(kind, each))) continue;
    if (
      types && !values.every((value) => types.includes(isBare(value) ? "number" : valueType(value)))
    ) continue;
    const fillers = parts.map(({ rest }, at) => ["opqr"[at], rest.find(isSlot)!.filler]);
    if (types?.includes("date")) {
      fillers[1][1] = endAfter(statements[0].object, statements[1].object, language);
    }
    const isOver = isPast(values.at(-1)!, now) ?? hasEnded;
    const clause = fillFrame(
      parseFrame(source, language),
      subject,
      Object.fromEntries(fillers),
      isOver,
    );
    for (const part of parts) replaced.set(part, []);
    replaced.set(parts[0], [{
      ...clause,
      topic: parts[0].topic,
      isPlanned: parts[0].isPlanned && clause.lead === "subject",
      statements,
    }]);
  }
  return messages.flatMap((message) => replaced.get(message) ?? message);
}
