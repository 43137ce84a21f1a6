import { z } from "zod";
import { jsonText } from "./model-file.ts";

/** What an upload's query may tell a reader. Every value arrives as text. */
export const readerOptionsSchema = z.strictObject({
  rename: jsonText.pipe(z.record(z.string(), z.string())).optional()
    .describe('For relations: new names for labels and types, as in {"P19": "place of birth"}.'),
});
export type ReaderOptions = z.output<typeof readerOptionsSchema>;
