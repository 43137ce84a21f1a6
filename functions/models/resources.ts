import { z } from "zod";
import type { Model, Version } from "../../core/store/models.ts";

export const metricsSchema = z.record(z.string(), z.number());

export const modelSummarySchema = z.object({
  name: z.string(),
  task: z.string(),
  live: z.int().nullable(),
});
export type ModelSummary = z.infer<typeof modelSummarySchema>;

export const modelSchema = modelSummarySchema.extend({
  versions: z.array(z.object({
    version: z.int(),
    sha256: z.string().describe("Covers the weights alone."),
    metrics: metricsSchema,
    origin: z.enum(["train", "import", "upload", "starter"]),
    created_at: z.iso.datetime(),
  })),
}).meta({ id: "Model" });
export type ModelResource = z.infer<typeof modelSchema>;

export const summariseModel = ({ name, task, live }: Model): ModelSummary => ({ name, task, live });

export function presentModel(model: Model, versions: Version[]): ModelResource {
  return {
    ...summariseModel(model),
    versions: versions.map(({ version, sha256, metrics, origin, createdAt }) => (
      { version, sha256, metrics, origin, created_at: createdAt.toISOString() }
    )),
  };
}
