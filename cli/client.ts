/** A typed client of the HTTP API. It imports only types from the server, so no TensorFlow.js. */
import { EventSourceParserStream } from "eventsource-parser/stream";
import type { z } from "zod";
import type { ImportRequest } from "../core/tasks/pretrained/request.ts";
import type * as requests from "../core/training/requests.ts";
import type { TickResult } from "../core/training/trainer.ts";
import type { Problem } from "../functions/_shared/problem.ts";
import type * as corpora from "../functions/corpora/resources.ts";
import type { EventResource, JobResource, ScheduleResource } from "../functions/jobs/resources.ts";
import type { ModelResource, ModelSummary } from "../functions/models/resources.ts";

export type { EventResource, JobResource, ModelResource };

export interface Page<Item> {
  data: Item[];
  has_more: boolean;
}

type Query = Record<string, string | number | boolean | object | undefined>;
type PageQuery = { after?: string | number; limit?: number };
type Result = Record<string, unknown> & { model: string };
type Setting = Record<string, unknown> & { key: string };

interface Call {
  query?: Query;
  json?: unknown;
  file?: BodyInit;
  contentType?: string;
  accept?: string;
}

/** The server refused the call; the message is the problem's `detail`. */
export class IeumError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

const POLL_MS = 250;

/** A path whose inserted parts stay one segment each. */
function at(fixed: TemplateStringsArray, ...parts: (string | number)[]): string {
  const segments = parts.map((part) => {
    if (/^\.{0,2}$/.test(`${part}`)) throw new RangeError(`"${part}" is not a name.`);
    return encodeURIComponent(part);
  });
  return String.raw(fixed, ...segments);
}

export class Client {
  constructor(private readonly url: string, private readonly key: string) {}

  predict<Output = Result>(task: string, input: object): Promise<Output & { model: string }> {
    return this.#json("POST", at`${task}`, { json: input });
  }

  /** For a task that reads documents of its own, such as Turtle. */
  predictFrom<Output = Result>(task: string, file: BodyInit, contentType: string, query?: Query) {
    return this.#json<Output & { model: string }>("POST", at`${task}`, {
      file,
      contentType,
      query,
    });
  }

  /** The rules that a corpus suggests, or those that an extractor obeys. */
  rules(query: { corpus: string } | { model: string }): Promise<{ rules: string }> {
    return this.#json("GET", at`extract-relations/rules`, { query });
  }

  /** A task's stored entries, such as `phrasings`. */
  settings(collection: string, query?: PageQuery): Promise<Page<Setting>> {
    return this.#json("GET", at`${collection}`, { query });
  }

  putSetting(collection: string, entry: object): Promise<Setting> {
    return this.#json("PUT", at`${collection}`, { json: entry });
  }

  async predictAll<Output = Result>(task: string, inputs: object[], model?: string) {
    type Results = { results: (Output & { model: string })[] };
    const json = { inputs, model };
    return (await this.#json<Results>("POST", at`${task}/batch`, { json })).results;
  }

  /** Yields pieces of text, and returns the whole result. */
  async *stream<Output = Result>(task: string, input: object): AsyncGenerator<string, Output> {
    const call = { json: { ...input, stream: true } };
    for await (const { event, data } of this.#events("POST", at`${task}`, call)) {
      if (event === "result") return data;
      yield data.text;
    }
    throw new Error("The stream ended before its result.");
  }

  upload(corpus: string, file: BodyInit, query: Query & { kind?: string; filename?: string } = {}) {
    const path = at`corpora/${corpus}/examples`;
    return this.#json<corpora.UploadResource>("POST", path, { query, file });
  }

  corpora(query?: PageQuery): Promise<Page<corpora.CorpusResource>> {
    return this.#json("GET", "corpora", { query });
  }

  corpus(name: string): Promise<corpora.CorpusResource> {
    return this.#json("GET", at`corpora/${name}`);
  }

  examples(corpus: string, query?: PageQuery): Promise<Page<corpora.ExampleResource>> {
    return this.#json("GET", at`corpora/${corpus}/examples`, { query });
  }

  deleteExamples(corpus: string, from: number, to = from): Promise<{ deleted: number }> {
    return this.#json("DELETE", at`corpora/${corpus}/examples`, { query: { from, to } });
  }

  exportCorpus(corpus: string, format?: "jsonl" | "csv"): Promise<Response> {
    return this.#send("GET", at`corpora/${corpus}/export`, { query: { format } });
  }

  train(request: z.input<typeof requests.trainRequestSchema>): Promise<JobResource> {
    return this.#json("POST", "jobs", { json: request });
  }

  evaluate(model: string, request: z.input<typeof requests.evaluateRequestSchema>) {
    return this.#json<JobResource>("POST", at`models/${model}/evaluate`, { json: request });
  }

  derive(corpus: string, request: z.input<typeof requests.deriveRequestSchema>) {
    return this.#json<JobResource>("POST", at`corpora/${corpus}/derive`, { json: request });
  }

  importModel(name: string, request: ImportRequest): Promise<JobResource> {
    return this.#json("POST", at`models/${name}/import`, { json: request });
  }

  jobs(query?: PageQuery): Promise<Page<JobResource>> {
    return this.#json("GET", "jobs", { query });
  }

  job(id: string): Promise<JobResource> {
    return this.#json("GET", at`jobs/${id}`);
  }

  control(id: string, action: "pause" | "resume" | "cancel"): Promise<JobResource> {
    return this.#json("POST", at`jobs/${id}/${action}`);
  }

  /** Resolves when the job has ended, however it ends. */
  async finished(id: string, onPoll?: (job: JobResource) => void): Promise<JobResource> {
    for (;;) {
      const job = await this.job(id);
      onPoll?.(job);
      if (!["queued", "running", "paused"].includes(job.status)) return job;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  events(id: string, query?: PageQuery): Promise<Page<EventResource>> {
    return this.#json("GET", at`jobs/${id}/events`, { query });
  }

  /** Every event from `after` on, until the job ends. */
  async *follow(id: string, after?: number): AsyncGenerator<EventResource> {
    for await (const { data } of this.#events("GET", at`jobs/${id}/events`, { query: { after } })) {
      yield data;
    }
  }

  tick(request: { budget_ms?: number; chain?: boolean } = {}): Promise<TickResult> {
    return this.#json("POST", "tick", { json: request });
  }

  schedule(name: string, request: z.input<typeof requests.scheduleRequestSchema>) {
    return this.#json<ScheduleResource>("PUT", at`schedules/${name}`, { json: request });
  }

  schedules(query?: PageQuery): Promise<Page<ScheduleResource>> {
    return this.#json("GET", "schedules", { query });
  }

  models(query?: PageQuery): Promise<Page<ModelSummary>> {
    return this.#json("GET", "models", { query });
  }

  model(name: string): Promise<ModelResource> {
    return this.#json("GET", at`models/${name}`);
  }

  setLive(name: string, version: number): Promise<ModelResource> {
    return this.#json("PUT", at`models/${name}/live`, { json: { version } });
  }

  exportModel(model: string): Promise<Response> {
    return this.#send("GET", at`models/${model}/export`);
  }

  uploadModel(name: string, file: BodyInit, query: { live?: boolean; format?: string } = {}) {
    return this.#json<ModelResource>("POST", at`models/${name}/versions`, { query, file });
  }

  /** From `corpora`, `models`, `jobs`, `schedules` or a task's stored entries. */
  async delete(collection: string, name: string) {
    await this.#send("DELETE", at`${collection}/${name}`);
  }

  async deleteVersion(name: string, version: number): Promise<void> {
    await this.#send("DELETE", at`models/${name}/versions/${version}`);
  }

  backup(): Promise<Response> {
    return this.#send("GET", "backup");
  }

  async restore(file: BodyInit): Promise<void> {
    await this.#send("POST", "restore", { file });
  }

  async #send(method: string, path: string, call: Call = {}) {
    const { query = {}, json, file, contentType, accept } = call;
    const url = new URL(`${this.url.replace(/\/$/, "")}/v1/${path}`);
    for (const [name, value] of Object.entries(query)) {
      if (value === undefined) continue;
      url.searchParams.set(name, typeof value === "object" ? JSON.stringify(value) : `${value}`);
    }
    const headers = {
      Authorization: `Bearer ${this.key}`,
      Accept: accept ?? "*/*",
      "Content-Type": contentType ?? (file ? "application/octet-stream" : "application/json"),
    };
    const request = { method, headers, body: file ?? JSON.stringify(json), duplex: "half" };
    const response = await fetch(url, request);
    if (response.ok) return response;
    // A proxy's error is no problem document.
    const { status, statusText: title } = response;
    const other = {
      type: "about:blank",
      title,
      status,
      detail: `${url.origin}: ${status} ${title}`,
    };
    throw new IeumError({ ...other, ...await response.json().catch(() => ({})) });
  }

  async #json<Body>(method: string, path: string, call?: Call): Promise<Body> {
    return await (await this.#send(method, path, call)).json();
  }

  async *#events(method: string, path: string, call: Call) {
    const { body } = await this.#send(method, path, { ...call, accept: "text/event-stream" });
    const text = body!.pipeThrough(new TextDecoderStream());
    for await (const { event, data } of text.pipeThrough(new EventSourceParserStream())) {
      if (event === "error") throw new IeumError(JSON.parse(data));
      yield { event, data: JSON.parse(data) };
    }
  }
}
