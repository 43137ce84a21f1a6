/**
 * Threads that serve whole requests from their own copies of small models, whose time goes into
 * JavaScript and not into kernels. A request is offered to them only when its turn has come, so the
 * main thread's queue alone decides the order. What they cannot do, the main thread does.
 */
import { LRUCache } from "lru-cache";
import { governor } from "../../core/compute/threads/governor.ts";
import { accountOf } from "../../core/nn/pacer.ts";
import type { Address } from "../../core/store/database.ts";
import { faultOf, log } from "../../core/telemetry.ts";
import type { Settings } from "./settings.ts";

/** The main thread hands out no work during a turn, so a replica holds enough to outlast one. */
const MOST_HELD = 12;
const IDLE_MS = 60_000;
/** The compute threads stand back for this long after every replica was found busy. */
const BUSY_MS = 50;

export interface Work {
  task: string;
  /** `name@version`, or the name of a built-in model. */
  model: string;
  /** As the caller gave them, before the stored settings. With none, the model is only loaded. */
  inputs: unknown[];
  /** The key's name, and its `models`. */
  key: string;
  allowed: string[];
  /** How often the main thread has forgotten what it knew of the database. */
  changes: number;
}

export type Order =
  | { start: { settings: Settings; address: Address; registry: string } }
  | { id: number; work: Work }
  | { cancel: number }
  | { close: true };
export type Reply = { id: number; outputs?: unknown[]; tooLarge?: boolean; workedMs?: number };

/** Undefined if the main thread is to do the work after all, and so meet any error that it has. */
type Outputs = Promise<unknown[] | undefined>;

const keyOf = ({ task, model }: Work) => `${task} ${model}`;

class Replica {
  readonly #worker = new Worker(new URL("./replica-thread.ts", import.meta.url), {
    type: "module",
  });
  readonly #held = new Map<number, (reply: Reply) => void>();
  /** Whether each model that it was told to load is loaded. */
  readonly models = new LRUCache<string, boolean>({ max: 1_000 });
  usedAt = performance.now();
  #lastId = 0;

  constructor(start: Extract<Order, { start: unknown }>["start"], onFault: () => void) {
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#held.get(data.id)?.(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      log("error", "a request thread failed", faultOf(event.error));
      this.#end();
      onFault();
    };
    this.#worker.postMessage({ start }, typeof start.address === "string" ? [] : [start.address]);
  }

  get held(): number {
    return this.#held.size;
  }

  run(work: Work, signal?: AbortSignal): Promise<Reply> {
    const id = ++this.#lastId;
    const cancel = () => this.#worker.postMessage({ cancel: id } satisfies Order);
    this.usedAt = performance.now();
    this.#worker.postMessage({ id, work } satisfies Order);
    signal?.addEventListener("abort", cancel);
    return new Promise((resolve) =>
      this.#held.set(id, (reply) => {
        this.#held.delete(id);
        signal?.removeEventListener("abort", cancel);
        resolve(reply);
      })
    );
  }

  /** Its connection is closed first: the embedded database would wait for it to finish a query. */
  async close(): Promise<void> {
    const closed = new Promise((done) => this.#held.set(0, done));
    this.#worker.postMessage({ close: true } satisfies Order);
    await closed;
    this.#end();
  }

  #end(): void {
    this.#worker.terminate();
    for (const [id, resolve] of this.#held) resolve({ id });
  }
}

export class Replicas implements AsyncDisposable {
  #running: Replica[] = [];
  readonly #tooLarge = new LRUCache<string, true>({ max: 1_000 });
  readonly #sweeper = setInterval(() => this.#stopIdle(), IDLE_MS / 4);
  /** How many inputs they have answered. */
  answered = 0;

  /** `registry` is the URL of the module that exports `tasks`. */
  constructor(
    private most: number,
    private readonly settings: Settings,
    private readonly address: () => Address,
    private readonly registry: URL,
  ) {
    Deno.unrefTimer(this.#sweeper);
  }

  get areBusy(): boolean {
    return this.#running.some(({ held }) => held > 0);
  }

  /**
   * Gives the work to the least busy replica that has its model, unless that holds more than
   * `waiting`, the work that would wait on this thread. If work piles up, one more is made ready.
   */
  offer(work: Work, waiting: number, signal: AbortSignal): Outputs | undefined {
    const key = keyOf(work);
    if (this.#tooLarge.has(key)) return;
    const ready = this.#running.filter(({ models }) => models.get(key));
    const [replica] = ready.sort((a, b) => a.held - b.held);
    if (replica?.held) governor.standBack(performance.now() + BUSY_MS);
    if (waiting > 1 && replica?.held !== 0) this.#prepare(work);
    if (!replica || replica.held > Math.min(waiting, MOST_HELD)) return;
    return replica.run(work, signal).then(({ outputs, tooLarge, workedMs = 0 }) => {
      accountOf(signal).charge?.(workedMs);
      if (tooLarge) this.#tooLarge.set(key, true);
      this.answered += outputs?.length ?? 0;
      return outputs;
    });
  }

  /** Loads the model on one more replica, which is started if need be. One loads at a time. */
  #prepare(work: Work): void {
    const key = keyOf(work);
    if (this.#running.some(({ models }) => models.get(key) === false)) return;
    const replica = this.#running.find(({ models }) => !models.has(key)) ?? this.#start();
    replica?.models.set(key, false);
    replica?.run({ ...work, inputs: [] }).then(({ outputs, tooLarge }) => {
      if (tooLarge) this.#tooLarge.set(key, true);
      // One that failed to load, as when the database was down, is tried again later.
      replica.models.set(key, !!outputs, { ttl: outputs ? 0 : IDLE_MS });
    });
  }

  #start(): Replica | undefined {
    if (this.#running.length >= this.most) return;
    const { settings, registry } = this;
    const replica = new Replica(
      { settings, address: this.address(), registry: registry.href },
      () => {
        // A thread that failed once would fail again, so its place stays empty.
        this.most--;
        this.#running = this.#running.filter((other) => other !== replica);
      },
    );
    this.#running.push(replica);
    return replica;
  }

  /** Gives their memory back. */
  #stopIdle(): void {
    const idle = this.#running.filter(({ held, usedAt }) =>
      !held && performance.now() - usedAt > IDLE_MS
    );
    this.#running = this.#running.filter((replica) => !idle.includes(replica));
    for (const replica of idle) replica.close();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearInterval(this.#sweeper);
    this.most = 0;
    await Promise.all(this.#running.splice(0).map((replica) => replica.close()));
  }
}
