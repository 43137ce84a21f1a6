/** The formats of graph-to-text corpora. */
import { z } from "zod";
import { jsonReader } from "../json-array.ts";
import { readJsonLines } from "../json-lines.ts";
import type { RawRecord, Reader } from "../record.ts";
import { readWebNlg } from "../webnlg.ts";
import { looksLikeAgenda, readAgenda } from "./agenda.ts";
import { looksLikeRel2Text, readRel2Text } from "./rel2text.ts";

const k2nlgItem = z.object({
  triple: z.array(z.object({ s: z.string(), p: z.string(), o: z.string(), Rep: z.boolean() })),
  Text: z.string(),
});

/** K2NLG marks the triples that its text states with `Rep`. Any other record is left as it is. */
function fromK2nlg(record: RawRecord): RawRecord {
  const isItem = "value" in record && record.value instanceof Object && "Text" in record.value;
  const item = isItem ? k2nlgItem.safeParse(record.value).data : undefined;
  if (item === undefined) return record;
  const triples = item.triple.filter(({ Rep }) => Rep)
    .map(({ s, p, o }) => ({ subject: s, predicate: p, object: o }));
  return { line: record.line, value: { triples, text: item.Text.trim() } };
}

export function graphsReader(head: string): Reader {
  if (/^\s*</.test(head)) return readWebNlg;
  if (looksLikeAgenda(head)) return readAgenda;
  if (looksLikeRel2Text(head)) return readRel2Text;
  const read = jsonReader(head) ?? readJsonLines;
  return async function* (text) {
    for await (const records of read(text)) yield records.map(fromK2nlg);
  };
}
