import assert from "node:assert/strict";
import { join } from "node:path";
import { assertClose } from "./oracle.ts";

const adapter = await navigator.gpu?.requestAdapter();
// A software adapter takes a minute over these.
const ignore = adapter?.info.isFallbackAdapter !== false &&
  Deno.env.get("IEUM_TEST_WEBGPU") !== "1";
const named = (name: string) =>
  ignore ? `${name} (needs a GPU, or software Vulkan and IEUM_TEST_WEBGPU=1)` : name;
const here = (path: string) => join(import.meta.dirname!, path);

async function deno(IEUM_BACKEND: string, ...args: string[]) {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args,
    env: { IEUM_BACKEND },
  }).output();
  const [output, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  assert.ok(success, output + errors);
  return output;
}

const run = async (backend: string, ...args: string[]) =>
  JSON.parse(await deno(backend, "run", "-A", here("webgpu-case.ts"), ...args));

Deno.test("the back end follows IEUM_BACKEND, and auto takes only a hardware adapter", async () => {
  assert.match((await run("wasm", "status")).reason, /IEUM_BACKEND is wasm; .* SIMD/);
  const { name, reason } = await run("auto", "status");
  assert.equal(name, adapter && !adapter.info.isFallbackAdapter ? "webgpu" : "wasm");
  assert.match(reason, /adapter/);
  await assert.rejects(run("cuda", "status"), /expected auto, wasm or webgpu; received cuda/);
});

Deno.test(named("the op, model and task cases pass on WebGPU"), { ignore }, async () => {
  const files = [
    "ops_test.ts",
    "matrix_test.ts",
    "../nn/training_test.ts",
    "../nn/decoding_test.ts",
    "../pretrained/families_test.ts",
    "../pretrained/tasks_test.ts",
  ];
  assert.match(await deno("webgpu", "test", "-A", "--no-check", ...files.map(here)), /\b0 failed/);
});

for (const fault of ["invalid", "lost"]) {
  Deno.test(named(`after a device fault (${fault}) every read fails, and new work runs on WASM`), {
    ignore,
  }, async () => {
    const { name, reason } = await run("webgpu", fault);
    assert.equal(name, "wasm");
    assert.match(reason, /^The GPU failed/);
  });
}

Deno.test(named("training begun on one back end resumes on the other"), { ignore }, async () => {
  const file = await Deno.makeTempFile();
  const uncut = (await run("wasm", "train", file, "0", "6")).result;
  const losses = [];
  for (const [index, backend] of ["wasm", "webgpu", "wasm"].entries()) {
    losses.push(...(await run(backend, "train", file, `${2 * index}`, `${2 * index + 2}`)).result);
  }
  await Deno.remove(file);
  assertClose(losses, uncut, 1e-4);
});
