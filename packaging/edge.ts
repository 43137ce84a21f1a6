/** Runs first in each bundle: what a single file needs on Supabase's Deno 2.1.4. */
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import { env } from "@tensorflow/tfjs-core";
import { wasm } from "./edge-files.ts";

// A bundle has no file beside it to read the back end from.
env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
env().platform.fetch = () => Promise.resolve(new Response(wasm as BodyInit));
setWasmPaths("", true);

RegExp.escape ??= (text) =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
