/** all-MiniLM-L6-v2 on one thread and on two: sentences one at a time, and in batches. */
import { table } from "./support/measure.ts";
import { denoPeer, needsPython, ourRun, pythonPeer } from "./support/peers.ts";
import { download, evenly, MINILM, sentences } from "./support/pretrained.ts";

needsPython();
const texts = sentences("en", 256);
const request = {
  task: "embed",
  folder: await download(MINILM),
  onnx: await download("Xenova/all-MiniLM-L6-v2", /\.json$|model(_quantized)?\.onnx$/),
  texts,
  singles: evenly(texts, 25),
};

type Timings = Record<string, [number, number]>;
const rows = [];
for (const threads of [1, 2]) {
  const timings: Timings = {
    ...await ourRun<Timings>("embedding.ts", request, threads),
    ...await denoPeer<Timings>("transformers.ts", { ...request, threads }),
    ...await pythonPeer<Timings>("embed.py", { ...request, threads }),
  };
  const [[single, batch]] = Object.values(timings);
  for (const [name, [one, all]] of Object.entries(timings)) {
    rows.push([name, threads, one, one / single, all, all / batch]);
  }
}
const all = `${texts.length} sentences, ms`;
table(["runtime", "threads", "one sentence, ms", "÷ Ieum", all, "÷ Ieum"], rows);
