/** Greedy T5-small on WebNLG inputs, on one thread. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ModelData } from "../../core/formats/model.ts";
import { quantisePhase, runThrough } from "../../core/models/pretrained/filling.ts";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { tokenisersOf } from "../../core/models/pretrained/model.ts";
import { pruneToTokens } from "../../core/models/pretrained/prune.ts";
import { loadPretrained } from "../../core/models/pretrained/serving.ts";
import { write } from "../../core/models/pretrained/writer.ts";
import { rowsOf } from "../../fixtures/recipes/graph-to-text/corpora.ts";
import { onOneCore, table } from "./support/measure.ts";
import { denoPeer, needsPython, pythonPeer } from "./support/peers.ts";
import { CACHE, download, T5, webNlgInputs } from "./support/pretrained.ts";

needsPython();
const MAX_TOKENS = 32;
const folder = await download(T5);
const onnx = join(CACHE, "t5-small-onnx");
if (!existsSync(onnx)) {
  await pythonPeer("export_onnx.py", { folder, out: onnx }, "IEUM_PYTHON_OPTIMUM");
}
const texts = await webNlgInputs(12);

/** Milliseconds for each token written: one text at a time, and all in one batch. */
type Timings = Record<string, [number, number]>;

const whole = await importFolder(folder);

/** As a model that was pruned for tuning on WebNLG would be. Its outputs are not the others'. */
async function pruned(): Promise<ModelData> {
  const { tokeniser } = await tokenisersOf(whole);
  const corpus = (await rowsOf("webnlg")).map(({ example }) => example.text);
  const ids = new Set([...corpus, ...texts].flatMap((text) => tokeniser.ids(text)));
  return await runThrough(quantisePhase, await pruneToTokens(whole, ids));
}

async function ours(stored: ModelData): Promise<[number, number]> {
  const model = await loadPretrained(stored);
  async function msPerToken(batches: string[][]) {
    let tokens = 0;
    const ms = await onOneCore(async () => {
      tokens = 0;
      for (const batch of batches) {
        const written = await write(model, batch.map((text) => ({ text })), {
          beam: 1,
          maxLength: MAX_TOKENS,
        });
        for (const [best] of written) tokens += best.tokens.length + Number(best.ended);
      }
    }, { runs: 2 });
    return ms / tokens;
  }
  return [await msPerToken(texts.map((text) => [text])), await msPerToken([texts])];
}

const request = { folder, onnx, texts, maxTokens: MAX_TOKENS };
const timings: Timings = {
  "Ieum, int8": await ours(whole),
  "Ieum, int8, vocabulary pruned to WebNLG": await ours(await pruned()),
  ...await denoPeer<Timings>("transformers.ts", { ...request, task: "generate" }),
  ...await pythonPeer<Timings>("generate.py", request),
};
const [[single, batch]] = Object.values(timings);
table(
  ["runtime", "ms a token, one at a time", "÷ Ieum", `batch of ${texts.length}`, "÷ Ieum"],
  Object.entries(timings).map(([name, [one, all]]) => [name, one, one / single, all, all / batch]),
);
