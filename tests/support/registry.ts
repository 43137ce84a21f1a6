import * as real from "../../core/tasks/registry.ts";
import type { Makers } from "../../core/tasks/maker.ts";
import type { Registry } from "../../core/tasks/task.ts";
import { copy, toy } from "./toy-task.ts";

export const tasks: Registry = { toy: () => Promise.resolve(toy), ...real.tasks };
export const makers: Makers = {
  copy: () => Promise.resolve(copy),
  invent: () => Promise.resolve({ ...copy, synthetic: true }),
  ...real.makers,
};
