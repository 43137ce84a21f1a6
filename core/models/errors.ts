import type { z } from "zod";
import { describeIssues } from "../formats/errors.ts";

/** A fault in what the caller sent. A message about one field starts with it, as in `cron: …`. */
export class InputError extends Error {}

/** A value that its schema refused. `prefix` leads from the request to the value. */
export class InvalidFields extends InputError {
  readonly issues: z.core.$ZodIssue[];

  constructor(error: z.ZodError, prefix: PropertyKey[] = []) {
    super(describeIssues(error, prefix));
    this.issues = error.issues.map((issue) => ({ ...issue, path: [...prefix, ...issue.path] }));
  }
}
