import { z } from "zod";
import type { Upload } from "../../core/store/browsing.ts";
import { type Corpus, totalOf } from "../../core/store/corpora.ts";

export const corpusSchema = z.object({
  name: z.string(),
  kind: z.string(),
  total: z.int(),
  synthetic: z.boolean().describe("It holds made-up examples, so it cannot serve for validation."),
  created_at: z.iso.datetime(),
}).meta({ id: "Corpus" });
export type CorpusResource = z.infer<typeof corpusSchema>;

export const exampleSchema = z.object({
  id: z.int(),
  split: z.enum(["train", "validation"]),
  example: z.unknown(),
}).meta({ id: "Example" });
export type ExampleResource = z.infer<typeof exampleSchema>;

export const uploadSchema = z.object({
  added: z.int(),
  already_there: z.int().describe("Rows that earlier uploads brought."),
  relabelled: z.int().describe("Rows that gave a known text another label."),
  deleted_before: z.int().describe("Rows left out because they were deleted or edited."),
  total: z.int(),
  skipped: z.array(z.object({ file: z.string().optional(), line: z.int(), reason: z.string() })),
  skipped_count: z.int().describe("All bad rows; `skipped` lists only the first of very many."),
  ids: z.object({ from: z.int(), to: z.int() }).nullable().describe(
    "Those of the added and relabelled examples.",
  ),
}).meta({ id: "Upload" });

export const pastUploadSchema = z.object({
  from: z.int(),
  to: z.int(),
  added: z.int(),
  relabelled: uploadSchema.shape.relabelled,
  source: z.string().nullable().describe("The file's name, or the method that derived it."),
  created_at: z.iso.datetime(),
}).meta({ id: "PastUpload" });

export const labelCountsSchema = z.object({
  data: z.array(z.object({ label: z.string(), count: z.int() })),
}).meta({ id: "LabelCounts" });

export const previewSchema = z.object({
  kind: z.string(),
  count: z.int().describe("The file's good examples, with any that the corpus already has."),
  examples: z.array(z.unknown()).describe("The first of them."),
  skipped: uploadSchema.shape.skipped,
  skipped_count: uploadSchema.shape.skipped_count,
}).meta({ id: "Preview" });

export function presentCorpus(corpus: Corpus): CorpusResource {
  const { name, kind, synthetic, createdAt } = corpus;
  return { name, kind, total: totalOf(corpus), synthetic, created_at: createdAt.toISOString() };
}

export function presentExample(
  { id, heldOut, body }: { id: number; heldOut: boolean; body: unknown },
): ExampleResource {
  return { id, split: heldOut ? "validation" : "train", example: body };
}

export function presentUpload(
  { firstId: from, lastId: to, relabelled, source, createdAt }: Upload,
) {
  const added = to - from + 1 - relabelled;
  return { from, to, added, relabelled, source, created_at: createdAt.toISOString() };
}
