/** The parts of OpenAPI and JSON Schema that Ieum's document uses, and how they read as types. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  title?: string;
  description?: string;
  default?: unknown;
  examples?: unknown[];
  enum?: unknown[];
  /** What to show for each of `enum`. */
  enumNames?: string[];
  const?: unknown;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
}

type Content = Record<string, { schema: Schema }>;

export interface Operation {
  /** The method and the path, as in `GET /v1/jobs/{id}`. */
  on: string;
  summary: string;
  "x-scope"?: string;
  parameters?: { name: string; in: string; required?: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
}

export interface Document {
  paths: Record<string, Record<string, Omit<Operation, "on">>>;
  components: { schemas: Record<string, Schema> };
}

export function operationsOf({ paths }: Document): Operation[] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => (
      { ...operation, on: `${method.toUpperCase()} ${path}` }
    ))
  );
}

/** An operation's query and its JSON body and result, where it has them. */
export function schemasOf({ parameters = [], requestBody, responses }: Operation) {
  const fields = parameters.filter((field) => field.in === "query");
  const query: Schema = {
    type: "object",
    properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
    required: fields.filter(({ required }) => required).map(({ name }) => name),
  };
  const json = (content?: Content): Schema | undefined => content?.["application/json"]?.schema;
  return {
    query: fields.length ? query : undefined,
    body: json(requestBody?.content),
    result: json(Object.values(responses)[0].content),
  };
}

const PRIMITIVES: Record<string, string> = { integer: "number" };

/** The schema as a TypeScript type, a field a line, with descriptions as doc comments. */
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
      ? `By default ${field.default}.`
      : "";
    const note = [field.description, usual].filter(Boolean).join(" ").replaceAll("*/", "*\\/");
    const key = /^\w+$/.test(name) ? name : JSON.stringify(name);
    const line = `${key}${required.includes(name) ? "" : "?"}: ${typeOf(field, inner)};`;
    return note ? [`/** ${note} */`, line] : [line];
  });
  if (additionalProperties || !lines.length) {
    const rest = typeOf(Object(additionalProperties), inner);
    if (!lines.length) return `Record<string, ${rest}>`;
    lines.push(`[field: string]: ${rest};`);
  }
  return `{\n${lines.map((line) => `${inner}${line}\n`).join("")}${indent}}`;
}
