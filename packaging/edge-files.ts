/** A bundle has the bytes of this file in place of the module. */
import { readFileSync } from "node:fs";

const path = "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm";

export const wasm: Uint8Array = readFileSync(new URL(import.meta.resolve(path)));
