/** Reads a body of Turtle, N-Triples, JSON-LD or SPARQL results as an input, within limits. */
import type { Quad } from "n3";
import { readStatements } from "../../../formats/rdf.ts";
import { InputError } from "../../task.ts";
import type { Input } from "../schemas.ts";
import { languageOfQuestion } from "../languages.ts";
import { faultOfRecord } from "./limits.ts";
import { languageOfQuads, triplesOfQuads } from "./rdf.ts";
import { readSparql } from "./sparql.ts";

/** Room for a Wikidata entity with its references, and its labels in every language. */
const MAX_STATEMENTS = 100_000;
/** The JSON-LD parser reads all before it gives a statement, and is far slower than Turtle's. */
const MAX_JSON_LD_VALUES = 40_000;
const PIECES = /[^]{1,16384}/gu;
const SCHEMA_ORG = /^https?:\/\/(www\.)?schema\.org(\/|\/docs\/jsonldcontext\.json(ld)?)?$/;

async function* turtleQuads(text: string): AsyncGenerator<Quad> {
  for await (const statements of readStatements(text.match(PIECES) ?? [])) {
    for (const { quad } of statements) yield quad;
  }
}

/** A request must not make the server fetch anything. Schema.org's terms need no fetching. */
const documentLoader = {
  load(url: string) {
    if (!SCHEMA_ORG.test(url)) {
      throw new Error("remote contexts are not fetched; put the @context in the document");
    }
    return Promise.resolve({ "@context": { "@vocab": "https://schema.org/" } });
  },
};

async function* jsonLdQuads(document: unknown): AsyncGenerator<Quad> {
  const { JsonLdParser } = await import("jsonld-streaming-parser");
  yield* new JsonLdParser({ documentLoader, strictValues: true, baseIRI: "urn:local/" })
    .end(JSON.stringify(document));
}

/** The JSON of a document, or of each `<script>` of JSON-LD in a page. */
function jsonOf(text: string): unknown {
  // Pages leave line breaks inside strings.
  const parse = (json: string) => JSON.parse(json.replace(/[\t\r\n]/g, " "));
  if (/^\s*[[{]/.test(text)) return parse(text);
  const scripts = text.split(/<script\b/i).slice(1).flatMap((script) => {
    const start = script.indexOf(">") + 1;
    if (!script.slice(0, start).toLowerCase().includes("ld+json")) return [];
    const json = script.slice(start).split(/<\/script/i)[0];
    return parse(json.replace(/(\/\/ ?)?(<!\[CDATA\[|\]\]>)/g, ""));
  });
  if (scripts.length === 0) throw new Error("it is neither JSON nor a page with JSON-LD");
  return scripts.length === 1 ? scripts[0] : scripts;
}

/** Whether every key means what it says, so that no context need be applied. */
function isPlain(value: unknown): boolean {
  if (!(value instanceof Object)) return true;
  const contexts = ["@context" in value ? value["@context"] : []].flat();
  return Object.values(value).every(isPlain) &&
    contexts.every((context) =>
      context instanceof Object
        ? Object.entries(context).every(([key, iri]) =>
          /^@(language|base|version)$/.test(key) || SCHEMA_ORG.test(`${iri}`)
        )
        : SCHEMA_ORG.test(`${context}`)
    );
}

async function read(text: string, mediaType: string, query: Partial<Input>): Promise<Input> {
  const wanted = query.language ??
    (query.question ? languageOfQuestion(query.question) : undefined);
  if (mediaType === "application/sparql-results+json") return readSparql(JSON.parse(text), wanted);
  const json = mediaType === "application/ld+json" ? jsonOf(text) : undefined;
  const fault = faultOfRecord(json, MAX_JSON_LD_VALUES);
  if (fault) throw new InputError(`body: ${fault}`);
  if (json && isPlain(json)) return { record: json as Input["record"] };

  const quads: Quad[] = [];
  for await (const quad of json ? jsonLdQuads(json) : turtleQuads(text)) {
    if (quads.push(quad) > MAX_STATEMENTS) {
      throw new InputError(`body: over ${MAX_STATEMENTS} statements, the limit`);
    }
  }
  const language = wanted ?? languageOfQuads(quads);
  return { triples: triplesOfQuads(quads, language), language };
}

export async function readDocument(
  text: string,
  mediaType: string,
  query: Partial<Input> = {},
): Promise<Input> {
  try {
    return { ...query, ...await read(text, mediaType, query) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`body: not valid ${mediaType}: ${(error as Error).message.slice(0, 300)}`);
  }
}
