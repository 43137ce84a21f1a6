/**
 * `deno task test [PATH…] [--FLAG=VALUE…]` runs the test files on every core. Each has a process of
 * its own: under `deno test --parallel` they would share the environment, which some of them set.
 */
import { globSync } from "node:fs";
import { availableParallelism } from "node:os";

const { flags = [], paths = ["tests"] } = Object.groupBy(
  Deno.args,
  (argument) => argument.startsWith("-") ? "flags" : "paths",
);
const files = paths
  .flatMap((path) => path.endsWith(".ts") ? path : globSync(`${path}/**/*_test.ts`)).sort();

const env = {
  // Most of a database's start goes on optimising WASM that a test then hardly runs.
  DENO_V8_FLAGS: "--wasm-tiering-budget=200000000",
  HF_HUB_OFFLINE: "1",
  // `deno test` unloads a GPU driver while it exits, which can crash. WebGPU's tests set their own.
  IEUM_BACKEND: Deno.env.get("IEUM_BACKEND") ?? "wasm",
};
const [waiting, failed, start] = [files.values(), [] as string[], performance.now()];

async function work(): Promise<void> {
  for (const file of waiting) {
    const args = ["test", "-A", "--no-check", ...flags, file];
    const { success, code, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, env })
      .output();
    console.log(await new Blob([stdout, stderr]).text());
    if (!success) failed.push(`${file} (status ${code})`);
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
const seconds = Math.round((performance.now() - start) / 1000);
console.log(`${files.length - failed.length} of ${files.length} files passed in ${seconds} s`);
for (const file of failed) console.log(`FAILED ${file}`);
Deno.exit(failed.length > 0 || files.length === 0 ? 1 : 0);
