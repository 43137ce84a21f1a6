/** Declares a route once, for both its validation and the OpenAPI document. */
import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { InvalidFields } from "../../core/models/errors.ts";
import type { Scope } from "../../core/store/types.ts";
import { limitedBody, MAX_JSON_BYTES } from "./limits.ts";
import { problemSchema } from "./problem.ts";
import { FILE_BYTES_HELD, type Holding, REQUEST_BYTES_HELD, Room } from "./room.ts";

export class App extends OpenAPIHono {
  /** By path, the routes that other keys than an admin's may call. */
  readonly scopes = new Map<string, Scope>();
  readonly room = new Room();
}

interface Route<Params, Query, Body, Result> {
  /** The method and the path, as in `GET /v1/jobs/{id}`. */
  on: `${"GET" | "POST" | "PUT" | "DELETE"} /${string}`;
  summary: string;
  /** Keys of this scope may call its path, as well as admin keys. */
  scope?: Scope;
  params?: Params;
  query?: Query;
  /** Read as JSON whatever its Content-Type. No body counts as `{}`. */
  body?: Body;
  /** Bodies of these types are text, which `parse` makes into one for `body`, with its query. */
  text?: {
    contentTypes: string[];
    query: z.ZodObject;
    parse(text: string, contentType: string, query: Record<string, unknown>): Promise<unknown>;
  };
  /** The body is a file, which the handler reads. */
  takesFile?: boolean;
  result?: Result;
  status?: 200 | 201 | 202;
  /** Media types that the handler may answer with itself. */
  streams?: string | string[];
}

const noQuery = z.strictObject({});
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A handler that returns nothing answers 204. */
export function route<
  Params extends z.ZodObject,
  Query extends z.ZodObject,
  Body extends z.ZodType,
  Result extends z.ZodType = z.ZodVoid,
>(
  app: App,
  definition: Route<Params, Query, Body, Result>,
  handle: (
    request: { params: z.output<Params>; query: z.output<Query>; body: z.output<Body> },
    c: Context,
  ) => Promise<z.input<Result> | Response>,
): void {
  const [method, path] = definition.on.split(" ");
  const { params, query = noQuery, body, text, scope, status = 200 } = definition;
  if (scope) app.scopes.set(path, scope);
  app.openAPIRegistry.registerPath(describe(definition, method, path));
  app.on(method, path.replaceAll(/\{(\w+)\}/g, ":$1"), async (c) => {
    using holding = app.room.enter();
    if (definition.takesFile) holding.add(Math.min(FILE_BYTES_HELD, lengthOf(c.req.raw)));
    const type = c.req.header("Content-Type")?.split(";")[0].trim().toLowerCase() ?? "";
    const isText = text?.contentTypes.includes(type);
    const request = {
      params: params && check(params, c.req.param()),
      query: check(isText ? text!.query : query, c.req.query()),
      body: body && await readBody(c.req.raw, holding, isText ? (sent) => sent : parseJson),
    };
    holding.add(REQUEST_BYTES_HELD);
    if (isText) request.body = await text!.parse(`${request.body}`, type, Object(request.query));
    if (body) request.body = check(body, request.body);
    const result = await handle(request as Parameters<typeof handle>[0], c);
    if (result instanceof Response) return result;
    return result === undefined ? c.body(null, 204) : Response.json(result, { status });
  });
}

function check(schema: z.ZodType, value: unknown): unknown {
  const { data, error } = schema.safeParse(value);
  if (error) throw new InvalidFields(error);
  return data;
}

const lengthOf = ({ headers }: Request) => Number(headers.get("Content-Length") ?? Infinity);
const parseJson = (text: string) => text ? JSON.parse(text) : {};

async function readBody(
  request: Request,
  holding: Holding,
  parse: (text: string) => unknown,
): Promise<unknown> {
  const source = lengthOf(request) <= REQUEST_BYTES_HELD
    ? request
    : new Response(limitedBody(request, MAX_JSON_BYTES, holding.add));
  const bytes = await source.arrayBuffer();
  try {
    return parse(utf8.decode(bytes));
  } catch (error) {
    const message = error instanceof SyntaxError
      ? `The body is not JSON: ${error.message}`
      : "The body is not UTF-8.";
    throw new HTTPException(400, { message });
  }
}

function describe(
  definition: Route<z.ZodObject, z.ZodObject, z.ZodType, z.ZodType>,
  method: string,
  path: string,
): RouteConfig {
  const { summary, params, query, body, text, takesFile, result, status = 200, streams } =
    definition;
  const file = { schema: { type: "string", format: "binary" } } as const;
  const json = (schema?: z.ZodType) => schema && { "application/json": { schema } };
  const files = (types: string[]) => Object.fromEntries(types.map((type) => [type, file]));
  const sent = takesFile
    ? files(["application/octet-stream"])
    : body && { ...json(body), ...files(text?.contentTypes ?? []) };
  const content = { ...json(result), ...files([streams ?? []].flat()) };
  return {
    method: method.toLowerCase() as RouteConfig["method"],
    path,
    summary,
    security: path.startsWith("/v1/") ? [{ key: [] }] : [],
    "x-scope": path.startsWith("/v1/") ? definition.scope ?? "admin" : undefined,
    request: { params, query: query ?? text?.query, body: sent && { content: sent } },
    responses: {
      ...result || streams
        ? { [status]: { description: "Success", content } }
        : { 204: { description: "Done" } },
      default: {
        description: "A problem",
        content: { "application/problem+json": { schema: problemSchema } },
      },
    },
  };
}
