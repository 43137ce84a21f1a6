/** Greedy T5-small on WebNLG inputs, on one thread and on two. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { table } from "./support/measure.ts";
import { denoPeer, needsPython, ourRun, pythonPeer } from "./support/peers.ts";
import { CACHE, download, T5, webNlgInputs } from "./support/pretrained.ts";

needsPython();
const folder = await download(T5);
const onnx = join(CACHE, "t5-small-onnx");
if (!existsSync(onnx)) {
  await pythonPeer("export_onnx.py", { folder, out: onnx }, "IEUM_PYTHON_OPTIMUM");
}
const texts = await webNlgInputs(8);

/** Milliseconds for each token written: one text at a time, and all in one batch. */
type Timings = Record<string, [number, number]>;
const rows = [];
for (const threads of [1, 2]) {
  const request = { task: "generate", folder, onnx, texts, maxTokens: 32, threads };
  const timings: Timings = {
    ...await ourRun<Timings>("t5-generation.ts", request, threads),
    ...await denoPeer<Timings>("transformers.ts", request),
    ...await pythonPeer<Timings>("generate.py", request),
  };
  const [[single, batch]] = Object.values(timings);
  for (const [name, [one, all]] of Object.entries(timings)) {
    rows.push([name, threads, one, one / single, all, all / batch]);
  }
}
const batch = `batch of ${texts.length}`;
table(["runtime", "threads", "ms a token, one at a time", "÷ Ieum", batch, "÷ Ieum"], rows);
