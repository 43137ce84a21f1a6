/** Our kernels work in place on the heap of TensorFlow.js's WASM back end. */
import type { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";

export const PAGE_BYTES = 65_536;
const FIXED_BYTES = 32_768;

/** Emscripten's module, whose types the back end does not ship. */
interface Heap {
  asm: { memory: WebAssembly.Memory; free(address: number): void };
  HEAP8: Int8Array;
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  HEAPF32: Float32Array;
  _malloc(bytes: number): number;
  _free(address: number): void;
}

let backend: BackendWasm;
let threads = 1;
let firstFixed: number;
export let memory: WebAssembly.Memory;
/** The op that other threads may be at work on, and what was freed since it began. */
let unfinished: { finish(): void; freed: number[] } | undefined;

export function attachHeap(wasmBackend: BackendWasm, wantedThreads: number): void {
  backend = wasmBackend;
  ({ memory } = heap().asm);
  // It is not shared if the program that embeds Ieum had started the back end already.
  threads = heap().HEAPU8.buffer instanceof ArrayBuffer ? 1 : wantedThreads;
  firstFixed = new Block(threads * FIXED_BYTES).address;
  checkAllocations();
  shareClones();
  if (threads > 1) waitForThreads();
}

/** `finish` is called before anything else reads or writes the heap. */
export function leaveUnfinished(finish: () => void): void {
  unfinished = { finish, freed: [] };
}

/** Finishes the op that is under way on other threads, if there is one. */
export function settle(): void {
  if (!unfinished) return;
  const { finish, freed } = unfinished;
  unfinished = undefined;
  try {
    finish();
  } finally {
    freed.forEach(emscripten()._free);
  }
}

/** Keeps the stock back end off memory that an unfinished op uses. */
function waitForThreads(): void {
  const settled = <Values extends unknown[], Result>(use: (...values: Values) => Result) =>
  (
    ...values: Values
  ) => (settle(), use(...values));
  for (const config of tf.getKernelsForBackend("wasm")) {
    const onlyRenames = [tf.Identity, tf.Reshape].includes(config.kernelName);
    if (!onlyRenames) config.kernelFunc = settled(config.kernelFunc);
  }
  backend.readSync = settled(backend.readSync.bind(backend));
  // Emscripten's own `_free` would put itself back at its first call.
  const { free } = emscripten().asm;
  emscripten()._free = (at) => void (unfinished ? unfinished.freed.push(at) : free(at));
}

/** The back end does not check its allocations, and would write over the heap from address 0. */
function checkAllocations(): void {
  const malloc = heap()._malloc;
  heap()._malloc = (bytes) => {
    // A kernel may read a little past a tensor's end, and the last one must not reach the heap's.
    const at = bytes < 2 ** 31 - 64 ? malloc(bytes + 64) >>> 0 : 0;
    if (at === 0) {
      throw new RangeError(`out of memory: the 4 GB WASM heap has no room for ${bytes} more bytes`);
    }
    return at;
  };
}

/** The stock kernel copies, and the engine runs it on every tensor saved for the backward pass. */
function shareClones(): void {
  tf.unregisterKernel(tf.Identity, "wasm");
  tf.registerKernel({
    kernelName: tf.Identity,
    backendName: "wasm",
    kernelFunc({ inputs }) {
      const { dataId, shape, dtype } = inputs.x!;
      backend.incRef(dataId);
      return { dataId, shape, dtype };
    },
  });
}

/** How many threads may work on the heap. */
export const heapThreads = (): number => threads;

/** What the assembler's `fixed` stands for on a thread. */
export const fixedAddress = (thread: number): number => firstFixed + thread * FIXED_BYTES;

export function address(tensor: tf.TensorInfo): number {
  return backend.getMemoryOffset(tensor.dataId);
}

export const allocateInfo = (shape: number[]): tf.TensorInfo =>
  backend.makeOutput(shape, "float32");

export const tensorOf = (info: tf.TensorInfo): tf.Tensor =>
  tf.engine().makeTensorFromTensorInfo(info, backend);

/** A float tensor whose values are not yet set. */
export const allocate = (shape: number[]): tf.Tensor => tensorOf(allocateInfo(shape));

const emscripten = () => backend.wasm as unknown as Heap;

/** Views of the heap are void after the next allocation, which may move it, or the next op. */
export function heap(): Heap {
  settle();
  return emscripten();
}

export function floatsAt(at: number, count: number): Float32Array {
  return new Float32Array(heap().HEAPU8.buffer, at, count);
}

export function floats(tensor: tf.Tensor): Float32Array {
  return floatsAt(address(tensor), tensor.size);
}

/** Heap memory outside any tensor, aligned to a cache line, with slack for a vector's overrun. */
export class Block {
  readonly address: number;
  readonly #allocation: number;

  constructor(readonly bytes: number) {
    this.#allocation = emscripten()._malloc(bytes + 256);
    this.address = roundUp(this.#allocation, 64);
  }

  free(): void {
    emscripten()._free(this.#allocation);
  }
}

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}
