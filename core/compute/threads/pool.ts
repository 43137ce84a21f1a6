/**
 * Spreads an op over threads that share the heap. An op's code runs on the main thread alone: inside
 * `spread` its kernel calls are written down instead of made, and the threads then make them.
 */
import process from "node:process";
import { faultOf, log } from "../../telemetry.ts";
import type { Template } from "../wasm/assembler.ts";
import { Block, fixedAddress, heap, heapThreads, PAGE_BYTES, roundUp } from "../wasm/heap.ts";
import { Board, MAX_PARTS, newFields, perThread, type Seat, STRIDE_UNIT } from "./board.ts";
import { Governor } from "./governor.ts";

/** Handing over a part costs about a microsecond. */
const LEAST_PART_NS = 4_000;
/** More parts even out the threads' speeds, and fewer keep the kernels' loops long. */
const PARTS_PER_THREAD = 4;
/** What an op loses by being cut into parts, which the parts' own times do not show. */
const CUTTING_LOSS = 0.05;

export const governor = new Governor();
let board: Board | undefined;
let calls: { block: Block; values: Float64Array } | undefined;
/** How many values of `calls` are written. It is undefined outside `spread`. */
let written: number | undefined;
/** Blocks that were outgrown while written calls may still use them. */
const outgrown: Block[] = [];
let helpedOps = 0;

/** The helpers start at the first op that is worth spreading, and never keep the process alive. */
function startBoard(): Board {
  const [fields, threads, { memory }] = [newFields(), heapThreads(), heap().asm];
  const seat = (thread: number): Seat => (
    { fields, memory, thread, threads, fixed: fixedAddress(thread) }
  );
  // The main thread claims every part that no helper does, so a host may refuse to start them.
  const warn = (error: unknown) => log("warn", "a compute thread did not start", faultOf(error));
  try {
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    for (let thread = 1; thread < threads; thread++) {
      const url = new URL("./helper.ts", import.meta.url);
      new Worker(url, { workerData: seat(thread) }).on("error", warn).unref();
    }
  } catch (error) {
    warn(error);
  }
  return new Board(seat(0));
}

/** Whether work that takes one core about this long would be spread now. */
export function wouldSpread(nanoseconds: number): boolean {
  if (nanoseconds < 2 * LEAST_PART_NS || written !== undefined || heapThreads() === 1) return false;
  return (board ??= startBoard()).helpers > 0 && governor.allows(performance.now());
}

/** How many ops a helper has had a part in. */
export const opsHelped = (): number => helpedOps;

/**
 * Calls `work` on ranges that cover 0 to `count`, cut at multiples of `step`. `nanoseconds` is about
 * what one item takes one core.
 *
 * `work` may only call kernels and reserve workspaces. No two ranges may write the same memory, and
 * no sum may cross a cut: then results have the same bits on any number of threads.
 */
export function spread(
  count: number,
  nanoseconds: number,
  work: (from: number, to: number) => void,
  step = 1,
): void {
  const steps = Math.ceil(count / step);
  if (steps < 2 || !wouldSpread(count * nanoseconds)) return work(0, count);
  const threads = heapThreads();
  const most = Math.min(steps, Math.floor(count * nanoseconds / LEAST_PART_NS), MAX_PARTS);
  const parts = most < threads ? most : Math.min(most - most % threads, PARTS_PER_THREAD * threads);
  const cut = (part: number) => Math.min(count, step * Math.round(part * steps / parts));
  const ends: number[] = [];
  try {
    written = 0;
    for (let part = 0; part < parts; part++) {
      work(cut(part), cut(part + 1));
      ends.push(written);
    }
    const startedAt = performance.now();
    board!.run(calls?.block.address ?? 0, ends, heap().HEAPU8.length / PAGE_BYTES);
    const [now, aloneMs] = [performance.now(), board!.aloneMs()];
    if (aloneMs) governor.record((1 - CUTTING_LOSS) * aloneMs - (now - startedAt), now);
    if (board!.wasHelped()) helpedOps++;
  } finally {
    written = undefined;
    while (outgrown.length) outgrown.pop()!.free();
  }
}

export const isSpreading = (): boolean => written !== undefined;

/** Puts a kernel where every thread can compile it, and returns that address. */
export function publish(template: Template, compiled: CallableFunction): number {
  const { address } = new Block(4 + template.byteLength);
  heap().HEAP32[address / 4] = template.length;
  new Int16Array(heap().HEAPU8.buffer, address + 4).set(template);
  board!.adopt(address, compiled);
  return address;
}

/** Adds a call of a published kernel to the part that is being written. */
export function writeCall(kernel: number, values: number[]): void {
  const end = written! + 2 + values.length;
  if (!calls || calls.values.length < end) {
    // A view of a shared heap stays good when the heap grows.
    const block = new Block(8 * Math.max(2 * end, 4_096));
    const larger = new Float64Array(heap().HEAPU8.buffer, block.address, block.bytes / 8);
    if (calls) larger.set(calls.values);
    calls?.block.free();
    calls = { block, values: larger };
  }
  let at = written!;
  calls.values[at++] = kernel;
  calls.values[at++] = values.length;
  for (const value of values) calls.values[at++] = value;
  written = end;
}

/**
 * Scratch memory that is kept between calls. Its contents last until the next `reserve`. Inside
 * `spread` each thread gets a copy of its own, whose address only a kernel can use.
 */
export class Workspace {
  #block?: Block;

  reserve(bytes: number): number {
    const [copies, stride] = isSpreading()
      ? [heapThreads(), roundUp(bytes, STRIDE_UNIT)]
      : [1, bytes];
    if (!this.#block || this.#block.bytes < copies * stride) {
      const larger = new Block(Math.ceil(1.5 * copies * stride));
      if (this.#block) isSpreading() ? outgrown.push(this.#block) : this.#block.free();
      this.#block = larger;
    }
    const { address, bytes: room } = this.#block;
    if (copies === 1) return address;
    return perThread(address, STRIDE_UNIT * Math.floor(room / copies / STRIDE_UNIT));
  }

  copy(values: Int32Array | Float32Array): number {
    const at = this.reserve(values.byteLength);
    (values instanceof Int32Array ? heap().HEAP32 : heap().HEAPF32).set(values, at / 4);
    return at;
  }
}
