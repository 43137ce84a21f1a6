/** The fields at fault in a refused request, for programs that word or place the error themselves. */
import { z } from "zod";
import { BLANK } from "../../core/formats/readable-text.ts";
import { type InputError, InvalidFields } from "../../core/models/errors.ts";

const MAX_LISTED = 20;
/** Of one object. More say nothing new, and a flood of them is refused in few words. */
const MAX_UNKNOWN = 5;

export const fieldErrorSchema = z.object({
  pointer: z.string()
    .describe("A JSON pointer into the body, or /NAME for a parameter of the path or query."),
  code: z.enum([
    "required",
    "blank",
    "wrong_type",
    "not_one_of",
    "too_small",
    "too_big",
    "too_short",
    "too_long",
    "too_few",
    "too_many",
    "unknown_field",
    "invalid",
  ]),
  detail: z.string(),
  limit: z.number().optional().describe("The bound that was passed."),
}).meta({ id: "FieldError" });
type FieldError = z.infer<typeof fieldErrorSchema>;
type Code = FieldError["code"];

const BOUNDS: Record<string, [Code, Code]> = {
  string: ["too_short", "too_long"],
  array: ["too_few", "too_many"],
};

const pointerTo = (path: PropertyKey[]) =>
  path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

function kindOf(issue: z.core.$ZodIssue): Pick<FieldError, "code" | "limit"> {
  const [under, over] = "origin" in issue && BOUNDS[`${issue.origin}`] || ["too_small", "too_big"];
  switch (issue.code) {
    case "too_small":
      return { code: under as Code, limit: Number(issue.minimum) };
    case "too_big":
      return { code: over as Code, limit: Number(issue.maximum) };
    case "invalid_type":
      return { code: issue.message.endsWith("received undefined") ? "required" : "wrong_type" };
    case "invalid_value":
      return { code: "not_one_of" };
    case "invalid_union": {
      const isAbsent = issue.errors.length > 0 &&
        issue.errors.every(([first]) => !first.path.length && kindOf(first).code === "required");
      return { code: isAbsent ? "required" : "invalid" };
    }
    default:
      return { code: issue.message === BLANK ? "blank" : "invalid" };
  }
}

function fromIssue(issue: z.core.$ZodIssue): FieldError[] {
  const { path, message: detail } = issue;
  if (issue.code !== "unrecognized_keys") {
    return [{ pointer: pointerTo(path), ...kindOf(issue), detail }];
  }
  return issue.keys.slice(0, MAX_UNKNOWN).map((key) => (
    { pointer: pointerTo([...path, key.slice(0, 100)]), code: "unknown_field", detail: "unknown" }
  ));
}

/** As in `inputs[3]: rules: …`. The field `body` is the whole of it. */
const LEADING_FIELDS = /^(?:body: )?((?:[a-z_]+(?:\.[a-z_]+|\[\d+\])*: )*)(.*)/s;

export function fieldErrorsOf(error: InputError): FieldError[] | undefined {
  if (error instanceof InvalidFields) {
    return error.issues.slice(0, MAX_LISTED).flatMap(fromIssue).slice(0, MAX_LISTED);
  }
  const [, fields, detail] = error.message.match(LEADING_FIELDS)!;
  if (detail === error.message) return;
  return [{ pointer: pointerTo(fields.match(/\w+/g) ?? []), code: "invalid", detail }];
}
