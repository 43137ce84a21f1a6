/**
 * Where threads share out an op. The main thread writes the op down as parts, each a list of kernel
 * calls, and every thread then claims parts until none is left. A slow thread simply claims fewer.
 */
import { instantiate, type Template } from "../wasm/assembler.ts";
import { MAX_THREADS } from "./count.ts";

export const MAX_PARTS = 4 * MAX_THREADS;
export const MAX_ARGUMENTS = 12;
/** How long a thread polls before it sleeps. It may wake on another thread's core, and stay there. */
const SPIN_MS = 2;

/** The fields of the board. What different threads write lies in different cache lines. */
const LINE = 16;
const [ROUND, PARTS, PARTS_IN_SHARE, HEAP_PAGES] = [0, 1, 2, 3];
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

/** An op as it is written down. Each thread has a share, which is a run of parts. */
export interface Round {
  /** Of the calls on the heap, as indices of 8-byte values: where each part starts, then the end. */
  cuts: number[];
  /** Each part's fraction of the work. */
  sizes: number[];
  partsInShare: number;
  heapPages: number;
}

export interface Outcome {
  /** Another thread than the main one ran a part. */
  wasHelped: boolean;
  /**
   * How long one undisturbed thread would have taken, going by the thread that was quickest. It is
   * undefined if a thread had to compile a kernel.
   */
  aloneMs?: number;
}

export interface Seat {
  fields: Int32Array;
  memory: WebAssembly.Memory;
  /** 0 is the main thread. */
  thread: number;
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

  /** Offers the parts to the helpers, and returns at once. */
  open({ cuts, sizes, partsInShare, heapPages }: Round): void {
    const { fields } = this.seat;
    fields[PARTS] = fields[UNFINISHED] = sizes.length;
    fields[PARTS_IN_SHARE] = partsInShare;
    fields[HEAP_PAGES] = heapPages;
    fields[COMPILED] = fields[FAILED] = 0;
    for (let index = 0; index < sizes.length; index++) {
      fields[part(index) + START] = cuts[index];
      fields[part(index) + END] = cuts[index + 1];
      Atomics.store(fields, part(index) + IS_OPEN, 1);
    }
    Atomics.add(fields, ROUND, 1);
    if (Atomics.load(fields, SLEEPERS)) {
      Atomics.notify(fields, ROUND, sizes.length / partsInShare - 1);
    }
  }

  /** Runs the parts that are left, and waits for those that helpers are running. */
  finish({ sizes }: Round): Outcome {
    const { fields } = this.seat;
    this.#claimParts();
    if (!spin(() => Atomics.load(fields, UNFINISHED) === 0)) {
      for (let left; (left = Atomics.load(fields, UNFINISHED));) {
        Atomics.wait(fields, UNFINISHED, left);
      }
    }
    if (fields[FAILED]) throw new Error("A kernel failed on one of the compute threads.");
    const [times, done]: number[][] = [[], []];
    sizes.forEach((size, index) => {
      const thread = fields[part(index) + RUN_BY];
      times[thread] = (times[thread] ?? 0) + fields[part(index) + NANOSECONDS] / 1e6;
      done[thread] = (done[thread] ?? 0) + size;
    });
    const aloneMs = times.reduce((min, ms, i) => done[i] ? Math.min(min, ms / done[i]) : min, 1e9);
    return { wasHelped: times.length > 1, aloneMs: fields[COMPILED] ? undefined : aloneMs };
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

  /**
   * A thread takes its own share from the front, since the last op left those rows in its cache.
   * Then it takes from the back of the others', where the parts are smallest.
   */
  #claimParts(): boolean {
    const { fields, thread } = this.seat;
    const [parts, inShare] = [fields[PARTS], fields[PARTS_IN_SHARE]];
    const first = thread * inShare % parts;
    let claimed = false;
    for (let i = 0; i < parts; i++) {
      const at = part(i < inShare ? first + i : (first + inShare - 1 - i + parts) % parts);
      if (!fields[at + IS_OPEN] || !Atomics.exchange(fields, at + IS_OPEN, 0)) continue;
      claimed = true;
      const startedAt = performance.now();
      try {
        this.#runCalls(fields[at + START], fields[at + END]);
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
    const [heap, unit] = [this.#heap, thread * STRIDE_UNIT];
    while (at < end) {
      const run = this.#kernels.get(heap[at]) ?? this.#compile(heap[at]);
      const [first, count] = [at + 2, heap[at + 1]];
      // A kernel ignores the arguments that it does not take. This is faster than spreading a list.
      const v = (i: number) =>
        i < count ? heap[first + i] + unit * Math.trunc(heap[first + i] / 2 ** 32) | 0 : 0;
      run(v(0), v(1), v(2), v(3), v(4), v(5), v(6), v(7), v(8), v(9), v(10), v(11));
      at = first + count;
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
