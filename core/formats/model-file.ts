/** A model version as one safetensors file, with all but its weights in the metadata. */
import { z } from "zod";
import { describeIssues, UnreadableFile } from "./errors.ts";
import type { ModelData } from "./model.ts";
import { type ByteSource, readSafetensors, streamSafetensors } from "./safetensors.ts";

export interface ModelFile extends ModelData {
  task: string;
  metrics: Record<string, number>;
  /** Examples of what the model knows, by which the gate judges its successors. */
  probes?: unknown[];
}

const FORMAT = "1";
export const MAX_PROBES = 1_000;

export const jsonText = z.string().transform((text, context) => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue("must be JSON");
  }
});

const metadataSchema = z.object({
  ieum_format: z.literal(FORMAT, `must be ${FORMAT}, as in the files that this release exports`),
  task: z.string(),
  config: jsonText,
  metrics: jsonText.pipe(z.record(z.string(), z.number())),
  probes: jsonText.pipe(z.array(z.unknown()).max(MAX_PROBES)).optional(),
});

export function streamModelFile({ task, config, metrics, probes, tensors }: ModelFile) {
  return streamSafetensors(tensors, {
    ieum_format: FORMAT,
    task,
    config: JSON.stringify(config),
    metrics: JSON.stringify(metrics),
    ...probes?.length ? { probes: JSON.stringify(probes) } : {},
  });
}

export async function readModelFile(file: Uint8Array | ByteSource): Promise<ModelFile> {
  const { tensors, metadata } = await readSafetensors(file);
  const { data, error } = metadataSchema.safeParse(metadata);
  if (error) throw new UnreadableFile(`Not a model that Ieum exported: ${describeIssues(error)}`);
  const { ieum_format: _, ...about } = data;
  return { ...about, tensors };
}
