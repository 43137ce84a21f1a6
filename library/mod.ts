/** Ieum in your own process: `Models` predicts from files, and `openIeum` adds the database. */
export { IeumError } from "./client.ts";
export type { InputOf, OutputOf, TaskName } from "./client.ts";
export { InputError } from "../core/tasks/task.ts";
export { type Ieum, openIeum } from "./ieum.ts";
export { Models } from "./models.ts";
