/** A typed client of the HTTP API, for browsers, Node and Deno. It imports no server code. */
import { EventSourceParserStream } from "eventsource-parser/stream";
import type { Event, Job, Model, Problem, Routes } from "./api.ts";

/** `Job`, `Model` and the other resources. */
export type * from "./api.ts";
/** The same, for code whose own names clash with them. The npm packages' types lack it. */
export type * as api from "./api.ts";
export type { Event as EventResource, Job as JobResource, Model as ModelResource };

type Part<On extends keyof Routes, Name extends string> = Routes[On] extends
  Record<Name, infer Type> ? Type
  : never;
/**
 * A route's JSON body, by its method and path.
 *
 * @example
 * ```ts
 * import { type BodyOf } from "@ieum/ieum/client";
 *
 * const request: BodyOf<"POST /v1/jobs"> = { task: "classify", model: "router", corpora: ["mail"] };
 * ```
 */
export type BodyOf<On extends keyof Routes> = Part<On, "body">;
/**
 * A route's query.
 *
 * @example
 * ```ts
 * import { type QueryOf } from "@ieum/ieum/client";
 *
 * const query: QueryOf<"GET /v1/corpora/{name}/examples"> = { q: "refund", limit: 10 };
 * ```
 */
export type QueryOf<On extends keyof Routes> = Part<On, "query">;
/**
 * A route's JSON result.
 *
 * @example
 * ```ts
 * import { type ResultOf } from "@ieum/ieum/client";
 *
 * const isIdle = ({ pending }: ResultOf<"POST /v1/tick">) => !pending;
 * ```
 */
export type ResultOf<On extends keyof Routes> = Part<On, "result">;

type TaskOf<On> = On extends `POST /v1/${infer Name}/batch` ? Name : never;
/**
 * The tasks of this release.
 *
 * @example
 * ```ts
 * import { type TaskName } from "@ieum/ieum/client";
 *
 * const task: TaskName = "graph-to-text";
 * ```
 */
export type TaskName = TaskOf<keyof Routes>;
type Result = Record<string, unknown> & { model: string };
type RouteOf<Name extends string> = `POST /v1/${Name}` & keyof Routes;
/**
 * A task's input. One that this release lacks takes any object.
 *
 * @example
 * ```ts
 * import { type InputOf } from "@ieum/ieum/client";
 *
 * const input: InputOf<"classify"> = { text: "Where is my parcel?" };
 * ```
 */
export type InputOf<Name extends string> = Name extends TaskName
  ? Omit<BodyOf<RouteOf<Name>>, "stream">
  : object;
/**
 * A task's result.
 *
 * @example
 * ```ts
 * import { type OutputOf } from "@ieum/ieum/client";
 *
 * const best = ({ labels }: OutputOf<"classify">) => labels[0].label;
 * ```
 */
export type OutputOf<Name extends string> = Name extends TaskName ? ResultOf<RouteOf<Name>>
  : Result;
/** Accepted only when the caller names the output's type, so that a typo cannot land here. */
type Unchecked<Output> = [Output] extends [never] ? never : object;
type Named<Output> = NoInfer<Output> & { model: string };

/** One page of a list. {@linkcode everyItem} walks them all. */
export interface Page<Item> {
  data: Item[];
  has_more: boolean;
}

/** `after` is the last name or id seen. */
export type PageQuery = { after?: string | number; limit?: number };
type Query = Record<string, string | number | boolean | object | undefined>;
type Setting = Record<string, unknown> & { key: string };
type UploadQuery = Query & { kind?: string; filename?: string };

/** The third argument of {@linkcode Client}. */
export interface ClientOptions {
  /** In place of the global one, such as an app in this process. */
  fetch?: (url: URL, request: RequestInit) => Response | Promise<Response>;
  signal?: AbortSignal;
}

interface Call {
  query?: Query;
  json?: unknown;
  file?: BodyInit;
  contentType?: string;
  accept?: string;
}

/**
 * The server refused the call; the message is the problem's `detail`.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { Client, IeumError } from "@ieum/ieum/client";
 *
 * const url = Deno.env.get("IEUM_URL") ?? "http://127.0.0.1:8000";
 * const ieum = new Client(url, Deno.env.get("IEUM_ADMIN_KEY")!);
 * const error = await ieum.predict("classify", { text: " " }).catch((error) => error);
 * assert.ok(error instanceof IeumError);
 * const [{ pointer, code }] = error.problem.errors!;
 * assert.deepEqual([pointer, code], ["/text", "blank"]);
 * ```
 */
export class IeumError extends Error {
  override name = "IeumError";

  /** `retryAfter` is in seconds, for status 429 and 503. */
  constructor(readonly problem: Problem, readonly retryAfter?: number) {
    super(problem.detail);
  }
}

const POLL_MS = 250;

/**
 * Whether a job is queued, running or paused.
 *
 * @example
 * ```ts
 * import { Client, isUnfinished } from "@ieum/ieum/client";
 *
 * const url = Deno.env.get("IEUM_URL") ?? "http://127.0.0.1:8000";
 * const ieum = new Client(url, Deno.env.get("IEUM_ADMIN_KEY")!);
 * const { data: jobs } = await ieum.jobs();
 * for (const job of jobs.filter(isUnfinished)) console.log(job.model, job.progress);
 * ```
 */
export const isUnfinished = ({ status }: Job): boolean =>
  ["queued", "running", "paused"].includes(status);

/**
 * Every item of a list, page by page. `key` is the field that the list pages by.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { Client, everyItem } from "@ieum/ieum/client";
 *
 * const url = Deno.env.get("IEUM_URL") ?? "http://127.0.0.1:8000";
 * const ieum = new Client(url, Deno.env.get("IEUM_ADMIN_KEY")!);
 * const models = await Array.fromAsync(everyItem((page) => ieum.models(page), "name"));
 * assert.ok(models.some(({ name }) => name === "starter-en"));
 * ```
 */
export async function* everyItem<Item>(
  fetchPage: (query: PageQuery) => Promise<Page<Item>>,
  key: keyof Item,
): AsyncGenerator<Item> {
  for (let after, more = true; more;) {
    const page: Page<Item> = await fetchPage({ after, limit: 1_000 });
    yield* page.data;
    after = page.data.at(-1)?.[key] as PageQuery["after"];
    more = page.has_more;
  }
}

/** A path under `/v1` whose inserted parts stay one segment each. */
function at(fixed: TemplateStringsArray, ...parts: (string | number)[]): string {
  const segments = parts.map((part) => {
    if (/^\.{0,2}$/.test(`${part}`)) throw new RangeError(`"${part}" is not a name.`);
    return encodeURIComponent(part);
  });
  return `v1/${String.raw(fixed, ...segments)}`;
}

/**
 * Calls one server with one key. A task's name gives the types of its input and result.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { Client } from "@ieum/ieum/client";
 *
 * const url = Deno.env.get("IEUM_URL") ?? "http://127.0.0.1:8000";
 * const ieum = new Client(url, Deno.env.get("IEUM_ADMIN_KEY")!);
 * const record = { order_id: 4418, status: "out_for_delivery" };
 * const { text } = await ieum.predict("graph-to-text", { record });
 * assert.equal(text, "Order 4418 is out for delivery.");
 * ```
 */
export class Client {
  constructor(
    private readonly url: string,
    private readonly key: string,
    private readonly options: ClientOptions = {},
  ) {}

  /** A client whose calls stop when `signal` aborts. */
  until(signal: AbortSignal): Client {
    return new Client(this.url, this.key, { ...this.options, signal });
  }

  health(): Promise<ResultOf<"GET /health">> {
    return this.#json("GET", "health");
  }

  /** The key's scope, and the models that it may use for each task. */
  access(): Promise<ResultOf<"GET /v1/access">> {
    return this.#json("GET", at`access`);
  }

  tasks(): Promise<ResultOf<"GET /v1/tasks">> {
    return this.#json("GET", at`tasks`);
  }

  methods(): Promise<ResultOf<"GET /v1/methods">> {
    return this.#json("GET", at`methods`);
  }

  predict<Name extends string>(task: Name, input: InputOf<Name>): Promise<OutputOf<Name>>;
  predict<Output = never>(task: string, input: Unchecked<Output>): Promise<Named<Output>>;
  predict(task: string, input: object): Promise<Result> {
    return this.#json("POST", at`${task}`, { json: input });
  }

  predictAll<Name extends string>(
    task: Name,
    inputs: InputOf<Name>[],
    model?: string,
  ): Promise<OutputOf<Name>[]>;
  predictAll<Output = never>(
    task: string,
    inputs: Unchecked<Output>[],
    model?: string,
  ): Promise<Named<Output>[]>;
  async predictAll(task: string, inputs: object[], model?: string): Promise<Result[]> {
    const json = { inputs, model };
    return (await this.#json<{ results: Result[] }>("POST", at`${task}/batch`, { json })).results;
  }

  /** Yields pieces of text, and returns the whole result. */
  stream<Name extends string>(
    task: Name,
    input: InputOf<Name>,
  ): AsyncGenerator<string, OutputOf<Name>>;
  stream<Output = never>(
    task: string,
    input: Unchecked<Output>,
  ): AsyncGenerator<string, Named<Output>>;
  async *stream(task: string, input: object): AsyncGenerator<string, Result> {
    const call = { json: { ...input, stream: true } };
    for await (const { event, data } of this.#events("POST", at`${task}`, call)) {
      if (event === "result") return data;
      yield data.text;
    }
    throw new Error("The stream ended before its result.");
  }

  /** For a task that reads documents of its own, such as Turtle. */
  predictFrom<Output = Result>(
    task: string,
    file: BodyInit,
    contentType: string,
    query?: Query,
  ): Promise<Named<Output>> {
    return this.#json("POST", at`${task}`, { file, contentType, query });
  }

  /** For a task that can give its result as another media type, such as Turtle. */
  predictAs<Name extends string>(
    task: Name,
    input: InputOf<Name>,
    accept: string,
  ): Promise<Response> {
    return this.#send("POST", at`${task}`, { json: input, accept });
  }

  /** The rules that a corpus suggests, or those that an extractor obeys. */
  rules(query: { corpus: string } | { model: string }): Promise<{ rules: string }> {
    return this.#json("GET", at`extract-relations/rules`, { query });
  }

  /** The sentences of a corpus that a relation classifier's selector left out. */
  rejected(
    model: string,
    corpus: string,
    query?: PageQuery,
  ): Promise<ResultOf<"GET /v1/classify-relation/rejected">> {
    return this.#json("GET", at`classify-relation/rejected`, {
      query: { model, corpus, ...query },
    });
  }

  /** A task's stored entries, such as `phrasings`. */
  settings(collection: string, query?: PageQuery): Promise<Page<Setting>> {
    return this.#json("GET", at`${collection}`, { query });
  }

  putSetting(collection: string, entry: object): Promise<Setting> {
    return this.#json("PUT", at`${collection}`, { json: entry });
  }

  upload(
    corpus: string,
    file: BodyInit,
    query?: UploadQuery,
  ): Promise<ResultOf<"POST /v1/corpora/{name}/examples">> {
    return this.#json("POST", at`corpora/${corpus}/examples`, { query, file });
  }

  /** What `upload` would read from the file. Nothing is stored. */
  preview(
    corpus: string,
    file: BodyInit,
    query?: UploadQuery,
  ): Promise<ResultOf<"POST /v1/corpora/{name}/preview">> {
    return this.#json("POST", at`corpora/${corpus}/preview`, { query, file });
  }

  corpora(query?: PageQuery): Promise<ResultOf<"GET /v1/corpora">> {
    return this.#json("GET", at`corpora`, { query });
  }

  corpus(name: string): Promise<ResultOf<"GET /v1/corpora/{name}">> {
    return this.#json("GET", at`corpora/${name}`);
  }

  examples(
    corpus: string,
    query?: PageQuery & { q?: string; label?: string },
  ): Promise<ResultOf<"GET /v1/corpora/{name}/examples">> {
    return this.#json("GET", at`corpora/${corpus}/examples`, { query });
  }

  labels(corpus: string): Promise<ResultOf<"GET /v1/corpora/{name}/labels">> {
    return this.#json("GET", at`corpora/${corpus}/labels`);
  }

  /** To undo one, give its `from` and `to` to `deleteExamples`. */
  uploads(corpus: string, query?: PageQuery): Promise<ResultOf<"GET /v1/corpora/{name}/uploads">> {
    return this.#json("GET", at`corpora/${corpus}/uploads`, { query });
  }

  /** The corrected example gets a new id. */
  editExample(
    corpus: string,
    id: number,
    example: Record<string, unknown>,
  ): Promise<ResultOf<"PUT /v1/corpora/{name}/examples/{id}">> {
    return this.#json("PUT", at`corpora/${corpus}/examples/${id}`, { json: { example } });
  }

  async deleteExample(corpus: string, id: number): Promise<void> {
    await this.#send("DELETE", at`corpora/${corpus}/examples/${id}`);
  }

  deleteExamples(corpus: string, from: number, to = from): Promise<{ deleted: number }> {
    return this.#json("DELETE", at`corpora/${corpus}/examples`, { query: { from, to } });
  }

  exportCorpus(corpus: string, format?: "jsonl" | "csv"): Promise<Response> {
    return this.#send("GET", at`corpora/${corpus}/export`, { query: { format } });
  }

  train(request: BodyOf<"POST /v1/jobs">): Promise<Job> {
    return this.#json("POST", at`jobs`, { json: request });
  }

  evaluate(model: string, request: BodyOf<"POST /v1/models/{name}/evaluate">): Promise<Job> {
    return this.#json("POST", at`models/${model}/evaluate`, { json: request });
  }

  derive(corpus: string, request: BodyOf<"POST /v1/corpora/{name}/derive">): Promise<Job> {
    return this.#json("POST", at`corpora/${corpus}/derive`, { json: request });
  }

  importModel(name: string, request: BodyOf<"POST /v1/models/{name}/import">): Promise<Job> {
    return this.#json("POST", at`models/${name}/import`, { json: request });
  }

  jobs(query?: PageQuery): Promise<Page<Job>> {
    return this.#json("GET", at`jobs`, { query });
  }

  job(id: string): Promise<Job> {
    return this.#json("GET", at`jobs/${id}`);
  }

  control(id: string, action: "pause" | "resume" | "cancel"): Promise<Job> {
    return this.#json("POST", at`jobs/${id}/${action}`);
  }

  /** Resolves when the job has ended, however it ends. */
  async finished(id: string, onPoll?: (job: Job) => void): Promise<Job> {
    for (;;) {
      const job = await this.job(id);
      onPoll?.(job);
      if (!isUnfinished(job)) return job;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  events(id: string, query?: PageQuery): Promise<Page<Event>> {
    return this.#json("GET", at`jobs/${id}/events`, { query });
  }

  /** Every event from `after` on, until the job ends. */
  async *follow(id: string, after?: number): AsyncGenerator<Event> {
    for await (const { data } of this.#events("GET", at`jobs/${id}/events`, { query: { after } })) {
      yield data;
    }
  }

  tick(request: BodyOf<"POST /v1/tick"> = {}): Promise<ResultOf<"POST /v1/tick">> {
    return this.#json("POST", at`tick`, { json: request });
  }

  /** With a request it creates or replaces the schedule; without one it reads it. */
  schedule(
    name: string,
    request?: BodyOf<"PUT /v1/schedules/{name}">,
  ): Promise<ResultOf<"GET /v1/schedules/{name}">> {
    return this.#json(request ? "PUT" : "GET", at`schedules/${name}`, { json: request });
  }

  runSchedule(name: string): Promise<ResultOf<"POST /v1/schedules/{name}/run">> {
    return this.#json("POST", at`schedules/${name}/run`);
  }

  schedules(query?: PageQuery): Promise<ResultOf<"GET /v1/schedules">> {
    return this.#json("GET", at`schedules`, { query });
  }

  models(query?: PageQuery): Promise<ResultOf<"GET /v1/models">> {
    return this.#json("GET", at`models`, { query });
  }

  model(name: string): Promise<Model> {
    return this.#json("GET", at`models/${name}`);
  }

  setLive(name: string, version: number): Promise<Model> {
    return this.#json("PUT", at`models/${name}/live`, { json: { version } });
  }

  exportModel(model: string, query?: { probes?: string }): Promise<Response> {
    return this.#send("GET", at`models/${model}/export`, { query });
  }

  uploadModel(
    name: string,
    file: BodyInit,
    query?: { live?: boolean; format?: string },
  ): Promise<Model> {
    return this.#json("POST", at`models/${name}/versions`, { query, file });
  }

  /** The result's `key` is the secret, which cannot be read again. */
  createKey(request: BodyOf<"POST /v1/keys">): Promise<ResultOf<"POST /v1/keys">> {
    return this.#json("POST", at`keys`, { json: request });
  }

  keys(query?: PageQuery): Promise<ResultOf<"GET /v1/keys">> {
    return this.#json("GET", at`keys`, { query });
  }

  /** With rules it changes those given and keeps the secret; without any it reads them. */
  keyRules(
    name: string,
    rules?: BodyOf<"PUT /v1/keys/{name}">,
  ): Promise<ResultOf<"GET /v1/keys/{name}">> {
    return this.#json(rules ? "PUT" : "GET", at`keys/${name}`, { json: rules });
  }

  /** From `corpora`, `models`, `jobs`, `schedules`, `keys` or a task's stored entries. */
  async delete(collection: string, name: string): Promise<void> {
    await this.#send("DELETE", at`${collection}/${name}`);
  }

  async deleteVersion(name: string, version: number): Promise<void> {
    await this.#send("DELETE", at`models/${name}/versions/${version}`);
  }

  backup(): Promise<Response> {
    return this.#send("GET", at`backup`);
  }

  async restore(file: BodyInit): Promise<void> {
    await this.#send("POST", at`restore`, { file });
  }

  async #send(method: string, path: string, call: Call = {}): Promise<Response> {
    const { query = {}, json, file, contentType, accept } = call;
    const url = new URL(`${this.url.replace(/\/$/, "")}/${path}`);
    for (const [name, value] of Object.entries(query)) {
      if (value === undefined) continue;
      url.searchParams.set(name, typeof value === "object" ? JSON.stringify(value) : `${value}`);
    }
    const headers = {
      Authorization: `Bearer ${this.key}`,
      Accept: accept ?? "*/*",
      "Content-Type": contentType ?? (file ? "application/octet-stream" : "application/json"),
    };
    const body = file ?? JSON.stringify(json);
    const { signal, fetch: send = fetch } = this.options;
    const request = { method, headers, body, signal, duplex: "half" as const };
    const response = await send(url, request);
    if (response.ok) return response;
    // A proxy's error is no problem document.
    const { status, statusText: title } = response;
    const detail = `${url.origin}: ${status} ${title}`;
    const sent = await response.json().catch(() => ({})) as Partial<Problem>;
    const retryAfter = Number(response.headers.get("Retry-After")) || undefined;
    const code = status > 500 ? "unavailable" : status === 413 ? "too_large" : "internal";
    throw new IeumError({ type: "about:blank", title, status, detail, code, ...sent }, retryAfter);
  }

  async #json<Body>(method: string, path: string, call?: Call): Promise<Body> {
    return await (await this.#send(method, path, call)).json() as Body;
  }

  async *#events(method: string, path: string, call: Call) {
    const { body } = await this.#send(method, path, { ...call, accept: "text/event-stream" });
    // With a reader, because not every browser can iterate a stream.
    const events = body!.pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream()).getReader();
    try {
      for (let next; !(next = await events.read()).done;) {
        const { event, data } = next.value;
        if (event === "error") throw new IeumError(JSON.parse(data));
        yield { event, data: JSON.parse(data) };
      }
    } finally {
      await events.cancel();
    }
  }
}
