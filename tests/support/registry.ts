import { tasks as real } from "../../core/tasks/registry.ts";
import type { Registry } from "../../core/tasks/task.ts";
import { toy } from "./toy-task.ts";

export const tasks: Registry = { toy: () => Promise.resolve(toy), ...real };
