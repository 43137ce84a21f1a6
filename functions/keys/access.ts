import { z } from "zod";
import { scopes } from "../../core/store/types.ts";
import type { Task } from "../../core/tasks/task.ts";
import { callerOf } from "../_shared/access.ts";
import { type App, route } from "../_shared/route.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { usableModels } from "../_shared/usable-models.ts";

export function accessRoute(app: App, runtime: Runtime, tasks: Task[]): void {
  route(app, {
    on: "GET /v1/access",
    summary: "Say what the caller's own key may use",
    scope: "inference",
    result: z.object({
      scope: z.enum(scopes),
      every_model: z.boolean().describe("False if the key is limited to some models."),
      models: z.record(z.string(), z.array(z.string()))
        .describe("By task, the models that can serve this key now."),
    }).meta({ id: "Access" }),
  }, async (_, c) => {
    const caller = callerOf(c);
    const { scope, models } = caller.key;
    const usable = await usableModels(runtime, caller, tasks);
    return { scope, every_model: models.includes("*"), models: usable };
  });
}
