/**
 * Where threads share out an op. The main thread writes the op down as parts, each a list of kernel
 * calls, and every thread then claims parts until none is left. A slow thread simply claims fewer.
 */
import { instantiate, type Template } from "../wasm/assembler.ts";

export const MAX_PARTS = 256;
/** How long a thread polls before it sleeps. Waking takes about a tenth of this. */
const SPIN_MS = 0.3;

/** The fields of the board. What different threads write lies in different cache lines. */
const LINE = 16;
const [ROUND, PARTS, CALLS, HEAP_PAGES] = [0, 1, 2, 3];
const [UNFINISHED, COMPILED, FAILED] = [LINE, LINE + 1, LINE + 2];
const [SLEEPERS, STARTED] = [2 * LINE, 2 * LINE + 1];
const [IS_OPEN, START, END, NANOSECONDS, RUN_BY] = [0, 1, 2, 3, 4];
const part = (index: number) => (3 + index) * LINE;

export const newFields = () => new Int32Array(new SharedArrayBuffer(4 * part(MAX_PARTS)));

/**
 * An address in scratch memory that differs by thread. The distance between the threads' copies
 * rides above bit 32, which arithmetic keeps and a kernel's parameter drops.
 */
export const perThread = (first: number, stride: number) => first + stride / STRIDE_UNIT * 2 ** 32;
export const STRIDE_UNIT = 4_096;

export interface Seat {
  fields: Int32Array;
  memory: WebAssembly.Memory;
  /** 0 is the main thread. */
  thread: number;
  threads: number;
  /** This thread's fixed address. */
  fixed: number;
}

/** Polls `isDone` for a short while, and says whether it came true. */
function spin(isDone: () => boolean, until = performance.now() + SPIN_MS): boolean {
  do for (let i = 0; i < 64; i++) if (isDone()) return true; while (performance.now() < until);
  return false;
}

/** One thread's view. A call is its kernel's address, its number of arguments, and the arguments. */
export class Board {
  readonly #kernels = new Map<number, CallableFunction>();
  #heap: Float64Array = new Float64Array();
  #pages = 0;

  constructor(private readonly seat: Seat) {}

  get helpers(): number {
    return Atomics.load(this.seat.fields, STARTED);
  }

  /** Lets this thread use the kernel that it has compiled already. */
  adopt(template: number, run: CallableFunction): void {
    this.#kernels.set(template, run);
  }

  /** Runs the calls at the address `calls`, whose parts end at `ends`, and returns when all have. */
  run(calls: number, ends: number[], heapPages: number): void {
    const { fields } = this.seat;
    fields[PARTS] = fields[UNFINISHED] = ends.length;
    fields[CALLS] = calls / 8;
    fields[HEAP_PAGES] = heapPages;
    fields[COMPILED] = fields[FAILED] = 0;
    ends.forEach((end, index) => {
      fields[part(index) + START] = index && ends[index - 1];
      fields[part(index) + END] = end;
      Atomics.store(fields, part(index) + IS_OPEN, 1);
    });
    Atomics.add(fields, ROUND, 1);
    if (Atomics.load(fields, SLEEPERS)) Atomics.notify(fields, ROUND, ends.length - 1);
    this.#claimParts();
    if (!spin(() => Atomics.load(fields, UNFINISHED) === 0)) {
      for (let left; (left = Atomics.load(fields, UNFINISHED));) {
        Atomics.wait(fields, UNFINISHED, left);
      }
    }
    if (fields[FAILED]) throw new Error("A kernel failed on one of the compute threads.");
  }

  /**
   * How long the last round would have taken one undisturbed thread, going by the thread that was
   * quickest over its parts. It is undefined if a thread had to compile a kernel.
   */
  aloneMs(): number | undefined {
    const { fields } = this.seat;
    if (fields[COMPILED]) return;
    const [totals, counts]: number[][] = [[], []];
    for (let index = 0; index < fields[PARTS]; index++) {
      const thread = fields[part(index) + RUN_BY];
      totals[thread] = (totals[thread] ?? 0) + fields[part(index) + NANOSECONDS];
      counts[thread] = (counts[thread] ?? 0) + 1;
    }
    const quickest = totals.reduce((min, total, i) => Math.min(min, total / counts[i]), Infinity);
    return fields[PARTS] * quickest / 1e6;
  }

  /** Whether another thread ran a part of the last round. */
  wasHelped(): boolean {
    const { fields } = this.seat;
    for (let index = 0; index < fields[PARTS]; index++) {
      if (fields[part(index) + RUN_BY]) return true;
    }
    return false;
  }

  /** A helper thread's whole life. */
  serve(): never {
    const { fields } = this.seat;
    Atomics.add(fields, STARTED, 1);
    for (let awakeUntil = 0;;) {
      const round = Atomics.load(fields, ROUND);
      if (this.#claimParts()) awakeUntil = performance.now() + SPIN_MS;
      if (spin(() => Atomics.load(fields, ROUND) !== round, awakeUntil)) continue;
      Atomics.add(fields, SLEEPERS, 1);
      Atomics.wait(fields, ROUND, round);
      Atomics.sub(fields, SLEEPERS, 1);
      awakeUntil = performance.now() + SPIN_MS;
    }
  }

  /** Each thread starts at its own share, whose rows the last op left in its cache. */
  #claimParts(): boolean {
    const { fields, thread, threads } = this.seat;
    const parts = fields[PARTS];
    const first = Math.floor(thread * parts / threads);
    let claimed = false;
    for (let i = 0; i < parts; i++) {
      const at = part((first + i) % parts);
      if (!fields[at + IS_OPEN] || !Atomics.exchange(fields, at + IS_OPEN, 0)) continue;
      claimed = true;
      const startedAt = performance.now();
      try {
        this.#runCalls(fields[CALLS] + fields[at + START], fields[CALLS] + fields[at + END]);
      } catch {
        fields[FAILED] = 1;
      }
      fields[at + NANOSECONDS] = Math.min(2 ** 30, 1e6 * (performance.now() - startedAt));
      fields[at + RUN_BY] = thread;
      if (Atomics.sub(fields, UNFINISHED, 1) === 1 && thread) Atomics.notify(fields, UNFINISHED);
    }
    return claimed;
  }

  #runCalls(at: number, end: number): void {
    const { fields, memory, thread } = this.seat;
    if (this.#pages !== fields[HEAP_PAGES]) {
      // Until a thread grows the memory itself, its bounds checks may hold to the old size.
      memory.grow(0);
      this.#heap = new Float64Array(memory.buffer);
      this.#pages = fields[HEAP_PAGES];
    }
    const heap = this.#heap;
    while (at < end) {
      const run = this.#kernels.get(heap[at]) ?? this.#compile(heap[at]);
      const values = new Array(heap[at + 1]);
      at += 2;
      for (let i = 0; i < values.length; i++, at++) {
        values[i] = heap[at] + thread * STRIDE_UNIT * Math.trunc(heap[at] / 2 ** 32) | 0;
      }
      run(...values);
    }
  }

  /** On the heap a template follows its length. */
  #compile(address: number): CallableFunction {
    const { fields, memory, fixed } = this.seat;
    const [length] = new Int32Array(memory.buffer, address, 1);
    const template: Template = new Int16Array(memory.buffer, address + 4, length);
    const run = instantiate(template, memory, fixed);
    this.#kernels.set(address, run);
    fields[COMPILED] = 1;
    return run;
  }
}
