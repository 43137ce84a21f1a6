/** Adding a file to a corpus, and the same reading of it with nothing stored. */
import { z } from "zod";
import { readCorpus, type Skipped } from "../../core/formats/corpus.ts";
import { corpusKinds } from "../../core/formats/examples.ts";
import { readerOptionsSchema } from "../../core/formats/reader-options.ts";
import { findCorpus } from "../../core/store/corpora.ts";
import type { Database } from "../../core/store/database.ts";
import { addExamples, checkKind } from "../../core/store/upload.ts";
import { InputError } from "../../core/tasks/task.ts";
import { limitedBody, MAX_FILE_BYTES, MAX_SKIPPED_LISTED } from "../_shared/limits.ts";
import { byName } from "../_shared/paging.ts";
import { type App, route } from "../_shared/route.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { previewSchema, uploadSchema } from "./resources.ts";

const PREVIEWED = 20;

const querySchema = readerOptionsSchema.extend({
  kind: z.enum(corpusKinds).optional().describe("Needed for a new corpus."),
  filename: z.string().max(1_000).regex(/^[^\0]*$/, "must not contain a NUL character").optional(),
});

/** `faults` is complete once `batches` has been read to its end. */
async function openUpload(
  { sql }: Database,
  name: string,
  { kind: given, filename, ...options }: z.output<typeof querySchema>,
  request: Request,
) {
  const corpus = await findCorpus(sql, name);
  const kind = given ?? corpus?.kind;
  if (!kind) throw new InputError(`kind: a new corpus needs one of ${corpusKinds.join(", ")}`);
  checkKind(corpus, kind);
  const file = readCorpus(kind, limitedBody(request, MAX_FILE_BYTES), filename, options);
  const faults = { skipped: [] as Skipped[], skipped_count: 0 };
  async function* batches() {
    for await (const rows of file) {
      for (const row of rows) {
        if ("reason" in row && ++faults.skipped_count <= MAX_SKIPPED_LISTED) {
          faults.skipped.push(row);
        }
      }
      yield rows.flatMap((row) => "example" in row ? [row.example] : []);
    }
  }
  return { kind, batches: batches(), faults };
}

export function uploadRoutes(app: App, { database, recent }: Runtime): void {
  route(app, {
    on: "POST /v1/corpora/{name}/examples",
    summary: "Add a file's examples, creating the corpus if need be",
    params: byName,
    query: querySchema.extend({
      restore: z.stringbool().optional().describe("Add the rows that were deleted before, too."),
    }),
    takesFile: true,
    result: uploadSchema,
  }, async ({ params: { name }, query: { restore, ...query } }, c) => {
    const { kind, batches, faults } = await openUpload(database, name, query, c.req.raw);
    const target = {
      name,
      kind,
      restore,
      source: query.filename,
      relabel: kind === "labelled-text",
    };
    const landed = await addExamples(database, target, batches);
    recent.forget();
    return { ...landed, ...faults };
  });

  route(app, {
    on: "POST /v1/corpora/{name}/preview",
    summary: "Read a file as an upload would, and store nothing",
    params: byName,
    query: querySchema,
    takesFile: true,
    result: previewSchema,
  }, async ({ params: { name }, query }, c) => {
    const { kind, batches, faults } = await openUpload(database, name, query, c.req.raw);
    const examples: unknown[] = [];
    let count = 0;
    for await (const batch of batches) {
      examples.push(...batch.slice(0, PREVIEWED - examples.length));
      count += batch.length;
    }
    return { kind, count, examples, ...faults };
  });
}
