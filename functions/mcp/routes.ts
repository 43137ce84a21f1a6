import { z } from "zod";
import type { Registry } from "../../core/tasks/task.ts";
import { callerOf } from "../_shared/access.ts";
import { type App, route } from "../_shared/route.ts";
import type { Runtime } from "../_shared/runtime.ts";

const PARSE_ERROR = -32_700;
const INVALID_REQUEST = -32_600;

export function mcpRoutes(app: App, runtime: Runtime, tasks: Registry): void {
  // Loaded at the first call, so that a server with no chatbot pays nothing for the SDK.
  const open = async () => (await import("./tools.ts")).openTools(runtime, tasks);
  let tools: ReturnType<typeof open> | undefined;

  // A client expects JSON-RPC's own errors for a body that is no message.
  app.use("/v1/mcp", async (c, next) => {
    await next();
    if (c.res.status !== 400 && c.res.status !== 422 || !c.error) return;
    const error = {
      code: c.res.status === 400 ? PARSE_ERROR : INVALID_REQUEST,
      message: c.error.message,
    };
    c.res = undefined;
    c.res = Response.json({ jsonrpc: "2.0", id: null, error }, { status: 400 });
  });

  route(app, {
    on: "POST /v1/mcp",
    summary: "The inference tasks as tools, over the Model Context Protocol",
    scope: "inference",
    body: z.looseObject({}).describe("One JSON-RPC message."),
    streams: ["application/json", "text/event-stream"],
  }, async ({ body }, c) => (await (tools ??= open()))(c.req.raw, body, callerOf(c)));

  // This is how clients learn that there are no sessions to listen to or end.
  app.on(["GET", "DELETE"], "/v1/mcp", (c) => c.body(null, 405, { Allow: "POST" }));
}
