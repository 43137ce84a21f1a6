/**
 * The back end's module declares a memory that threads cannot share. One bit in its limits changes
 * that, and its own kernels still run, on the main thread alone.
 */
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";

const MEMORY_SECTION = 5;
const SHARED = 2;

function shareMemory(module: Uint8Array): void {
  let at = 8;
  function readUnsigned(): number {
    const byte = module[at++];
    return byte < 128 ? byte : byte - 128 + 128 * readUnsigned();
  }
  while (module[at++] !== MEMORY_SECTION) {
    const size = readUnsigned();
    at += size;
  }
  readUnsigned(); // the section's size
  readUnsigned(); // its count of memories
  module[at] |= SHARED;
}

/** Starts the WASM back end on a heap that threads can share. */
export async function startOnSharedHeap(): Promise<void> {
  const path = import.meta.resolve(
    "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm",
  );
  const module = await Deno.readFile(new URL(path));
  shareMemory(module);
  const { platform } = tf.env();
  const { fetch } = platform;
  platform.fetch = () => Promise.resolve(new Response(module));
  setWasmPaths("", true);
  await tf.setBackend("wasm").finally(() => platform.fetch = fetch);
}
