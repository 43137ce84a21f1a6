/** Our kernels work in place on the heap of TensorFlow.js's WASM back end. */
import type { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import { assemble, type Int, load, store } from "./assembler.ts";

const PAGE_BYTES = 65_536;
const FIXED_BYTES = 32_768;

/** Emscripten's module, whose types the back end does not ship. */
interface Heap {
  asm: object;
  HEAP8: Int8Array;
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  HEAPF32: Float32Array;
  _malloc(bytes: number): number;
  _free(address: number): void;
}

let backend: BackendWasm;
let memory: WebAssembly.Memory;
let relaxed = false;
const forgetters: (() => void)[] = [];

/**
 * The address of 32 KiB that a kernel may use while it runs. V8 checks the bounds of every access
 * but those at a constant address, so the hottest loads are made from here.
 */
export let fixed: number;

export function attachHeap(wasmBackend: BackendWasm): void {
  backend = wasmBackend;
  const exports = Object.values(heap().asm);
  memory = exports.find((value) => value instanceof WebAssembly.Memory)!;
  fixed = new Block(FIXED_BYTES).address;
  useRelaxedSimd(true);
  checkAllocations();
  shareClones();
}

/** The back end does not check its allocations, and would write over the heap from address 0. */
function checkAllocations(): void {
  const malloc = heap()._malloc;
  heap()._malloc = (bytes) => {
    const at = bytes < 2 ** 31 ? malloc(bytes) >>> 0 : 0;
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

/** Chooses the flavour of every kernel from now on, as far as the host allows. */
export function useRelaxedSimd(wanted: boolean): void {
  const probe = (at: Int) => store(at, load(at).mulAdd(1, 1));
  relaxed = wanted && WebAssembly.validate(assemble(probe, { relaxed: true, pages: 1, name: "" }));
  for (const forget of forgetters) forget();
}

export const usesRelaxedSimd = (): boolean => relaxed;

/** A kernel that is generated and compiled on its first call. */
export function kernel<Parameters extends Int[]>(
  name: string,
  write: (...parameters: Parameters) => void,
): (...values: { [K in keyof Parameters]: number }) => void {
  let run: CallableFunction | undefined;
  forgetters.push(() => run = undefined);
  const compile = () => {
    const pages = Math.ceil((fixed + FIXED_BYTES) / PAGE_BYTES);
    const bytes = assemble(write as (...parameters: Int[]) => void, { relaxed, pages, name });
    const module = new WebAssembly.Module(bytes);
    return new WebAssembly.Instance(module, { heap: { memory } }).exports.run as CallableFunction;
  };
  return (...values) => (run ??= compile())(...values);
}

/** One kernel for each value of a setting that is fixed when the kernel is generated. */
export function variants<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}

const converter = new DataView(new ArrayBuffer(4));

/** Kernels take only integers, so a float travels as its bits. */
export function floatBits(value: number): number {
  converter.setFloat32(0, value);
  return converter.getInt32(0);
}

export function address(tensor: tf.Tensor): number {
  return backend.getMemoryOffset(tensor.dataId);
}

/** A float tensor whose values are not yet set. */
export function allocate(shape: number[]): tf.Tensor {
  return tf.engine().makeTensorFromTensorInfo(backend.makeOutput(shape, "float32"), backend);
}

export function allocateZeros(shape: number[]): tf.Tensor {
  const tensor = allocate(shape);
  floats(tensor).fill(0);
  return tensor;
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

/** Scratch memory that is kept between calls. Its contents last until the next `reserve`. */
export class Workspace {
  #block?: Block;

  reserve(bytes: number): number {
    if (!this.#block || this.#block.bytes < bytes) {
      const larger = new Block(Math.ceil(1.5 * bytes));
      this.#block?.free();
      this.#block = larger;
    }
    return this.#block.address;
  }

  copy(values: Int32Array | Float32Array): number {
    const at = this.reserve(values.byteLength);
    (values instanceof Int32Array ? heap().HEAP32 : heap().HEAPF32).set(values, at / 4);
    return at;
  }
}

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}
