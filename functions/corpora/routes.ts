import { z } from "zod";
import { readCorpus, type Skipped } from "../../core/formats/corpus.ts";
import { corpusKinds } from "../../core/formats/examples.ts";
import { readerOptionsSchema } from "../../core/formats/reader-options.ts";
import * as store from "../../core/store/corpora.ts";
import { NotFound } from "../../core/store/errors.ts";
import { addExamples } from "../../core/store/upload.ts";
import { InputError } from "../../core/tasks/task.ts";
import { deriveRequestSchema } from "../../core/training/requests.ts";
import { submitDerivation } from "../../core/training/submit.ts";
import { limitedBody, MAX_FILE_BYTES, MAX_SKIPPED_LISTED } from "../_shared/limits.ts";
import { byName, paged, pageOf, pageQuery, serialSchema } from "../_shared/paging.ts";
import { type App, route } from "../_shared/route.ts";
import type { Runtime } from "../_shared/runtime.ts";
import type { Training } from "../_shared/training.ts";
import { jobSchema, presentJob } from "../jobs/resources.ts";
import { exportCorpus } from "./export.ts";
import * as resources from "./resources.ts";

export function corpusRoutes(app: App, { database }: Runtime, training: Training): void {
  const { sql } = database;

  route(app, {
    on: "POST /v1/corpora/{name}/examples",
    summary: "Add a file's examples, creating the corpus if need be",
    params: byName,
    query: readerOptionsSchema.extend({
      kind: z.enum(corpusKinds).optional().describe("Needed for a new corpus."),
      filename: z.string().max(1_000).optional(),
    }),
    takesFile: true,
    result: resources.uploadSchema,
  }, async ({ params: { name }, query: { kind: given, filename, ...options } }, c) => {
    const kind = given ?? (await store.findCorpus(sql, name))?.kind;
    if (!kind) throw new InputError(`kind: a new corpus needs one of ${corpusKinds.join(", ")}`);
    const batches = readCorpus(kind, limitedBody(c.req.raw, MAX_FILE_BYTES), filename, options);
    const skipped: Skipped[] = [];
    let skippedCount = 0;
    async function* examples() {
      for await (const rows of batches) {
        for (const row of rows) {
          if ("reason" in row && ++skippedCount <= MAX_SKIPPED_LISTED) skipped.push(row);
        }
        yield rows.flatMap((row) => "example" in row ? [row.example] : []);
      }
    }
    const landed = await addExamples(database, { name, kind }, examples());
    return { ...landed, skipped, skipped_count: skippedCount };
  });

  route(app, {
    on: "POST /v1/corpora/{name}/derive",
    summary: "Start a job that adds examples made from other corpora or by a model",
    params: byName,
    body: deriveRequestSchema,
    result: jobSchema,
    status: 201,
  }, async ({ params, body }) => {
    const job = await submitDerivation(training, params.name, body);
    training.wake();
    return presentJob(job);
  });

  route(app, {
    on: "GET /v1/corpora",
    summary: "List corpora",
    query: pageQuery(byName.shape.name),
    result: pageOf(resources.corpusSchema),
  }, ({ query }) => paged(query, (page) => store.listCorpora(sql, page), resources.presentCorpus));

  route(app, {
    on: "GET /v1/corpora/{name}",
    summary: "Describe a corpus",
    params: byName,
    result: resources.corpusSchema,
  }, async ({ params }) => resources.presentCorpus(await store.getCorpus(sql, params.name)));

  route(app, {
    on: "DELETE /v1/corpora/{name}",
    summary: "Delete a corpus that no unfinished job needs",
    params: byName,
  }, ({ params }) => store.deleteCorpus(database, params.name));

  route(app, {
    on: "GET /v1/corpora/{name}/examples",
    summary: "List examples in upload order",
    params: byName,
    query: pageQuery(serialSchema),
    result: pageOf(resources.exampleSchema),
  }, async ({ params, query }) => {
    const corpus = await store.getCorpus(sql, params.name);
    return paged(query, (page) => store.listExamples(sql, corpus, page), resources.presentExample);
  });

  route(app, {
    on: "DELETE /v1/corpora/{name}/examples/{id}",
    summary: "Delete an example",
    params: byName.extend({ id: serialSchema }),
  }, async ({ params: { name, id } }) => {
    const corpus = await store.getCorpus(sql, name);
    const deleted = await store.deleteExamples(database, corpus.id, { from: id, to: id });
    if (!deleted) throw new NotFound(`Corpus ${name} has no example ${id}.`);
  });

  route(app, {
    on: "DELETE /v1/corpora/{name}/examples",
    summary: "Delete a range of examples, such as one upload's",
    params: byName,
    query: z.strictObject({ from: serialSchema, to: serialSchema }),
    result: z.object({ deleted: z.int() }),
  }, async ({ params, query }) => {
    const corpus = await store.getCorpus(sql, params.name);
    return { deleted: await store.deleteExamples(database, corpus.id, query) };
  });

  route(app, {
    on: "GET /v1/corpora/{name}/export",
    summary: "Export a corpus as JSON Lines, or one of flat examples as CSV",
    params: byName,
    query: z.strictObject({ format: z.enum(["jsonl", "csv"]).default("jsonl") }),
    streams: ["application/x-ndjson", "text/csv"],
  }, async ({ params, query }) => {
    return exportCorpus(sql, await store.getCorpus(sql, params.name), query.format);
  });
}
