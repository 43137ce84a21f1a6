/** SmolLM2-135M-Instruct answers one question, greedily, on one thread and on two. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { settingsOf, tokenisersOf } from "../../core/models/pretrained/model.ts";
import { promptFor } from "../../core/models/pretrained/sequences.ts";
import { complete } from "../../core/tasks/complete/index.ts";
import { fastest, table } from "./support/measure.ts";
import { denoPeer, needsPython, pythonPeer, runJson } from "./support/peers.ts";
import { CACHE, download, SMOLLM } from "./support/pretrained.ts";

const TOKENS = 64;
const counts = [1, TOKENS];
const text = "I am planning a week on the south coast of Korea in October, and I like quiet " +
  "harbours and long walks. What should I pack, and why?";

needsPython();
const folder = await download(SMOLLM);
const model = await importFolder(folder);

// The number of threads is fixed when a process starts.
if (Deno.args[0] === "ours") {
  const completer = await complete.load(model);
  const times = [];
  for (const max_tokens of counts) {
    times.push(
      await fastest(async () => {
        const [{ stop }] = await completer.predict([{ text, max_tokens }]);
        if (stop !== "length") throw new Error("the answer is shorter than the peers' will be");
      }),
    );
  }
  console.log(JSON.stringify(times));
  Deno.exit();
}

const onnx = join(CACHE, "smollm2-peers");
const gguf = join(onnx, "q8_0.gguf");
if (!existsSync(gguf)) await pythonPeer("export_llama.py", { folder, out: onnx });
const ids = promptFor(settingsOf(model), (await tokenisersOf(model)).tokeniser, text).prefix;

/** At its fastest: with flash attention, and no BLAS. It leaves out choosing the tokens. */
async function llamaCpp(program: string, threads: number): Promise<number[]> {
  const tests = ["-p", ids.length, "-n", 0, "-pg", `${ids.length},${TOKENS - 1}`];
  const args = [
    "-m",
    gguf,
    "-t",
    threads,
    "-r",
    3,
    "-fa",
    1,
    "-dev",
    "none",
    "-o",
    "json",
    ...tests,
  ].map(String);
  const { stdout } = await new Deno.Command(program, { args }).output();
  return JSON.parse(new TextDecoder().decode(stdout))
    .map(({ samples_ns }: { samples_ns: number[] }) => Math.min(...samples_ns) / 1e6);
}

const llamaBench = Deno.env.get("IEUM_LLAMA_BENCH");
const rows = [];
for (const threads of [1, 2]) {
  const request = { task: "chat", onnx, text, ids, counts, threads };
  const own = ["run", "-A", import.meta.filename!, "ours"];
  const timings: Record<string, number[]> = {
    "Ieum, int8": await runJson(Deno.execPath(), own, {}, { IEUM_THREADS: `${threads}` }),
  };
  for (const dtype of ["int8", "uint8", "fp32"]) {
    timings[`transformers.js, WASM, ${dtype}`] = await denoPeer("transformers.ts", {
      ...request,
      dtype,
    });
  }
  timings["native onnxruntime, int8"] = await pythonPeer("chat.py", request);
  if (llamaBench) timings["llama.cpp, q8_0"] = await llamaCpp(llamaBench, threads);
  const [[, ours]] = Object.values(timings);
  for (const [name, [first, all]] of Object.entries(timings)) {
    rows.push([name, threads, first, (all - first) / (TOKENS - 1), all, all / ours]);
  }
}
table([
  "runtime",
  "threads",
  `${ids.length}-token prompt, ms`,
  "each token after, ms",
  `all ${TOKENS}, ms`,
  "÷ Ieum",
], rows);
