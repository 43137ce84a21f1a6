import { z } from "zod";
import { exampleSchemas } from "../../core/formats/examples.ts";
import { countLabels, listExamples, listUploads } from "../../core/store/browsing.ts";
import * as store from "../../core/store/corpora.ts";
import { deleteExample, editExample, undoExamples } from "../../core/store/corrections.ts";
import { InvalidFields } from "../../core/models/errors.ts";
import { deriveRequestSchema } from "../../core/training/requests.ts";
import { submitDerivation } from "../../core/training/submit.ts";
import { byName, paged, pageOf, pageQuery, serialSchema } from "../_shared/paging.ts";
import { type App, route } from "../_shared/route.ts";
import type { Runtime } from "../_shared/runtime.ts";
import type { Training } from "../_shared/training.ts";
import { jobSchema, presentJob } from "../jobs/resources.ts";
import { exportCorpus } from "./export.ts";
import * as resources from "./resources.ts";
import { uploadRoutes } from "./uploads.ts";

export function corpusRoutes(app: App, runtime: Runtime, training: Training): void {
  const { database, recent } = runtime;
  const { sql } = database;

  uploadRoutes(app, runtime);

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
  }, async ({ params }) => {
    await store.deleteCorpus(database, params.name);
    recent.forget();
  });

  route(app, {
    on: "GET /v1/corpora/{name}/examples",
    summary: "List examples in upload order",
    params: byName,
    query: pageQuery(serialSchema).extend({
      q: z.string().max(1_000).optional().describe("Only examples that contain this text."),
      label: z.string().max(1_000).optional()
        .describe("Only examples with this label, predicate or relation."),
    }),
    result: pageOf(resources.exampleSchema),
  }, async ({ params, query }) => {
    const corpus = await store.getCorpus(sql, params.name);
    const list = (page: object) => listExamples(sql, corpus, { ...query, ...page });
    return paged(query, list, resources.presentExample);
  });

  route(app, {
    on: "GET /v1/corpora/{name}/labels",
    summary: "Count the examples of each label, predicate or relation",
    params: byName,
    result: resources.labelCountsSchema,
  }, async ({ params }) => (
    { data: await countLabels(sql, await store.getCorpus(sql, params.name)) }
  ));

  route(app, {
    on: "GET /v1/corpora/{name}/uploads",
    summary: "List the uploads that can be undone, oldest first",
    params: byName,
    query: pageQuery(serialSchema),
    result: pageOf(resources.pastUploadSchema),
  }, async ({ params, query }) => {
    const corpus = await store.getCorpus(sql, params.name);
    return paged(query, (page) => listUploads(sql, corpus, page), resources.presentUpload);
  });

  route(app, {
    on: "PUT /v1/corpora/{name}/examples/{id}",
    summary: "Replace an example with a corrected one, which gets a new id",
    params: byName.extend({ id: serialSchema }),
    body: z.strictObject({ example: z.record(z.string(), z.unknown()) }),
    result: resources.exampleSchema,
  }, async ({ params: { name, id }, body }) => {
    const corpus = await store.getCorpus(sql, name);
    const { data, error } = exampleSchemas[corpus.kind].safeParse(body.example);
    if (error) throw new InvalidFields(error, ["example"]);
    const edited = await editExample(database, corpus, id, data);
    recent.forget();
    return resources.presentExample(edited);
  });

  route(app, {
    on: "DELETE /v1/corpora/{name}/examples/{id}",
    summary: "Delete an example",
    params: byName.extend({ id: serialSchema }),
  }, async ({ params: { name, id } }) => {
    await deleteExample(database, await store.getCorpus(sql, name), id);
    recent.forget();
  });

  route(app, {
    on: "DELETE /v1/corpora/{name}/examples",
    summary: "Delete a range of examples, such as one upload's",
    params: byName,
    query: z.strictObject({ from: serialSchema, to: serialSchema }),
    result: z.object({ deleted: z.int() }),
  }, async ({ params, query }) => {
    const corpus = await store.getCorpus(sql, params.name);
    const deleted = await undoExamples(database, corpus, query);
    recent.forget();
    return { deleted };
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
