/**
 * A chatbot hands a tool's schema to its model's provider, and one keyword that the provider does
 * not know fails the whole request. So tools declare only what OpenAI's and Vertex's function
 * calling both accept. A call is still checked against the full schema.
 */
import type { z } from "zod";

type Schema = z.core.JSONSchema.JSONSchema;

const KEPT = ["type", "description", "required", "minItems", "maxItems", "minimum", "maximum"];

const alternativesOf = (schema: Schema): Schema[] =>
  (schema.anyOf ?? schema.oneOf)?.flatMap(alternativesOf) ?? [schema];

function portable(schema: Schema): Schema {
  const alternatives = alternativesOf(schema).filter(({ type }) => type !== "null");
  const { description } = schema;
  if (alternatives.length > 1) {
    // Vertex allows nothing beside `anyOf`.
    const described = { ...description && { description }, ...alternatives[0] };
    return { anyOf: alternatives.with(0, described).map(portable) };
  }
  const only = { ...description && { description }, ...alternatives[0] };
  const result: Schema = Object.fromEntries(
    Object.entries(only)
      .filter(([key, value]) =>
        KEPT.includes(key) && Math.abs(value as number) !== Number.MAX_SAFE_INTEGER
      ),
  );
  const values = only.enum ?? (only.const === undefined ? undefined : [only.const]);
  if (values && only.type === "string") result.enum = values;
  if (only.type === "array") result.items = portable(only.items as Schema);
  if (only.properties) {
    result.properties = Object.fromEntries(
      Object.entries(only.properties).map(([name, each]) => [name, portable(each as Schema)]),
    );
  }
  return result;
}

/** `input` as a Standard Schema that validates as it does, and describes itself portably. */
export function toolInput<Input extends z.ZodType>(input: Input) {
  const standard = input["~standard"];
  const described = portable(standard.jsonSchema.input({ target: "draft-2020-12" }));
  const jsonSchema = { input: () => described, output: () => described };
  return { "~standard": { ...standard, jsonSchema } };
}
