/** Chooses and starts the back end. */
import "@tensorflow/tfjs-backend-wasm";
import type { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import { attachHeap, usesRelaxedSimd } from "./wasm/heap.ts";

export interface BackendStatus {
  name: "wasm" | "webgpu";
  reason: string;
}

let started: Promise<BackendStatus> | undefined;

async function start(): Promise<BackendStatus> {
  tf.enableProdMode();
  await tf.setBackend("wasm");
  attachHeap(tf.backend() as BackendWasm);
  return { name: "wasm", reason: usesRelaxedSimd() ? "relaxed SIMD" : "plain SIMD" };
}

/** Which back end runs and why. Starts it if need be. */
export function backendStatus(): Promise<BackendStatus> {
  return started ??= start();
}

export async function ready(): Promise<void> {
  await backendStatus();
}

/** The one way to get numbers out of a tensor. */
export function readValues(tensor: tf.Tensor): Promise<Float32Array> {
  return tensor.data<"float32">();
}

/** How many positions a pass should take: what fits the CPU's caches, or what keeps a GPU busy. */
export function positionsPerPass(): number {
  return tf.getBackend() === "webgpu" ? 8_192 : 384;
}
