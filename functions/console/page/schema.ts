/** The parts of OpenAPI and JSON Schema that Ieum's document uses. */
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
