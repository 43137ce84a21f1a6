import assert from "node:assert/strict";
import { Governor } from "../../core/compute/threads/governor.ts";
import { DEFAULT_V8_FLAGS } from "../../core/compute/wasm/v8-flags.ts";

const urlOf = (path: string) => new URL(path, import.meta.url).href;

/** Runs a program in a process of its own, and parses what it prints. */
async function run(program: string, env: Record<string, string>) {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["eval", program],
    env: { IEUM_BACKEND: "wasm", ...env },
  }).output();
  const [printed, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (!success) throw new Error(errors);
  return JSON.parse(printed);
}

const everyOp = `await import("${urlOf("./threads-case.ts")}");`;
let alone: ReturnType<typeof run> | undefined;
const onOneThread = () => alone ??= run(everyOp, { IEUM_THREADS: "1" });

Deno.test("every op gives the same bits on any number of threads", async () => {
  for (const count of ["2", "3"]) {
    const { hashes, reason } = await run(everyOp, { IEUM_THREADS: count });
    assert.match(reason, new RegExp(`${count} threads`));
    assert.deepEqual(hashes, (await onOneThread()).hashes);
  }
});

Deno.test("every op gives the same bits under the V8 flags that the server starts with", async () => {
  // The revectoriser is part of the optimising compiler, which a short run would not reach.
  const DENO_V8_FLAGS = `${DEFAULT_V8_FLAGS},--no-liftoff`;
  const { hashes } = await run(everyOp, { IEUM_THREADS: "2", DENO_V8_FLAGS });
  assert.deepEqual(hashes, (await onOneThread()).hashes);
});

Deno.test("a host with no workers that wraps WebAssembly.Memory, as Supabase does, computes", async () => {
  const host = `
    delete globalThis.Worker;
    const { Memory } = WebAssembly;
    WebAssembly.Memory = function (limits) {
      if (limits.shared) throw new TypeError("Creating a shared memory is not supported");
      return new Memory(limits);
    };`;
  assert.deepEqual(await run(host + everyOp, { IEUM_THREADS: "4" }), await onOneThread());
});

Deno.test("idle helpers use no CPU, and do not keep the process alive", async () => {
  const milliseconds = await run(
    `console.log = ((log) => () => console.log = log)(console.log);
    ${everyOp}
    const pause = () => new Promise((resume) => setTimeout(resume, 150));
    let least = Infinity;
    for (let i = 0; i < 20 && least > 5; i++) {
      const before = process.cpuUsage();
      await pause();
      const { user, system } = process.cpuUsage(before);
      least = Math.min(least, (user + system) / 1000);
    }
    console.log(least);`,
    { IEUM_THREADS: "2" },
  );
  assert(milliseconds <= 5, `${milliseconds} ms of CPU in 150`);
});

Deno.test("a wrong IEUM_THREADS is named", async () => {
  await assert.rejects(run(everyOp, { IEUM_THREADS: "two" }), /IEUM_THREADS: expected 1 to 64/);
});

Deno.test("helpers that lose time rest nearly always, and return once they save some", () => {
  const governor = new Governor();
  let now = 0;
  /** A minute of ops that take 1 ms alone. Gives the share of it that the helpers saved. */
  function minute(savedMs: () => number) {
    let saved = 0;
    for (const end = now + 60_000; now < end;) {
      const gain = governor.allows(now) ? savedMs() : undefined;
      now += 1 - (gain ?? 0);
      if (gain !== undefined) governor.record(gain, now);
      saved += gain ?? 0;
    }
    return saved / 60_000;
  }
  let ops = 0;
  assert(minute(() => ops++ % 3 ? 0.4 : -6) > -0.02);
  assert(minute(() => ops++ % 500 ? 0.5 : -6) > 0.9);
});
