/** Writes library/api.ts from the server's OpenAPI document: `deno task api-types`. */
import openapiTS, { astToString, type OpenAPI3 } from "openapi-typescript";
import { type Document, operationsOf, schemasOf } from "../../functions/console/page/schema.ts";
import { pathOf } from "./process.ts";
import { testServer } from "./server.ts";

export const REAL_REGISTRY = new URL("../../core/tasks/registry.ts", import.meta.url);

const objectOf = (fields: [string, object | undefined][], description?: string) => {
  const properties = Object.fromEntries(fields.filter(([, schema]) => schema));
  return { type: "object", description, properties, required: Object.keys(properties) };
};

/** The routes go in as one more schema, `Routes`: the library's own `paths` is five times as long. */
export async function apiTypes(document: Document): Promise<string> {
  const Routes = objectOf(
    operationsOf(document).map((
      operation,
    ) => [operation.on, objectOf(Object.entries(schemasOf(operation)), operation.summary)]),
  );
  const components = { schemas: { ...document.components.schemas, Routes } };
  const types = await openapiTS({ ...document, paths: {}, components } as unknown as OpenAPI3, {
    rootTypes: true,
    rootTypesNoSchemaPrefix: true,
    defaultNonNullable: false,
  });
  return `// deno-fmt-ignore-file
// Written by \`deno task api-types\` from the OpenAPI document. Do not edit it.

${astToString(types)}`;
}

if (import.meta.main) {
  const options = { registry: REAL_REGISTRY, starters: null };
  await using server = await testServer({ IEUM_WORKER: "off" }, options);
  const document = await (await server.fetch("/openapi.json")).json();
  await Deno.writeTextFile(pathOf("library/api.ts"), await apiTypes(document));
}
