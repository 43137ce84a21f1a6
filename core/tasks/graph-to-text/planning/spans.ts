/** Tells a start and its end as one span: "the lease runs from May 1 to June 30". */
import type { Entity } from "../graph/graph.ts";
import { spellValue } from "../graph/spell.ts";
import type { LanguageCode } from "../languages.ts";
import { phrase } from "../lexicon/phrases.ts";
import { fillFrame, parseFrame } from "../realising/frame.ts";
import { entitiesIn, type Mention } from "../realising/phrase.ts";
import type { Message } from "./messages.ts";

const END = {
  en: /^(.+?)(?: (?:(start|low)|(end|high))(?: date| time)?)?$/,
  ko: /^(.+?)(?: ?(?:(시작)|(종료))(?:일| ?일자| ?일시| ?날짜| ?시[간각])?)?$/,
};

/** An end on the day of its start is only a time. */
export function endAfter({ value: from }: Entity, entity: Entity, language: LanguageCode): Mention {
  const { value: to } = entity;
  const isSameDay = from.type === "date" && to.type === "date" && from.time && to.time &&
    from.year === to.year && from.month === to.month && from.day === to.day;
  return {
    entity,
    text: isSameDay ? spellValue({ type: "time", time: to.time! }, language) : undefined,
  };
}

/** Its noun may say which end it is, or its verb: "the period starts". */
function endOf(message: Message, language: LanguageCode) {
  const [entity, ...others] = entitiesIn(message.rest);
  if (message.lead !== "owner" || !entity || others.length > 0) return undefined;
  const [, stem, start, end] = END[language].exec(message.noun!)!;
  const isFirst = start !== undefined || message.verb?.lemma === "start";
  const isLast = end !== undefined || message.verb?.lemma === "end";
  const type = entity.value.type === "time" ? "date" : entity.value.type;
  const isMeasured = start === "low" || end === "high" ? type === "number" : type === "date";
  return isFirst !== isLast && isMeasured ? { message, entity, stem, type, isFirst } : undefined;
}

export function withSpans(messages: Message[], language: LanguageCode): Message[] {
  const ends = messages.flatMap((message) => endOf(message, language) ?? []);
  const merged = new Map<Message, Message[]>();
  for (const pair of Map.groupBy(ends, ({ stem }) => stem).values()) {
    const [from, to] = pair.toSorted((a, b) => Number(b.isFirst) - Number(a.isFirst));
    if (pair.length !== 2 || from.isFirst === to.isFirst || from.type !== to.type) continue;
    const noun = language === "ko" && !/(기간|시간)$/.test(from.stem)
      ? `${from.stem} 기간`
      : from.stem;
    const source = phrase(from.type === "date" ? "period" : "range", language, noun);
    const fillers = { o: { entity: from.entity }, end: endAfter(from.entity, to.entity, language) };
    const { subject, isPast } = to.message;
    merged.set(to.message, []).set(from.message, [{
      ...fillFrame(parseFrame(source, language), subject, fillers, isPast),
      topic: from.message.topic,
      statements: pair.flatMap(({ message }) => message.statements),
    }]);
  }
  return messages.flatMap((message) => merged.get(message) ?? message);
}
