/** Writes library/api.ts from the server's OpenAPI document: `deno task api-types`. */
import {
  type Document,
  operationsOf,
  schemasOf,
  typeOf,
} from "../../functions/console/page/schema.ts";
import { pathOf } from "./process.ts";
import { testServer } from "./server.ts";

export const REAL_REGISTRY = new URL("../../core/tasks/registry.ts", import.meta.url);

export function apiTypes(document: Document): string {
  const named = Object.entries(document.components.schemas)
    .map(([name, schema]) => `export type ${name} = ${typeOf(schema)};\n`);
  const routes = operationsOf(document).map((operation) => {
    const parts = Object.entries(schemasOf(operation))
      .flatMap(([part, schema]) => schema ? `    ${part}: ${typeOf(schema, "    ")};\n` : []);
    const type = parts.length ? `{\n${parts.join("")}  }` : "object";
    return `  /** ${operation.summary} */\n  "${operation.on}": ${type};\n`;
  });
  return `// deno-fmt-ignore-file
// Written by \`deno task api-types\` from the OpenAPI document. Do not edit it.

${named.join("\n")}
export interface Routes {
${routes.join("")}}
`;
}

if (import.meta.main) {
  const options = { registry: REAL_REGISTRY, starters: null };
  await using server = await testServer({ IEUM_WORKER: "off" }, options);
  const document = await (await server.fetch("/openapi.json")).json();
  await Deno.writeTextFile(pathOf("library/api.ts"), apiTypes(document));
}
