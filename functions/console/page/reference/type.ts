import type { Schema } from "../schema.ts";
import { said, t } from "../words.ts";

const PRIMITIVES: Record<string, string> = { integer: "number" };

/** The schema as a TypeScript type, a field a line, with descriptions as comments in the console's language. */
export function typeOf(schema: Schema, indent = ""): string {
  const nested = (each: Schema) => typeOf(each, indent);
  const { $ref, type, allOf, items = {} } = schema;
  const values = "const" in schema ? [schema.const] : schema.enum;
  const choices = schema.anyOf ?? schema.oneOf ??
    (Array.isArray(type) && type.map((type) => ({ ...schema, type })));
  if ($ref) return $ref.split("/").at(-1)!;
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (choices) return choices.map(nested).join(" | ");
  if (allOf) return allOf.map(nested).join(" & ");
  if (type === "object") return objectType(schema, indent);
  if (type !== "array") return PRIMITIVES[`${type}`] ?? type ?? "unknown";
  return items.enum || items.anyOf || items.oneOf || items.allOf || Array.isArray(items.type)
    ? `(${nested(items)})[]`
    : `${nested(items)}[]`;
}

function objectType(
  { properties = {}, required = [], additionalProperties }: Schema,
  indent: string,
) {
  const inner = `${indent}  `;
  const lines = Object.entries(properties).flatMap(([name, field]) => {
    const usual = field.default !== undefined && typeof field.default !== "object"
      ? t(`By default ${field.default}.`, `기본값: ${field.default}.`)
      : "";
    const note = [said(field.description ?? ""), usual].join(" ").trim();
    const key = /^\w+$/.test(name) ? name : JSON.stringify(name);
    const line = `${key}${required.includes(name) ? "" : "?"}: ${typeOf(field, inner)};`;
    return note ? [`// ${note}`, line] : [line];
  });
  if (additionalProperties || !lines.length) {
    const rest = typeOf(Object(additionalProperties), inner);
    if (!lines.length) return `Record<string, ${rest}>`;
    lines.push(`[field: string]: ${rest};`);
  }
  return `{\n${lines.map((line) => `${inner}${line}\n`).join("")}${indent}}`;
}
