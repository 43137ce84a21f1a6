/** A tool for each task. Nothing is kept between requests, so any host can answer any of them. */
import { type CallToolResult, createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import type { Registry } from "../../core/tasks/task.ts";
import type { Caller } from "../_shared/access.ts";
import { type Asked, predictOne, schemasOf } from "../_shared/predict.ts";
import { problemOf } from "../_shared/problem.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { usableModels } from "../_shared/usable-models.ts";
import { toolInput } from "./schema.ts";

type Message = { method?: unknown; params?: { name?: unknown } };

/** Enough for a chatbot to choose from, without filling its prompt. */
const MAX_NAMED = 50;

function offerOf(models: string[], { key }: Caller): string {
  if (!models.length) return "This key has no model for it, so a call will fail.";
  const choice = key.models.includes("*") ? "`model` may be left out, or be" : "Set `model` to";
  return `${choice} one of: ${models.slice(0, MAX_NAMED).join(", ")}.`;
}

export async function openTools(runtime: Runtime, registry: Registry) {
  const tools = await Promise.all(
    Object.values(registry).map(async (load) => {
      const task = await load();
      const { input, result } = schemasOf(task);
      const config = {
        description: `For example: ${JSON.stringify(task.sample)}`,
        inputSchema: toolInput(input),
        outputSchema: result,
        annotations: { readOnlyHint: true, openWorldHint: false },
      };
      return { task, config };
    }),
  );

  async function serverFor({ method, params }: Message, caller: Caller, signal: AbortSignal) {
    const capabilities = { tools: { listChanged: false } };
    const server = new McpServer({ name: "ieum", version: "1" }, { capabilities });
    // Registering a tool converts its schemas, which a call needs for one tool alone.
    const isListing = method === "tools/list";
    const needed = tools.filter(({ task }) => isListing || task.name === params?.name);
    const usable = isListing && await usableModels(runtime, caller, needed.map(({ task }) => task));
    for (const { task, config } of needed) {
      const description = usable
        ? `${task.summary}. ${offerOf(usable[task.name], caller)} ${config.description}`
        : undefined;
      server.registerTool(
        task.name,
        { ...config, description },
        async (asked): Promise<CallToolResult> => {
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
        },
      );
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
