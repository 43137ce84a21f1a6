/** A tool for each task. Nothing is kept between requests, so any host can answer any of them. */
import { type CallToolResult, createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import type { Registry } from "../../core/tasks/task.ts";
import type { Caller } from "../_shared/access.ts";
import { type Asked, predictOne, schemasOf } from "../_shared/predict.ts";
import { problemOf } from "../_shared/problem.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { toolInput } from "./schema.ts";

type Message = { method?: unknown; params?: { name?: unknown } };

export async function openTools(runtime: Runtime, registry: Registry) {
  const tools = await Promise.all(
    Object.values(registry).map(async (load) => {
      const task = await load();
      const { input, result } = schemasOf(task);
      const config = {
        description: `${task.summary}. For example: ${JSON.stringify(task.sample)}`,
        inputSchema: toolInput(input),
        outputSchema: result,
        annotations: { readOnlyHint: true, openWorldHint: false },
      };
      return { task, config };
    }),
  );

  function serverFor({ method, params }: Message, caller: Caller, signal: AbortSignal): McpServer {
    const capabilities = { tools: { listChanged: false } };
    const server = new McpServer({ name: "ieum", version: "1" }, { capabilities });
    // Registering a tool converts its schemas, which a call needs for one tool alone.
    const needed = tools.filter(({ task }) =>
      method === "tools/list" || task.name === params?.name
    );
    for (const { task, config } of needed) {
      server.registerTool(task.name, config, async (asked): Promise<CallToolResult> => {
        try {
          const { result: structuredContent } = await predictOne(
            runtime,
            caller,
            task,
            asked as Asked,
            signal,
          );
          const text = JSON.stringify(structuredContent);
          return { content: [{ type: "text", text }], structuredContent };
        } catch (error) {
          const text = problemOf(error, signal).detail;
          return { content: [{ type: "text", text }], isError: true };
        }
      });
    }
    return server;
  }

  return async (request: Request, message: Message, caller: Caller): Promise<Response> => {
    const factory = () => serverFor(message, caller, request.signal);
    const response = await createMcpHandler(factory, { maxSubscriptions: 0 })
      .fetch(request, { parsedBody: message });
    // Older clients get a stream. It is read here, so that the request counts until its work ends.
    return new Response(response.body && await response.bytes(), response);
  };
}
