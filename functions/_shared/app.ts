import { OpenAPIHono } from "@hono/zod-openapi";
import { Hono } from "hono";
import { z } from "zod";
import { NotFound } from "../../core/store/errors.ts";
import { requireKey } from "./keys.ts";
import { problemOf, problemResponse } from "./problem.ts";
import { type App, route } from "./route.ts";
import { openRuntime, type Runtime } from "./runtime.ts";
import { readSettings } from "./settings.ts";

const healthSchema = z.object({
  status: z.literal("ok"),
  database: z.enum(["embedded", "server"]),
  backend: z.object({ name: z.string(), reason: z.string() }),
});

/** An app with the key check, problem documents, `/health` and `/openapi.json`. */
export function createApp({ key, database }: Runtime): App {
  const app = new OpenAPIHono();
  app.onError((error, c) => problemResponse(problemOf(error, c.req.raw.signal)));
  app.notFound((c) => {
    throw new NotFound(`There is no route ${c.req.method} ${c.req.path}; see /openapi.json.`);
  });
  app.use("/v1/*", requireKey(key));
  app.openAPIRegistry.registerComponent("securitySchemes", "key", {
    type: "http",
    scheme: "bearer",
  });

  let document: object | undefined;
  app.get("/openapi.json", (c) => {
    const info = { title: "Ieum", version: "1" };
    return c.json(document ??= app.getOpenAPI31Document({ openapi: "3.1.0", info }));
  });
  route(app, { on: "GET /health", summary: "Readiness", result: healthSchema }, async () => ({
    status: "ok" as const,
    database: database.embedded ? "embedded" as const : "server" as const,
    backend: await (await import("../../core/compute/backend.ts")).backendStatus(),
  }));
  return app;
}

/** One function deployed alone. It connects at its first request, and seeds nothing. */
export function standalone(mount: (app: App, runtime: Runtime) => void | Promise<void>): Hono {
  let runtime: Runtime | undefined;
  let opening: Promise<App> | undefined;
  const open = async () => {
    runtime ??= await openRuntime(readSettings(), null);
    const app = createApp(runtime);
    await mount(app, runtime);
    return app;
  };
  return new Hono().all("*", async ({ req: { raw } }) => {
    try {
      return await (await (opening ??= open())).fetch(raw);
    } catch (error) {
      opening = undefined;
      return problemResponse(problemOf(error, raw.signal));
    }
  });
}
