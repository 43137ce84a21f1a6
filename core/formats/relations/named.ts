/** Facts that are given by their names, with no offsets: `{text, triples}`, or a table's rows. */
import { z } from "zod";
import type { ReaderOptions } from "../reader-options.ts";
import { attempt, type RawRecord, type Reader } from "../record.ts";
import { tableReader } from "../tables/table.ts";
import { TRIPLE_COLUMNS } from "../triples.ts";
import {
  nearestPair,
  type RelationsExample,
  relationsExampleSchema,
  type Span,
} from "./example.ts";
import { layout, many, name } from "./layout.ts";
import { occurrences } from "./spans.ts";

type Triple = { subject: string; predicate: string; object: string };

const COLUMNS = { text: "sentence passage 문장 텍스트 본문 내용".split(" "), ...TRIPLE_COLUMNS };
/** A table's rows of one text make one example, if they are within so many texts of each other. */
const TEXTS_HELD = 10_000;

/** Every mention of each name is an entity. A fact is put on the nearest two. */
export function byNames(text: string, triples: Triple[]): RelationsExample {
  const entities: Span[] = [];
  const mentions = new Map<string, (Span & { index: number })[]>();
  const names = triples.flatMap(({ subject, object }) => [subject, object]);
  // Longer names first, so that York is not found within New York unless it is nowhere else.
  for (const own of new Set(names.sort((a, b) => b.length - a.length))) {
    const all = occurrences(text, own);
    const free = all.filter(({ start, end }) =>
      !entities.some((o) => o.start < end && start < o.end)
    );
    const spans = (free.length ? free : all).slice(0, 20);
    mentions.set(own, spans.map((span) => ({ ...span, index: entities.push(span) - 1 })));
  }
  const relations = triples.map(({ subject, predicate, object }) => {
    const missing = [subject, object].find((own) => !mentions.get(own)!.length);
    if (missing !== undefined) throw new RangeError(`"${missing}" is not in the text`);
    const pair = nearestPair(mentions.get(subject)!, mentions.get(object)!);
    if (!pair) throw new RangeError(`"${subject}" and "${object}" are the same words of the text`);
    return { head: pair[0].index, tail: pair[1].index, label: predicate };
  });
  return { text, entities, relations, partial: ["entities"] };
}

const value = z.union([z.string().trim().min(1), z.number().transform(String)]);

export const namedFacts = layout(
  "a text with triples",
  z.object({
    text: z.string().max(100_000),
    triples: many(z.object({ subject: value, predicate: name, object: value })),
    partial: relationsExampleSchema.shape.partial,
  }),
  ({ text, triples, partial = [] }) => (
    { ...byNames(text, triples), partial: [...new Set(["entities" as const, ...partial])] }
  ),
);

/** A row with no text goes on with the text above it. A row with a text alone states no fact. */
export function factTableReader(options: ReaderOptions): Reader {
  const { text_column, subject_column, predicate_column, object_column } = options;
  const read = tableReader(COLUMNS, {
    text: text_column,
    subject: subject_column,
    predicate: predicate_column,
    object: object_column,
  });
  return async function* (source) {
    const held = new Map<string, { line: number; triples: Triple[] }>();
    let last = "";
    function hold(record: RawRecord): RawRecord[] {
      if ("reason" in record) return [record];
      const { text, ...triple } = record.value as Triple & { text: string };
      const isEmpty = !Object.values(triple).some(Boolean);
      const row = { text: last = text || last, triples: isEmpty ? [] : [triple] };
      const checked = attempt(record.line, () => namedFacts(row));
      if ("reason" in checked) return [checked];
      if (!held.has(last)) held.set(last, { line: record.line, triples: [] });
      held.get(last)!.triples.push(...row.triples);
      return [];
    }
    function flush(): RawRecord[] {
      const records = [...held].map(([text, { line, triples }]) => ({
        line,
        value: { text, triples },
      }));
      held.clear();
      return records;
    }
    for await (const records of read(source)) {
      yield [...records.flatMap(hold), ...held.size > TEXTS_HELD ? flush() : []];
    }
    yield flush();
  };
}
