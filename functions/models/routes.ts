import { z } from "zod";
import { streamModelFile } from "../../core/formats/model-file.ts";
import { modelReaders } from "../../core/formats/model-readers.ts";
import { modelReferenceSchema, nameSchema } from "../../core/formats/names.ts";
import { spool } from "../../core/formats/spool.ts";
import * as store from "../../core/store/models.ts";
import { importRequestSchema } from "../../core/models/pretrained/request.ts";
import { adoptModelFile, modelFileOf } from "../../core/training/model-files.ts";
import { evaluateRequestSchema } from "../../core/training/requests.ts";
import { submitEvaluation, submitImport } from "../../core/training/submit.ts";
import { limitedBody, MAX_FILE_BYTES } from "../_shared/limits.ts";
import { byName, paged, pageOf, pageQuery, serialSchema } from "../_shared/paging.ts";
import { type App, route } from "../_shared/route.ts";
import type { Runtime } from "../_shared/runtime.ts";
import type { Training } from "../_shared/training.ts";
import { jobSchema, presentJob } from "../jobs/resources.ts";
import { modelSchema, modelSummarySchema, presentModel, summariseModel } from "./resources.ts";

const byReference = z.object({ name: modelReferenceSchema.describe("`name` or `name@version`") });

export function modelRoutes(app: App, { database, recent }: Runtime, training: Training): void {
  const { sql } = database;
  const describe = async (name: string) => {
    // Whoever has just been told which version is live must be served by it.
    recent.forget();
    const model = await store.getModel(sql, name);
    return presentModel(model, await store.listVersions(sql, model.id));
  };

  route(app, {
    on: "GET /v1/models",
    summary: "List models",
    query: pageQuery(byName.shape.name),
    result: pageOf(modelSummarySchema),
  }, ({ query }) => paged(query, (page) => store.listModels(sql, page), summariseModel));

  route(app, {
    on: "GET /v1/models/{name}",
    summary: "Describe a model and its versions",
    params: byName,
    result: modelSchema,
  }, ({ params }) => describe(params.name));

  route(app, {
    on: "PUT /v1/models/{name}/live",
    summary: "Promote a version, or roll back to one",
    params: byName,
    body: z.strictObject({ version: z.int32().min(1) }),
    result: modelSchema,
  }, async ({ params: { name }, body }) => {
    await store.setLive(database, name, body.version);
    return await describe(name);
  });

  route(app, {
    on: "DELETE /v1/models/{name}",
    summary: "Delete a model that no unfinished job needs",
    params: byName,
  }, async ({ params }) => {
    await store.deleteModel(database, params.name);
    recent.forget();
  });

  route(app, {
    on: "DELETE /v1/models/{name}/versions/{version}",
    summary: "Delete a version that is not live",
    params: byName.extend({ version: serialSchema }),
  }, async ({ params }) => {
    await store.deleteVersion(database, params.name, params.version);
    recent.forget();
  });

  route(app, {
    on: "GET /v1/models/{name}/export",
    summary: "Export a version as one safetensors file",
    params: byReference,
    query: z.strictObject({
      probes: nameSchema.optional().describe("A corpus that the file carries as its probes."),
    }),
    streams: "application/octet-stream",
  }, async ({ params, query }) => {
    const file = streamModelFile(await modelFileOf(training, params.name, query.probes));
    const headers = { "Content-Type": "application/octet-stream" };
    return new Response(ReadableStream.from(file), { headers });
  });

  route(app, {
    on: "POST /v1/models/{name}/versions",
    summary: "Add an exported file as a version",
    params: byName,
    query: z.strictObject({
      live: z.stringbool().default(false),
      format: z.enum(Object.keys(modelReaders)).default("ieum"),
    }),
    takesFile: true,
    result: modelSchema,
    status: 201,
  }, async ({ params: { name }, query }, c) => {
    await using file = await spool(limitedBody(c.req.raw, MAX_FILE_BYTES));
    await adoptModelFile(training, name, await modelReaders[query.format](file), query.live);
    return await describe(name);
  });

  route(app, {
    on: "POST /v1/models/{name}/import",
    summary: "Start a job that imports a model from Hugging Face",
    params: byName,
    body: importRequestSchema,
    result: jobSchema,
    status: 201,
  }, async ({ params, body }) => {
    const job = await submitImport(training, params.name, body);
    training.wake();
    return presentJob(job);
  });

  route(app, {
    on: "POST /v1/models/{name}/evaluate",
    summary: "Start a job that scores a model on a corpus",
    params: byReference,
    body: evaluateRequestSchema,
    result: jobSchema,
    status: 201,
  }, async ({ params, body }) => {
    const job = await submitEvaluation(training, params.name, body);
    training.wake();
    return presentJob(job);
  });
}
