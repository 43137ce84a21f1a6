/** all-MiniLM-L6-v2 on one thread. Ieum is timed through HTTP, and the peer in process. */
import { importFolder } from "../../core/tasks/pretrained/import.ts";
import { fastest, table } from "./support/measure.ts";
import { denoPeer } from "./support/peers.ts";
import { download, evenly, MINILM, sentences, serverWith } from "./support/pretrained.ts";

const texts = sentences("en", 1_000);
const singles = evenly(texts, 25);

async function ours(): Promise<[number, number]> {
  await using server = await serverWith({ "embed-en": await importFolder(await download(MINILM)) });
  const single = await fastest(async () => {
    for (const text of singles) await server.client.predict("embed", { text });
  }, { seconds: 3 });
  const inputs = texts.map((text) => ({ text }));
  return [
    single / singles.length,
    await fastest(() => server.client.predictAll("embed", inputs), { runs: 2 }),
  ];
}

const [one, all] = await ours();
const onnx = await download("Xenova/all-MiniLM-L6-v2", /\.json$|model_quantized/);
const peers = await denoPeer<Record<string, [number, number]>>("transformers.ts", {
  task: "embed",
  onnx,
  texts,
  singles,
});
table(
  ["runtime", "one sentence, ms", "÷ Ieum", "1,000 sentences, ms", "÷ Ieum"],
  Object.entries({ "Ieum, int8": [one, all], ...peers }).map((
    [name, [a, b]],
  ) => [name, a, a / one, b, b / all]),
);
