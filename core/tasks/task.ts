/** What a task supplies. Routes, OpenAPI, the client and the CLI are derived from it. */
import type { z } from "zod";
import { describeIssues } from "../formats/errors.ts";
import type { CorpusKind } from "../formats/examples.ts";
import type { ModelData } from "../formats/model.ts";
import type { Mark } from "../metrics/marks.ts";
import { InputError } from "../models/errors.ts";
import type { Loader, Predictor } from "../models/library.ts";
import type { Metrics, Phase } from "../models/phase.ts";

export { InputError, type Predictor };

/** Scoring in two parts, so that it can be cut into slices. */
export interface Evaluation<Example, Input, Output> {
  /**
   * Counts that add up, key by key, over any partition of the examples into groups.
   * It adds to `marks`, for the gate: as many and in the same order, whatever the predictor.
   */
  tally(predictor: Predictor<Input, Output>, examples: Example[], marks?: Mark[]): Promise<Metrics>;
  score(tally: Metrics): Metrics;
  /** Examples with one key are scored together: they are references for the same input. */
  groupKey?(example: Example): string;
  /** How many inputs one step scores, in a few hundred milliseconds at most. 2 by default. */
  inputsPerStep?: number;
  /** The metric that stands for a model; higher is better. */
  headline: string;
  /** The headline runs from 0 to this, 1 by default; null if it has no such range. */
  scale?: number | null;
  /** The fall in the mean mark that costs the headline about a point. 0.01 by default. */
  tolerance?: number;
}

export interface Training<Example, Input, Output, Options> {
  corpusKinds: CorpusKind[];
  /** Other tasks whose models a job may start from. */
  baseTasks?: string[];
  /** The base of a job that names none, if there is such a model. `given` names the options set. */
  defaultBase?(options: Options, given: string[]): string | undefined;
  /** The models that its phases may borrow from the context's library. Not all need exist. */
  borrows?(options: Options): string[];
  /** Every option has a default; `max_steps` caps each phase that learns by steps. */
  options: z.ZodType<Options>;
  phases: Phase<Example, Options>[];
  /** The options that a job takes over from its base, unless it gives its own. */
  settingsOf?(base: ModelData): Partial<Options>;
  evaluation: Evaluation<Example, Input, Output>;
}

/** Declared as a method, so that any task can stand where a `Task<unknown, unknown>` is expected. */
export type Renderer<Input, Output> = {
  render(output: Output, input: Input): string | Promise<string>;
}["render"];

/** Entries that users store once, at `/v1/{name}`, and that then apply to every input. */
export interface StoredSettings<Input, Entry = unknown> {
  name: string;
  schema: z.ZodObject & z.ZodType<Entry>;
  /** An entry replaces the one with the same key. */
  key(entry: Entry): string;
  apply(input: Input, entries: Entry[]): Input;
}

/** Bodies of other media types than JSON. What `parse` returns is then checked as an input. */
export interface RawInput<Input> {
  contentTypes: string[];
  /** The fields of the input that such a request gives in its query. */
  query: z.ZodObject;
  parse(text: string, contentType: string, query: Partial<Input>): Promise<Input>;
}

/** Its name is also its route: `POST /v1/{name}`. */
export interface Task<Input = unknown, Output = unknown> extends Loader<Input, Output> {
  summary: string;
  /** The request without `model` and `stream`, and the result without `model`. */
  input: z.ZodObject & z.ZodType<Input>;
  output: z.ZodObject & z.ZodType<Output>;
  /** A request for the docs and the console. */
  sample: Input;
  /** The request that the first start prints, if it is not the sample. */
  firstRequest?: Input;
  /** The model that serves an input that names none. */
  defaultModel(input: Input): string;
  /** Serves in place of a default model that does not exist. */
  fallbackModel?: string;
  /** Its predictor needs a `Library`. */
  usesLibrary?: boolean;
  /** That library `isLean`. A function sets this if the encoder would not fit beside its task. */
  isLean?: boolean;
  /** Other forms of a single result, by the media type that `Accept` asks for. */
  renderers?: Record<string, Renderer<Input, Output>>;
  settings?: StoredSettings<Input>;
  rawInput?: RawInput<Input>;
  /** Models that need no weights, by their reserved names. */
  builtIn?: Record<string, Predictor<Input, Output>>;
  /** Loaded on demand, so that an inference function carries no training code. */
  training?(): Promise<Training<unknown, Input, Output, unknown>>;
}

export type Registry = Record<string, () => Promise<Task>>;

/** Loads an entry of a registry by the name that a request gave in `field`. */
export function loadNamed<Entry>(
  registry: Record<string, () => Promise<Entry>>,
  field: string,
  name: string,
): Promise<Entry> {
  if (Object.hasOwn(registry, name)) return registry[name]();
  const known = Object.keys(registry).join(", ");
  throw new InputError(`${field}: expected one of ${known}; received ${name}`);
}

export const loadTask = (tasks: Registry, name: string) => loadNamed(tasks, "task", name);

export function builtInModel(task: Task, name: string): Predictor<unknown, unknown> | undefined {
  return task.builtIn && Object.hasOwn(task.builtIn, name) ? task.builtIn[name] : undefined;
}

export function requireServes(task: Task, model: { name: string; task: string }): void {
  if (model.task === task.name || task.modelTasks?.includes(model.task)) return;
  throw new InputError(`model: ${model.name} is for ${model.task}, not ${task.name}`);
}

export function requireFreeName(task: Task, name: string): void {
  if (builtInModel(task, name)) throw new InputError(`model: ${name} is built in; choose another`);
}

export function trainingOf(task: Task): Promise<Training<unknown, unknown, unknown, unknown>> {
  if (task.training) return task.training();
  throw new InputError(`task: ${task.name} cannot be trained or evaluated`);
}

/** A job's options, with the base's settings in place of the defaults for those not `given`. */
export function withBaseSettings(
  training: Training<unknown, unknown, unknown, unknown>,
  options: unknown,
  given: string[],
  base: ModelData,
): unknown {
  const inherited = Object.entries(training.settingsOf?.(base) ?? {})
    .filter(([name, value]) => value !== undefined && !given.includes(name));
  const { data, error } = training.options.safeParse({
    ...options as object,
    ...Object.fromEntries(inherited),
  });
  if (error) throw new InputError(describeIssues(error, ["base", "options"]));
  return data;
}
