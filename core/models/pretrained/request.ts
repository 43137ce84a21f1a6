import { z } from "zod";

export const isHubOffline = (): boolean =>
  /^(1|on|yes|true)$/i.test(Deno.env.get("HF_HUB_OFFLINE") ?? "");

export const conversionSchema = z.strictObject({
  precision: z.enum(["int8", "f32"]).optional()
    .describe("What the model is served in: int8 by default. Training always uses the original."),
  languages: z.array(z.enum(["ko", "en"])).min(1).optional()
    .describe("Drop the tokens that these languages' scripts never use."),
  head: z.boolean().optional()
    .describe("False leaves a classifier's head out, and imports its encoder for embed."),
});
export type Conversion = z.infer<typeof conversionSchema>;

export const importRequestSchema = conversionSchema.extend({
  source: z.string().regex(
    /^(\w[\w.-]{0,95}\/)?\w[\w.-]{0,95}$/,
    "must be a Hugging Face name, such as google-t5/t5-small",
  ),
  revision: z.string().max(200).regex(/^\w[\w./-]*$/, "must be a branch, tag or commit").optional()
    .describe(
      "A branch, tag or commit: main by default. The job keeps to the commit that it names now.",
    ),
  corpora: z.array(z.string().max(200)).min(1).max(100).optional()
    .describe("Keep only the tokens that these corpora use, and those of any `languages`."),
});
export type ImportRequest = z.infer<typeof importRequestSchema>;

export interface ImportOptions extends ImportRequest {
  /** A commit. */
  revision: string;
}
