/** `deno task bench [NAME…]` runs the scripts in this folder, each in a process of its own. */
import { join } from "node:path";
import { v8Flags } from "../../core/compute/wasm/v8-flags.ts";

const folder = import.meta.dirname!;
const all = [...Deno.readDirSync(folder)]
  .filter(({ name, isFile }) => isFile && name.endsWith(".ts") && name !== "main.ts")
  .map(({ name }) => name.slice(0, -".ts".length)).sort();
const unknown = Deno.args.filter((name) => !all.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is named ${unknown.join(", ")}. There are: ${all.join(", ")}.`);
  Deno.exit(2);
}

for (const name of Deno.args.length > 0 ? Deno.args : all) {
  console.log(`\n## ${name}\n`);
  const { success } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", join(folder, `${name}.ts`)],
    // A benchmark that uses more threads says so.
    env: {
      IEUM_THREADS: Deno.env.get("IEUM_THREADS") ?? "1",
      IEUM_BACKEND: Deno.env.get("IEUM_BACKEND") ?? "wasm",
      DENO_V8_FLAGS: v8Flags(),
    },
  }).spawn().status;
  if (!success) Deno.exitCode = 1;
}
