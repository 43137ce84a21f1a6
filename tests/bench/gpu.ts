/** WebGPU against one WASM core on the same machine, each in a process of its own. */
import { tidy } from "@tensorflow/tfjs-core";
import { backendStatus, readValues } from "../../core/compute/backend.ts";
import { decode } from "../../core/nn/decoding/decode.ts";
import { loadServing } from "../../core/nn/decoding/serving.ts";
import { initWeights } from "../../core/nn/transformer/config.ts";
import { quantise } from "../../core/nn/weights.ts";
import { fastest, table } from "./support/measure.ts";
import { runJson } from "./support/peers.ts";
import { randomBatch, starter, t5Lora, trainingStep } from "./support/steps.ts";

type Results = Record<string, { ms: number; loss?: number }>;

async function measure(): Promise<Results> {
  const results: Results = {};
  const steps = [["starter", starter, 40], ["starter", starter, 400], [
    "T5-small LoRA",
    t5Lora,
    32,
  ]] as const;
  for (const [name, workload, pairs] of steps) {
    const { run } = await trainingStep(workload, pairs);
    const losses: number[] = [];
    const ms = await fastest(async () => losses.push(await run()), { runs: 2, seconds: 3 });
    results[`${name} step, ${pairs} pairs`] = { ms, loss: losses[1] };
  }

  const serving = await loadServing(t5Lora.config, await quantise(initWeights(t5Lora.config, 1)));
  const guide = {
    start: 0,
    input: (n: number) => [n],
    allowed: () => undefined,
    advance: (n: number) => n + 1,
    finished: (n: number) => n === 32,
  };
  for (const count of [1, 32]) {
    const { source } = randomBatch(t5Lora, count);
    const encode = async () => {
      const states = tidy(() => serving.model.encode(source));
      await readValues(states).finally(() => states.dispose());
    };
    results[`T5-small encoder, ${count} of 48 tokens`] = { ms: await fastest(encode, { runs: 2 }) };
    const write = () =>
      decode(serving, source, Array(count).fill(guide), { beam: 1, maxLength: 32 });
    results[`T5-small writes ${count} of 32 tokens`] = { ms: await fastest(write, { runs: 2 }) };
  }
  return results;
}

if (Deno.args[0] === "measure") {
  await new Response(Deno.stdin.readable).text();
  console.log(JSON.stringify(await measure()));
} else {
  Deno.env.set("IEUM_BACKEND", "auto");
  const { name, reason } = await backendStatus();
  console.log(name === "webgpu" ? `On ${reason}\n` : `Skipped: ${reason}.`);
  if (name === "webgpu") {
    const on = (IEUM_BACKEND: string) =>
      runJson<Results>(Deno.execPath(), ["run", "-A", import.meta.filename!, "measure"], null, {
        IEUM_BACKEND,
      });
    const [gpu, wasm] = await Promise.all([on("webgpu"), on("wasm")]);
    table(
      ["work", "WebGPU, ms", "WASM, ms", "ratio", "gap in the second step's loss"],
      Object.entries(gpu).map((
        [work, { ms, loss }],
      ) => [
        work,
        ms,
        wasm[work].ms,
        wasm[work].ms / ms,
        loss ? Math.abs(loss - wasm[work].loss!) : "",
      ]),
    );
  }
}
