import { z } from "zod";
import { readableText } from "../../formats/readable-text.ts";
import { spanFault, spanSchema } from "../../formats/relations/example.ts";
import { languageSchema } from "../../text/language.ts";

const mention = spanSchema.extend({
  type: z.string().max(100).optional().describe("A type from the model's corpus, if it is known."),
});

export const inputSchema = z.strictObject({
  text: readableText(100_000),
  head: mention,
  tail: mention,
  language: languageSchema,
}).superRefine(({ text, head, tail }, context) => {
  const isSame = head.start === tail.start && head.end === tail.end;
  const faults = {
    head: spanFault(text, head),
    tail: isSame ? "must differ from head" : spanFault(text, tail),
  };
  for (const [field, message] of Object.entries(faults)) {
    if (message) context.addIssue({ code: "custom", message, path: [field] });
  }
});
export type Input = z.infer<typeof inputSchema>;

export const outputSchema = z.strictObject({
  labels: z.array(z.strictObject({ label: z.string(), score: z.number() })).describe("Best first."),
});
export type Output = z.infer<typeof outputSchema>;
