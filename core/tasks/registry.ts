/** Every task, by name. Each is loaded only when it is first used. */
import type { Registry } from "./task.ts";

export const tasks: Registry = {
  "graph-to-text": async () => (await import("./graph-to-text/index.ts")).graphToText,
};
