import { trace } from "@opentelemetry/api";
import { Hono, type MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import { getPath } from "hono/utils/url";
import { NotFound } from "../../core/store/errors.ts";
import { log } from "../../core/telemetry.ts";
import { allowPages, callerOf, requireKey } from "./access.ts";
import { healthRoute } from "./health.ts";
import { problemOf, problemResponse, RetryLater } from "./problem.ts";
import { App } from "./route.ts";
import { openHosted, type Runtime } from "./runtime.ts";
import { readSettings, SettingsError } from "./settings.ts";

/** Reports a request by its route's pattern, because a path or a query may hold users' text. */
const report: MiddlewareHandler = async (c, next) => {
  const startedAt = performance.now();
  await next();
  const [method, route, status] = [c.req.method, routePath(c, -1), c.res.status];
  trace.getActiveSpan()?.updateName(`${method} ${route}`).setAttribute("http.route", route);
  const ms = Math.round(10 * (performance.now() - startedAt)) / 10;
  log("info", "request", { method, route, status, ms, key: c.get("caller")?.key.name });
};

/** An app with the key check, problem documents, `/health` and `/openapi.json`. */
export function createApp({ keyring, database }: Runtime, app = new App()): App {
  app.onError(async (error, c) => {
    if (error instanceof RetryLater && callerOf(c)) {
      await keyring.laneOf(callerOf(c).key).beforeRefusal();
    }
    return problemResponse(problemOf(error, c.req.raw.signal), error);
  });
  app.notFound((c) => {
    throw new NotFound(`There is no route ${c.req.method} ${c.req.path}; see /openapi.json.`);
  });
  app.use(report);
  app.use("/v1/*", allowPages(app.scopes), requireKey(keyring, app.scopes));
  app.openAPIRegistry.registerComponent("securitySchemes", "key", {
    type: "http",
    scheme: "bearer",
  });

  let document: object | undefined;
  app.get("/openapi.json", (c) => {
    const info = { title: "Ieum", version: "1" };
    return c.json(document ??= app.getOpenAPI31Document({ openapi: "3.1.0", info }));
  });
  healthRoute(app, database);
  return app;
}

/** Supabase leaves the function's name at the start of the path. */
const FUNCTION_NAME = /^\/(?!v1\/)[^/]+(?=\/(v1\/|health$|openapi\.json$))/;

/**
 * One function deployed alone, on a database that has been set up. It `stops` at once if it is set
 * up wrongly, as with no key. While the database is merely out of reach, each request tries again.
 */
export function standalone(
  mount: (app: App, runtime: Runtime) => void | Promise<void>,
  { stops = true } = {},
): Hono {
  const settings = readSettings();
  let runtime: Runtime | undefined;
  let opening: Promise<App> | undefined;
  const open = async () => {
    runtime ??= await openHosted(settings);
    const app = new App({ getPath: (request) => getPath(request).replace(FUNCTION_NAME, "") });
    await mount(createApp(runtime, app), runtime);
    return app;
  };
  const opened = () =>
    opening ??= open().catch((error) => {
      opening = undefined;
      // Left unhandled, which stops the process or the isolate.
      if (stops && error instanceof SettingsError) void Promise.reject(error);
      throw error;
    });
  opened().catch(() => {});
  return new Hono().all("*", async ({ req: { raw } }) => {
    try {
      return await (await opened()).fetch(raw);
    } catch (error) {
      return problemResponse(problemOf(error, raw.signal));
    }
  });
}
