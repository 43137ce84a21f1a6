/** `embed` in OpenAI's protocol. */
import { Buffer } from "node:buffer";
import { z } from "zod";
import { modelReferenceSchema } from "../../core/formats/names.ts";
import { SHARED_ENCODER } from "../../core/models/loaders.ts";
import { embed, type Output, textSchema } from "../../core/tasks/embed/index.ts";
import { InputError } from "../../core/tasks/task.ts";
import { callerOf } from "../_shared/access.ts";
import { MAX_BATCH_INPUTS } from "../_shared/limits.ts";
import { predictAll } from "../_shared/predict.ts";
import { type App, route } from "../_shared/route.ts";
import type { Runtime } from "../_shared/runtime.ts";

const requestSchema = z.strictObject({
  input: z.union([textSchema, z.array(textSchema).min(1).max(MAX_BATCH_INPUTS)], {
    error: `must be a text, or 1 to ${MAX_BATCH_INPUTS} texts; token ids are not accepted`,
  }),
  model: modelReferenceSchema.default(SHARED_ENCODER),
  encoding_format: z.enum(["float", "base64"]).default("float"),
  dimensions: z.int().optional(),
  user: z.string().optional(),
});

const resultSchema = z.object({
  object: z.literal("list"),
  data: z.array(z.object({
    object: z.literal("embedding"),
    index: z.int(),
    embedding: z.union([z.array(z.number()), z.string()]),
  })),
  model: z.string(),
  usage: z.object({ prompt_tokens: z.int(), total_tokens: z.int() }),
});

/** Clients of this protocol take a dot product to be a cosine. */
function encode(embedding: number[], format: "float" | "base64") {
  const length = Math.hypot(...embedding) || 1;
  const unit = Float32Array.from(embedding, (value) => value / length);
  return format === "float" ? [...unit] : Buffer.from(unit.buffer).toString("base64");
}

export function embeddingRoutes(app: App, runtime: Runtime): void {
  route(app, {
    on: "POST /v1/embeddings",
    summary: "Turn texts into vectors, in OpenAI's protocol",
    scope: "inference",
    body: requestSchema,
    result: resultSchema,
  }, async ({ body: { input, model, encoding_format, dimensions } }, c) => {
    const asked = [input].flat().map((text) => ({ text, model }));
    const results = await predictAll(runtime, callerOf(c), embed, asked, c.req.raw.signal) as (
      Output & { model: string }
    )[];
    const width = results[0].embedding.length;
    if (dimensions !== undefined && dimensions !== width) {
      throw new InputError(`dimensions: ${model} gives ${width}, not ${dimensions}`);
    }
    const tokens = results.reduce((sum, { tokens }) => sum + tokens, 0);
    return {
      object: "list" as const,
      data: results.map(({ embedding }, index) => (
        { object: "embedding" as const, index, embedding: encode(embedding, encoding_format) }
      )),
      model: results[0].model,
      usage: { prompt_tokens: tokens, total_tokens: tokens },
    };
  });
}
