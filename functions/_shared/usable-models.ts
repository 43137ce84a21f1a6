import { listModels } from "../../core/store/models.ts";
import type { Task } from "../../core/tasks/task.ts";
import type { Caller } from "./access.ts";
import { MAX_PAGE_ITEMS } from "./limits.ts";
import type { Runtime } from "./runtime.ts";

/** For each task, the built-in and live models that serve it and that the caller's key allows. */
export async function usableModels(
  { database }: Runtime,
  caller: Caller,
  tasks: Task[],
): Promise<Record<string, string[]>> {
  const stored = await listModels(database.sql, { limit: MAX_PAGE_ITEMS });
  return Object.fromEntries(tasks.map(({ name, modelTasks = [], builtIn = {} }) => {
    const serving = stored.filter(({ task, live }) => live && [name, ...modelTasks].includes(task));
    const names = [...serving.map((model) => model.name), ...Object.keys(builtIn)];
    return [name, names.filter(caller.mayUse)];
  }));
}
