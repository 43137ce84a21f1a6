/** Entities and relations as doccano, Label Studio and Prodigy export them. */
import { z } from "zod";
import { isLabelStudioTask, labelStudioTask, requireAccepted } from "../annotation-tools.ts";
import { type RelationsExample, type Span, spanFault } from "./example.ts";
import { index, layout, many, name } from "./layout.ts";

interface Mark extends Span {
  key: unknown;
  type?: string;
  /** What it covers, where the tool says so. */
  text?: string;
}
type Link = { from: unknown; to: unknown; label: string };

/** The tools count in UTF-16 units or in code points, by version. Past an emoji the two differ. */
function spansOf(text: string, marks: Mark[]): Span[] {
  const units = marks.map(({ start, end }) => ({ start, end }));
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1)! + character.length);
  if (marks.every(({ end }) => (offsets[end] ?? end) === end)) return units;
  const points = marks.map(({ start, end }) => ({ start: offsets[start], end: offsets[end] }));
  const fit = (spans: Span[]) =>
    spans.filter(({ start, end }, at) => {
      if (end === undefined || spanFault(text, { start, end })) return false;
      const covered = text.slice(start, end);
      if (marks[at].text !== undefined) return covered === marks[at].text;
      return covered === covered.trim() && !/[\p{L}\p{N}]/u.test(text[start - 1] ?? "");
    }).length;
  const lead = fit(units) - fit(points);
  if (!lead) throw new RangeError("its offsets could count an emoji as one character or as two");
  return lead > 0 ? units : points;
}

function linked(text: string, marks: Mark[], links: Link[]): RelationsExample {
  const places = new Map(marks.map(({ key }, place) => [key, place]));
  const placeOf = (key: unknown) => {
    if (places.has(key)) return places.get(key)!;
    throw new RangeError(`a relation names entity ${key}, which the row lacks`);
  };
  return {
    text,
    entities: spansOf(text, marks).map((span, place) => ({ ...span, type: marks[place].type })),
    relations: links.map(({ from, to, label }) => ({
      head: placeOf(from),
      tail: placeOf(to),
      label,
    })),
  };
}

const id = z.union([z.number(), z.string()]);
const doccano = layout(
  "doccano",
  z.object({
    text: name,
    entities: many(z.object({ id, label: name, start_offset: index, end_offset: index })),
    relations: many(z.object({ from_id: id, to_id: id, type: name })).default([]),
  }),
  ({ text, entities, relations }) =>
    linked(
      text,
      entities.map((each) => (
        { key: each.id, type: each.label, start: each.start_offset, end: each.end_offset }
      )),
      relations.map(({ from_id, to_id, type }) => ({ from: from_id, to: to_id, label: type })),
    ),
);

/** From a project that has no relations. Its key has changed from version to version. */
const SPAN_KEYS = ["label", "labels", "entities"];
const doccanoSpans = layout(
  "doccano",
  z.object({ text: name, spans: many(z.tuple([index, index, name])) }),
  ({ text, spans }) => ({
    ...linked(text, spans.map(([start, end, type], key) => ({ key, start, end, type })), []),
    partial: ["relations"],
  }),
);

const prodigySpan = z.object({ start: index, end: index, label: name.nullish() });
const prodigy = layout(
  "Prodigy",
  z.object({
    text: name,
    spans: many(prodigySpan).default([]),
    relations: many(z.object({ head_span: prodigySpan, child_span: prodigySpan, label: name }))
      .optional(),
  }),
  ({ text, spans, relations }) => {
    const keyOf = ({ start, end }: Span) => `${start} ${end}`;
    const ends = (relations ?? []).flatMap((each) => [each.head_span, each.child_span]);
    const marks = [...new Map([...spans, ...ends].map((span) => [keyOf(span), span]))]
      .map(([key, { start, end, label }]) => ({ key, start, end, type: label ?? undefined }));
    const links = (relations ?? []).map(({ head_span, child_span, label }) => (
      { from: keyOf(head_span), to: keyOf(child_span), label }
    ));
    return { ...linked(text, marks, links), partial: relations ? undefined : ["relations"] };
  },
);

const region = z.object({ start: index, end: index, text: z.string().optional() });

/** Of several annotations, the last is read. */
function labelStudio(row: unknown): RelationsExample {
  const { data: { text }, annotations } = labelStudioTask(row);
  if (typeof text !== "string") throw new RangeError('the task\'s data has no "text"');
  const results = annotations.at(-1)!;
  const marks = results.filter(({ type }) => type === "labels").map(({ id, value }) => {
    const { data } = region.safeParse(value);
    if (!data) throw new RangeError(`region ${id} has no offsets in the text`);
    return { ...data, key: id, type: value!.labels?.[0] };
  });
  const links = results.filter(({ type }) => type === "relation").flatMap((relation) => {
    const { from_id: from, to_id: to, direction, labels } = relation;
    if (!labels?.length) throw new RangeError(`the relation from ${from} to ${to} has no label`);
    return labels.flatMap((label) => [
      ...direction === "left" ? [] : [{ from, to, label }],
      ...direction === "left" || direction === "bi" ? [{ from: to, to: from, label }] : [],
    ]);
  });
  return linked(text, marks, links);
}

/** Nothing for a row that is from none of the tools. Throws what is wrong. */
export function fromAnnotationTool(value: unknown): RelationsExample | undefined {
  requireAccepted(value);
  const row = Object(value);
  if (isLabelStudioTask(row)) return labelStudio(row);
  if (row.answer === "accept") return prodigy(row);
  if (row.entities?.[0]?.start_offset !== undefined) return doccano(row);
  const spans = SPAN_KEYS.map((key) => row[key]).find(Array.isArray);
  if (Array.isArray(spans?.[0])) return doccanoSpans({ text: row.text, spans });
  // doccano exports the documents that nobody has opened, too.
  if ("id" in row && "text" in row && spans?.length === 0) {
    throw new RangeError("nothing in it is annotated");
  }
}
