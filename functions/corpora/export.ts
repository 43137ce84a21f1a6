import { z } from "zod";
import { type CorpusKind, exampleSchemas } from "../../core/formats/examples.ts";
import { csvLine } from "../../core/formats/tables/cells.ts";
import { scanExamples } from "../../core/store/browsing.ts";
import type { Corpus } from "../../core/store/corpora.ts";
import type { Sql } from "../../core/store/database.ts";
import { InputError } from "../../core/tasks/task.ts";

interface Writer {
  type: string;
  header: string;
  line(example: unknown): string;
}

const writers: Record<"jsonl" | "csv", (kind: CorpusKind) => Writer> = {
  jsonl: () => (
    { type: "application/x-ndjson", header: "", line: (example) => `${JSON.stringify(example)}\n` }
  ),
  csv(kind) {
    const schema = z.toJSONSchema(exampleSchemas[kind], { unrepresentable: "any" });
    // Several labels go in the `label` column, as a JSON list.
    const { labels: _, ...properties } = schema.properties ?? {};
    const cell = (example: Record<string, string>, column: string) =>
      example[column] ?? (column === "label" ? JSON.stringify(example.labels) : "");
    if (!Object.values(properties).every((field) => Object(field).type === "string")) {
      throw new InputError(`format: ${kind} examples do not fit a table; use jsonl`);
    }
    const columns = Object.keys(properties);
    return {
      type: "text/csv",
      // Without the byte-order mark, Excel takes the file for the local code page.
      header: `\uFEFF${csvLine(columns)}`,
      line: (example) => csvLine(columns.map((column) => cell(Object(example), column))),
    };
  },
};

export function exportCorpus(db: Sql, corpus: Corpus, format: keyof typeof writers): Response {
  const { type, header, line } = writers[format](corpus.kind);
  async function* text() {
    yield header;
    for await (const rows of scanExamples(db, corpus)) {
      yield rows.map(({ body }) => line(body)).join("");
    }
  }
  const headers = { "Content-Type": `${type}; charset=utf-8` };
  return new Response(ReadableStream.from(text()).pipeThrough(new TextEncoderStream()), {
    headers,
  });
}
