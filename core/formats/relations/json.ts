/** The JSON layouts of public relation corpora. Each is told by a key that only it has. */
import { z } from "zod";
import { type Entity, gapBetween, nearestPair, type RelationsExample } from "./example.ts";
import { index, layout, many, name } from "./layout.ts";
import { byNames, namedFacts } from "./named.ts";
import { fromCodePoints, joinTokens, markedPair, occurrences } from "./spans.ts";

const tokens = z.array(z.string());
const range = z.tuple([index, index]);

const klueEntity = z.object({ start_idx: index, end_idx: index, type: name.optional() });
const klue = layout(
  "KLUE-RE",
  z.object({ sentence: name, subject_entity: klueEntity, object_entity: klueEntity, label: name }),
  ({ sentence, subject_entity, object_entity, label }) => {
    const [head, tail] = [subject_entity, object_entity].map(({ start_idx, end_idx, type }) => (
      { ...fromCodePoints(sentence, start_idx, end_idx + 1), type }
    ));
    return markedPair(sentence, head, tail, label);
  },
);

const spert = layout(
  "SpERT",
  z.object({
    tokens,
    entities: many(z.object({ type: name, start: index, end: index })),
    relations: z.array(z.object({ type: name, head: index, tail: index })),
  }),
  ({ tokens, entities, relations }) => {
    const { text, spanOf } = joinTokens(tokens);
    return {
      text,
      entities: entities.map(({ type, start, end }) => ({ ...spanOf(start, end), type })),
      relations: relations.map(({ type, head, tail }) => ({ head, tail, label: type })),
    };
  },
);

const tacred = layout(
  "TACRED",
  z.object({
    token: tokens,
    relation: name,
    ...{ subj_start: index, subj_end: index, subj_type: name.optional() },
    ...{ obj_start: index, obj_end: index, obj_type: name.optional() },
  }),
  (row) => {
    const { text, spanOf } = joinTokens(row.token);
    const head = { ...spanOf(row.subj_start, row.subj_end + 1), type: row.subj_type };
    const tail = { ...spanOf(row.obj_start, row.obj_end + 1), type: row.obj_type };
    return markedPair(text, head, tail, row.relation);
  },
);

const openNreEntity = z.object({ pos: range, id: name.optional() });
const openNre = layout(
  "OpenNRE",
  z.object({
    token: tokens.optional(),
    text: z.string().default(""),
    ...{ h: openNreEntity, t: openNreEntity, relation: name },
  }),
  ({ token, text, h, t, relation }) => {
    const joined = token && joinTokens(token);
    const [head, tail] = [h, t].map(({ pos, id }) => (
      { ...joined?.spanOf(...pos) ?? fromCodePoints(text, ...pos), id }
    ));
    return markedPair(joined?.text ?? text, head, tail, relation);
  },
);

/** A fact about two things is put on their nearest mentions, in its evidence if they are there. */
const docRed = layout(
  "DocRED",
  z.object({
    sents: z.array(tokens),
    vertexSet: many(z.array(z.object({ name, sent_id: index, pos: range, type: name })).max(200)),
    labels: z.array(z.object({ h: index, t: index, r: name, evidence: z.array(index).default([]) }))
      .max(10_000).optional(),
  }),
  ({ sents, vertexSet, labels }) => {
    const { text, spanOf } = joinTokens(sents.flat());
    const starts = [0];
    for (const sentence of sents) starts.push(starts.at(-1)! + sentence.length);
    const entities: Entity[] = [];
    const names = new Set<string>();
    const things = vertexSet.map((mentions, thing) => {
      const first = mentions[0]?.name;
      const id = names.has(first) ? `${first} (${thing})` : first;
      names.add(id);
      const distinct = new Map(mentions.map((each) => [`${each.sent_id} ${each.pos}`, each]));
      return [...distinct.values()].map(({ sent_id, pos: [start, end], type }) => {
        const span = spanOf(starts[sent_id] + start, starts[sent_id] + end);
        return { ...span, sent_id, index: entities.push({ ...span, type, id }) - 1 };
      });
    });
    const relations = (labels ?? []).flatMap(({ h, t, r, evidence }) => {
      const pair = nearestPair(things[h] ?? [], things[t] ?? [], (head, tail) => {
        const strays = [head, tail].filter(({ sent_id }) => !evidence.includes(sent_id)).length;
        const apart = Number(head.sent_id !== tail.sent_id);
        return (2 * strays + apart) * text.length + gapBetween(head, tail);
      });
      if (!pair) return [];
      const sentences = evidence.map((id) => spanOf(starts[id], starts[id + 1]));
      const stated = sentences.length ? sentences : undefined;
      return [{ head: pair[0].index, tail: pair[1].index, label: r, evidence: stated }];
    });
    return { text, entities, relations, partial: labels ? undefined : ["relations"] };
  },
);

/** Corpora that were aligned by machine have names that their texts lack. Those facts are left out. */
function aligned(text: string, facts: string[][], types?: Map<string, string>): RelationsExample {
  const triples = [...new Map(facts.map((fact) => [fact.join("\0"), fact])).values()]
    .filter(([head, , tail]) => nearestPair(occurrences(text, head), occurrences(text, tail)))
    .map(([subject, predicate, object]) => ({ subject, predicate, object }));
  if (facts.length && !triples.length) throw new RangeError("no pair of names is in the text");
  const { entities, relations } = byNames(text, triples);
  return {
    text,
    entities: entities.map((span) => ({
      ...span,
      type: types?.get(text.slice(span.start, span.end)),
    })),
    relations,
    partial: ["entities", "relations"],
  };
}

const sentence = z.string().max(5_000).trim();
const tripleList = layout(
  "a triple list",
  z.object({ text: sentence, triple_list: many(z.tuple([name, name, name])) }),
  ({ text, triple_list }) => ({ ...aligned(text, triple_list), distant: true }),
);

const coType = layout(
  "CoType",
  z.object({
    sentText: sentence,
    entityMentions: many(z.object({ text: name, label: name })),
    relationMentions: many(z.object({ em1Text: name, em2Text: name, label: name })),
  }),
  ({ sentText, entityMentions, relationMentions }) =>
    aligned(
      sentText,
      relationMentions.map(({ em1Text, label, em2Text }) => [em1Text, label, em2Text]),
      new Map(entityMentions.map(({ text, label }) => [text, label])),
    ),
);

const layouts = Object.entries({
  subject_entity: klue,
  tokens: spert,
  subj_start: tacred,
  h: openNre,
  vertexSet: docRed,
  triple_list: tripleList,
  sentText: coType,
  triples: namedFacts,
});

/** What is in no known layout is taken to be native, and passed on. Throws what is wrong. */
export function fromKnownLayout(value: unknown): unknown {
  const [, convert] = layouts.find(([key]) => Object.hasOwn(Object(value), key)) ?? [];
  return convert ? convert(value) : value;
}
