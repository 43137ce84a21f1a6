/**
 * Spreads an op over threads that share the heap. An op's code runs on the main thread alone: inside
 * `spread` its kernel calls are written down instead of made, and the threads then make them. The
 * main thread goes on to write down the next op, and joins in when it has, or needs a result.
 */
import process from "node:process";
import { faultOf, log } from "../../telemetry.ts";
import type { Template } from "../wasm/assembler.ts";
import {
  Block,
  fixedAddress,
  heapThreads,
  leaveUnfinished,
  memory,
  PAGE_BYTES,
  roundUp,
  settle,
} from "../wasm/heap.ts";
import {
  Board,
  MAX_ARGUMENTS,
  newFields,
  perThread,
  type Round,
  type Seat,
  STRIDE_UNIT,
} from "./board.ts";
import { CoreWatch } from "./cores.ts";
import { governor } from "./governor.ts";

/** Handing over a part costs about a microsecond. */
const LEAST_PART_NS = 4_000;
/** Each part of a share is half the one before, so that the threads end nearly together. */
const PARTS_IN_SHARE = 4;
/** Parts take longer than their op would whole: loops are shorter, and data moves between cores. */
const CUTTING_LOSS = 0.2;

const cores = new CoreWatch();
let board: Board | undefined;
/** One list is written while the other runs. */
const lists: ({ block: Block; values: Float64Array } | undefined)[] = [undefined, undefined];
/** How many values of the first list are written. It is undefined outside `spread`. */
let written: number | undefined;
/** Blocks that were outgrown while written calls may still use them. */
const outgrown: Block[] = [];
let helpedOps = 0;

/** The helpers start at the first op that is worth spreading, and never keep the process alive. */
function startBoard(): Board {
  const fields = newFields();
  const seat = (thread: number): Seat => (
    { fields, memory, thread, fixed: fixedAddress(thread) }
  );
  // The main thread claims every part that no helper does, so a host may refuse to start them.
  const warn = (error: unknown) => log("warn", "a compute thread did not start", faultOf(error));
  try {
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    for (let thread = 1; thread < heapThreads(); thread++) {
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
  const most = Math.min(steps, Math.floor(count * nanoseconds / LEAST_PART_NS));
  const shares = Math.min(heapThreads(), most);
  const partsInShare = Math.min(PARTS_IN_SHARE, 1 + Math.floor(Math.log2(most / shares)));
  const [ends, sizes]: number[][] = [[0], []];
  try {
    written = 0;
    for (let part = 0, from = 0; part < shares * partsInShare; part++) {
      const [share, index] = [Math.floor(part / partsInShare), part % partsInShare + 1];
      const reached = (share + (index === partsInShare ? 1 : 1 - 2 ** -index)) / shares;
      const to = Math.min(count, step * Math.round(reached * steps));
      if (to > from) work(from, to);
      ends.push(written);
      sizes.push((to - from) / count);
      from = to;
    }
  } finally {
    written = undefined;
  }
  const first = (lists[0]?.block.address ?? 0) / 8;
  const heapPages = memory.buffer.byteLength / PAGE_BYTES;
  start({ cuts: ends.map((end) => first + end), sizes, partsInShare, heapPages });
}

function start(round: Round): void {
  settle();
  const openedAt = performance.now();
  board!.open(round);
  const openingMs = performance.now() - openedAt;
  governor.record(-cores.wastedMs(openedAt), openedAt);
  leaveUnfinished(() => {
    const joinedAt = performance.now();
    const { aloneMs, wasHelped } = board!.finish(round);
    const now = performance.now();
    if (aloneMs) governor.record((1 - CUTTING_LOSS) * aloneMs - openingMs - (now - joinedAt), now);
    if (wasHelped) helpedOps++;
  });
  lists.reverse();
  while (outgrown.length) outgrown.pop()!.free();
}

export const isSpreading = (): boolean => written !== undefined;

/** Puts a kernel where every thread can compile it, and returns that address. */
export function publish(template: Template, compiled: CallableFunction): number {
  const { address } = new Block(4 + template.byteLength);
  new Int32Array(memory.buffer, address).fill(template.length, 0, 1);
  new Int16Array(memory.buffer, address + 4).set(template);
  board!.adopt(address, compiled);
  return address;
}

/** Adds a call of a published kernel to the part that is being written. */
export function writeCall(kernel: number, values: number[]): void {
  if (values.length > MAX_ARGUMENTS) throw new RangeError("a spread kernel has too many arguments");
  const end = written! + 2 + values.length;
  let [calls] = lists;
  if (!calls || calls.values.length < end) {
    // A view of a shared heap stays good when the heap grows.
    const block = new Block(8 * Math.max(2 * end, 4_096));
    const larger = new Float64Array(memory.buffer, block.address, block.bytes / 8);
    if (calls) larger.set(calls.values);
    calls?.block.free();
    calls = lists[0] = { block, values: larger };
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

  /** Always to new memory, which no unfinished op can be reading. */
  copy(values: Int32Array): number {
    this.#block?.free();
    const { address } = this.#block = new Block(values.byteLength);
    new Int32Array(memory.buffer, address, values.length).set(values);
    return address;
  }
}
