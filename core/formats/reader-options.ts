import { z } from "zod";

/** What an upload's query may tell a reader. Every value arrives as text. */
export const readerOptionsSchema = z.strictObject({});
export type ReaderOptions = z.output<typeof readerOptionsSchema>;
