/** Every task, by name. Each is loaded only when it is first used. */
import type { Makers } from "./maker.ts";
import type { Registry } from "./task.ts";

export const tasks: Registry = {
  "graph-to-text": async () => (await import("./graph-to-text/index.ts")).graphToText,
  embed: async () => (await import("./embed/index.ts")).embed,
  complete: async () => (await import("./complete/index.ts")).complete,
};

/** Every way of deriving a corpus, by the `method` that asks for it. */
export const makers: Makers = {};
