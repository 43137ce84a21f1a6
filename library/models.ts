import { existsSync } from "node:fs";
import type { InputOf, OutputOf, TaskName } from "./client.ts";
import { describeIssues } from "../core/formats/errors.ts";
import { readModelFile } from "../core/formats/model-file.ts";
import { nameSchema } from "../core/formats/names.ts";
import { STARTERS } from "../core/formats/starters.ts";
import type { Library } from "../core/models/library.ts";
import { tasks } from "../core/tasks/registry.ts";
import {
  builtInModel,
  InputError,
  loadTask,
  type Predictor,
  requireServes,
  type Task,
} from "../core/tasks/task.ts";

type Loaded = Predictor<unknown, unknown>;

/**
 * Predicts with the starters and with exported model files. It needs no database, and loads each
 * model at its first use. Disposing of it frees them.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { InputError, Models } from "@ieum/ieum";
 *
 * await using models = new Models();
 * const triples = [{ subject: "박민아", predicate: "출생지", object: "부산" }];
 * const { text } = await models.predict("graph-to-text", { triples });
 * assert.equal(text, "박민아는 부산에서 태어났다.");
 * await assert.rejects(models.predict("classify", { text: " " }), InputError);
 * ```
 */
export class Models implements AsyncDisposable {
  #loaded = new Map<string, Promise<Loaded>>();

  /** `files` gives each of your models a name, and a path or the file's bytes. */
  constructor(private readonly files: Record<string, string | URL | Uint8Array> = {}) {}

  async predict<Name extends TaskName>(
    name: Name,
    input: InputOf<Name>,
    signal?: AbortSignal,
  ): Promise<OutputOf<Name>> {
    const task = await loadTask(tasks, name);
    const { model: named, ...given } = input as { model?: string };
    const { data, error } = task.input.safeParse(given);
    if (error) throw new InputError(describeIssues(error));
    const model = named ?? task.defaultModel(data);
    const predictor = await this.#load(task, model);
    if (!predictor) throw new InputError(`model: ${model} is no starter, and has no file`);
    const [output] = await predictor.predict([data], signal, this.#library);
    return { ...output as object, model } as OutputOf<Name>;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const loaded = [...this.#loaded.values()];
    this.#loaded.clear();
    for (const each of loaded) (await each.catch(() => undefined))?.close();
  }

  #library: Library = {
    borrow: async (task, model) => {
      const predictor = await this.#load(task as Task, model);
      return predictor && { predictor: predictor as never, model, [Symbol.dispose]() {} };
    },
    corpora: () => Promise.resolve([]),
  };

  async #load(task: Task, model: string): Promise<Loaded | undefined> {
    const key = `${task.name} ${model}`;
    const known = builtInModel(task, model) ?? this.#loaded.get(key);
    if (known) return known;
    const source = this.#sourceOf(model);
    if (!source) return;
    const load = async () => {
      const bytes = source instanceof Uint8Array ? source : await Deno.readFile(source);
      const file = await readModelFile(bytes);
      requireServes(task, { name: model, task: file.task });
      return await task.load(file);
    };
    const loading = load();
    loading.catch(() => this.#loaded.delete(key));
    this.#loaded.set(key, loading);
    return await loading;
  }

  #sourceOf(model: string) {
    if (Object.hasOwn(this.files, model)) return this.files[model];
    if (!nameSchema.safeParse(model).success) return;
    const starter = new URL(`${model}.safetensors`, STARTERS);
    return existsSync(starter) ? starter : undefined;
  }
}
