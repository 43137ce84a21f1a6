import type { z } from "zod";

/** A file that cannot be read at all, with a message that names the cause. */
export class UnreadableFile extends Error {}

/** Input past a stated limit, with a message that names the limit. */
export class TooLarge extends Error {}

/** Names the first few fields at fault, as in `triples[0].subject: must not be blank`. */
export function describeIssues(error: z.ZodError, prefix: PropertyKey[] = []): string {
  return error.issues.slice(0, 5).map(({ path, message }) => {
    const field = [...prefix, ...path]
      .map((key) => typeof key === "number" ? `[${key}]` : `.${String(key)}`).join("");
    return (field ? `${field.replace(/^\./, "")}: ${message}` : message).slice(0, 300);
  }).join("; ");
}
