/** all-MiniLM-L6-v2 on one thread. */
import { embed } from "../../core/tasks/embed/index.ts";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { fastest, onOneCore, table } from "./support/measure.ts";
import { denoPeer } from "./support/peers.ts";
import { download, evenly, MINILM, sentences, serverWith } from "./support/pretrained.ts";

const texts = sentences("en", 1_000);
const singles = evenly(texts, 25);

const model = await importFolder(await download(MINILM));

async function timings(time: typeof fastest, embedAll: (inputs: { text: string }[]) => unknown) {
  const single = await time(async () => {
    for (const text of singles) await embedAll([{ text }]);
  }, { seconds: 3 });
  return [
    single / singles.length,
    await time(() => embedAll(texts.map((text) => ({ text }))), { runs: 2 }),
  ];
}

async function throughHttp() {
  await using server = await serverWith({ "embed-en": model });
  return await timings(fastest, (inputs) => server.client.predictAll("embed", inputs));
}

const [one, all] = await timings(onOneCore, (await embed.load(model)).predict);
const served = await throughHttp();
const onnx = await download("Xenova/all-MiniLM-L6-v2", /\.json$|model_quantized/);
const peers = await denoPeer<Record<string, [number, number]>>("transformers.ts", {
  task: "embed",
  onnx,
  texts,
  singles,
});
table(
  ["runtime", "one sentence, ms", "÷ Ieum", "1,000 sentences, ms", "÷ Ieum"],
  Object.entries({ "Ieum, int8": [one, all], "the same through HTTP": served, ...peers }).map((
    [name, [a, b]],
  ) => [name, a, a / one, b, b / all]),
);
