/** Our kernels work in place on the heap of TensorFlow.js's WASM back end. */
import type { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";

export const PAGE_BYTES = 65_536;
const FIXED_BYTES = 32_768;

/** Emscripten's module, whose types the back end does not ship. */
interface Heap {
  asm: { memory: WebAssembly.Memory };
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

export function attachHeap(wasmBackend: BackendWasm, wantedThreads: number): void {
  backend = wasmBackend;
  // It is not shared if the program that embeds Ieum had started the back end already.
  threads = heap().HEAPU8.buffer instanceof ArrayBuffer ? 1 : wantedThreads;
  firstFixed = new Block(threads * FIXED_BYTES).address;
  checkAllocations();
  shareClones();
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

export function address(tensor: tf.Tensor): number {
  return backend.getMemoryOffset(tensor.dataId);
}

/** A float tensor whose values are not yet set. */
export function allocate(shape: number[]): tf.Tensor {
  return tf.engine().makeTensorFromTensorInfo(backend.makeOutput(shape, "float32"), backend);
}

/** Views of the heap are void after the next allocation, which may move it. */
export const heap = (): Heap => backend.wasm as unknown as Heap;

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
    this.#allocation = heap()._malloc(bytes + 256);
    this.address = roundUp(this.#allocation, 64);
  }

  free(): void {
    heap()._free(this.#allocation);
  }
}

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}
