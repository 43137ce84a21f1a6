// A model file of release 0.2, as released/record.ts wrote it.
import assert from "node:assert/strict";
import { readModelFile } from "../../../core/formats/model-file.ts";
import { graphToText } from "../../../core/tasks/graph-to-text/index.ts";
import { graph } from "./support.ts";

Deno.test("a model of 0.2 words what it learned, and the grammar guesses the rest", async () => {
  const file = await Deno.readFile(new URL("released/0.2.safetensors", import.meta.url));
  const predictor = await graphToText.load(await readModelFile(file));
  const inputs = ["Crate 9 | depot | Dock Z", "Crate 9 | fumigatedBy | Ada Lund"]
    .map((text) => ({ triples: graph(text) }));
  const outputs = await predictor.predict(inputs).finally(() => predictor.close());
  assert.deepEqual(outputs.map(({ text, guessed }) => [text, guessed]), [
    ["Crate 9 waits at Dock Z.", []],
    ["Crate 9 was fumigated by Ada Lund.", [0]],
  ]);
});
