import { z } from "zod";
import { jsonText } from "./model-file.ts";

const column = z.string().min(1).max(200)
  .describe("A heading or a JSON key; in a table with no header, a number from 1.");

/** What an upload's query may tell a reader. Every value arrives as text. */
export const readerOptionsSchema = z.strictObject({
  rename: jsonText.pipe(z.record(z.string(), z.string())).optional()
    .describe('New names for labels and types, as in {"P19": "place of birth"}.'),
  encoding: z.enum(["utf-8", "euc-kr", "windows-1252", "utf-16le"]).optional()
    .describe("For a file with no byte-order mark. By default UTF-8, or CP949 (euc-kr) if it is."),
  text_column: column.optional(),
  label_column: column.optional(),
  label_separator: z.string().min(1).max(10).optional()
    .describe("What stands between the labels of a text that has several."),
  translation_column: column.optional(),
  subject_column: column.optional(),
  predicate_column: column.optional(),
  object_column: column.optional(),
});
export type ReaderOptions = z.output<typeof readerOptionsSchema>;
