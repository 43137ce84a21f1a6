/**
 * Chooses and starts the back end: WebGPU on a hardware adapter, and WASM otherwise or after any
 * failure.
 */
import "@tensorflow/tfjs-backend-wasm";
import type { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import { isAlone, threadCount } from "./threads/count.ts";
import { spreadStockAdd } from "./wasm/add.ts";
import { attachHeap, heapThreads } from "./wasm/heap.ts";
import { bestFlavour, flavour, useFlavour } from "./wasm/kernel.ts";
import { startOnSharedHeap } from "./wasm/shared-heap.ts";

export interface BackendStatus {
  name: "wasm" | "webgpu";
  reason: string;
}

let started: Promise<void> | undefined;
let status: BackendStatus;
let forced = false;

/** `tf.setBackend` is asynchronous, and sets up every kernel again. */
function activate(name: BackendStatus["name"]): void {
  Object.assign(tf.engine(), { backendName: name, backendInstance: tf.findBackend(name) });
}

function useWasm(why: string): void {
  const threads = heapThreads() === 1 ? "one thread" : `${heapThreads()} threads`;
  const simd = flavour.wide ? "256-bit relaxed" : flavour.relaxed ? "relaxed" : "plain";
  status = { name: "wasm", reason: `${why}; ${threads}; ${simd} SIMD` };
  activate("wasm");
}

async function useWebGpu(): Promise<void> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new Error("no WebGPU adapter");
  const { description, isFallbackAdapter } = adapter.info;
  if (isFallbackAdapter && !forced) {
    throw new Error(`the only WebGPU adapter, ${description}, is software`);
  }
  const { openGpu } = await import("./webgpu/device.ts");
  const gpu = await openGpu(adapter, (error) => useWasm(error.message));
  tf.removeBackend("webgpu");
  tf.registerBackend("webgpu", () => gpu);
  await tf.setBackend("webgpu");
  status = {
    name: "webgpu",
    reason: `${forced ? "IEUM_BACKEND is webgpu" : "a hardware adapter"}: ${description}`,
  };
}

async function start(): Promise<void> {
  const wanted = isAlone ? "wasm" : Deno.env.get("IEUM_BACKEND") || "auto";
  if (!["auto", "wasm", "webgpu"].includes(wanted)) {
    throw new RangeError(`IEUM_BACKEND: expected auto, wasm or webgpu; received ${wanted}`);
  }
  forced = wanted !== "auto";
  tf.enableProdMode();
  const threads = threadCount();
  await (threads > 1 ? startOnSharedHeap() : tf.setBackend("wasm"));
  attachHeap(tf.backend() as BackendWasm, threads);
  useFlavour(bestFlavour());
  spreadStockAdd();
  if (wanted === "wasm") return useWasm("IEUM_BACKEND is wasm");
  try {
    await useWebGpu();
  } catch (cause) {
    const { message } = cause as Error;
    if (forced) {
      throw new Error(`IEUM_BACKEND is webgpu, but it cannot start: ${message}`, { cause });
    }
    useWasm(message);
  }
}

/** Starts the back end, once. */
export function ready(): Promise<void> {
  return started ??= start();
}

/** Which back end runs now, and why. */
export async function backendStatus(): Promise<BackendStatus> {
  await ready();
  return status;
}

/** Runs synchronous work on the back end where it belongs. */
export type Placement = <Result>(work: () => Result) => Result;

/** Under this many weights, a token takes less time on WASM than one read from a GPU does. */
const SMALL_DECODER = 150_000_000;

/** Where a model that decodes token by token is to be loaded and run, given its size. */
export function decoderPlacement(parameters: number): Placement {
  return forced || parameters >= SMALL_DECODER ? (work) => work() : onWasm;
}

/** Runs work on WASM, whose results can be read without waiting. */
export const onWasm: Placement = (work) => {
  const before = tf.getBackend() as BackendStatus["name"];
  if (before === "wasm") return work();
  activate("wasm");
  try {
    return work();
  } finally {
    activate(before);
  }
};

/** The one way to get numbers out of a tensor. It throws a `DeviceError` if the GPU has failed. */
export function readValues(tensor: tf.Tensor): Promise<Float32Array> {
  return tensor.data<"float32">();
}

/** The values in the middle of a pass, on a back end that can give them without a wait. */
export function valuesAtHand(tensor: tf.Tensor): Float32Array | undefined {
  return tf.getBackend() === "webgpu" ? undefined : tensor.dataSync<"float32">();
}

/** How many positions a pass should take: what fits the CPU's caches, or what keeps a GPU busy. */
export function positionsPerPass(): number {
  return tf.getBackend() === "webgpu" ? 4_096 : 384;
}
