/** Real models against Python's transformers, before and after tuning. Arguments name others. */
import { join } from "node:path";
import type { ModelData } from "../../core/formats/model.ts";
import { readSafetensors } from "../../core/formats/safetensors.ts";
import { exportFiles } from "../../core/models/pretrained/export.ts";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { tokeniserSpecOf } from "../../core/models/pretrained/model.ts";
import { Tokeniser } from "../../core/text/tokenisers/tokeniser.ts";
import { compare } from "../pretrained/parity.ts";
import { ENCODERS, newFolder, tinyModel, tune, writeFolder, WRITERS } from "../pretrained/tiny.ts";
import { table } from "./support/measure.ts";
import { needsPython, pythonPeer } from "./support/peers.ts";
import { download, MINILM, MULTILINGUAL, sentences, SMOLLM, T5 } from "./support/pretrained.ts";

needsPython();
const lines = [...sentences("ko", 500), ...sentences("en", 500)];

async function against(folder: string, model: ModelData, texts = lines) {
  const out = join(await newFolder(), "expected.safetensors");
  await pythonPeer("reference.py", { folder, texts, out });
  const expected = await readSafetensors(await Deno.readFile(out));
  await Deno.remove(out);
  const tokeniser = new Tokeniser(await tokeniserSpecOf(model));
  const ids = JSON.parse(expected.metadata.ids);
  const equal = texts.filter((text, i) =>
    String(tokeniser.framed(tokeniser.ids(text))) === String(ids[i])
  );
  const { outputError, gradientError } = await compare(model, expected);
  return [
    `${equal.length} of ${texts.length}`,
    outputError.toExponential(1),
    gradientError.toExponential(1),
  ];
}

const rows = [];
const names = [
  ...[T5, "google/flan-t5-small", "distilbert/distilgpt2", SMOLLM, MINILM, MULTILINGUAL],
  ...["distilbert/distilbert-base-uncased", "sentence-transformers/all-mpnet-base-v2"],
];
for (const name of Deno.args.length > 0 ? Deno.args : names) {
  const folder = await download(name);
  const model = await importFolder(folder, { precision: "f32" });
  rows.push([name, ...await against(folder, model)]);
  const changed = model.task === "complete"
    ? (await tune(
      await importFolder(folder, { precision: "f32", languages: ["en"] }),
      "lora",
      2,
      0.002,
    )).model
    : await importFolder(folder, { precision: "f32", languages: ["ko", "en"] });
  const label = model.task === "complete" ? "pruned, tuned and exported" : "pruned and exported";
  rows.push([`… ${label}`, ...await against(await writeFolder(exportFiles(changed)), changed)]);
}
for (
  const family of [...WRITERS, ...ENCODERS].filter((name) =>
    !["t5", "gpt2", "bert", "llama", "distilbert", "mpnet"].includes(name)
  )
) {
  const model = await tinyModel(family);
  rows.push([
    `tiny ${family}, exported`,
    ...await against(await writeFolder(exportFiles(model)), model, []),
  ]);
}
table(
  ["model", "lines with equal ids", "largest output error", "largest gradient error, relative"],
  rows,
);
