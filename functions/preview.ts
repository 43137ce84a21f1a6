/**
 * What Deno Deploy runs for a branch or a preview, which may have been given production's database.
 * It only serves inference, so it cannot migrate that database or run its jobs.
 */
import { tasks } from "../core/tasks/registry.ts";
import { standalone } from "./_shared/app.ts";
import { inferenceRoutes } from "./_shared/inference.ts";
import { mcpRoutes } from "./mcp/routes.ts";

// It starts even with no database, because every build is first started as a preview.
export default standalone(async (app, runtime) => {
  for (const load of Object.values(tasks)) inferenceRoutes(app, runtime, await load());
  mcpRoutes(app, runtime, tasks);
}, { stops: false });
