import assert from "node:assert/strict";
import { cp } from "node:fs/promises";
import { exportFiles } from "../../core/models/pretrained/export.ts";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { tokenisersOf } from "../../core/models/pretrained/model.ts";
import { compare } from "./parity.ts";
import { ENCODERS, expectedOf, TINY, tinyFolder, tinyModel, writeFolder, WRITERS } from "./tiny.ts";

for (const family of [...WRITERS, ...ENCODERS]) {
  Deno.test(`${family} gives PyTorch's outputs and gradients, and again after an export`, async () => {
    const model = await tinyModel(family);
    assert.equal(model.task, WRITERS.includes(family) ? "complete" : "embed");
    const errors = await compare(model, await expectedOf(family));
    assert.ok(errors.outputError < 5e-5 && errors.gradientError < 2e-4, JSON.stringify(errors));
    const again = await importFolder(await writeFolder(exportFiles(model)));
    assert.deepEqual(await compare(again, await expectedOf(family)), errors);
  });
}

Deno.test("an export spells floats as floats, which transformers insists on", async () => {
  const folder = await writeFolder(exportFiles(await tinyModel("t5", { languages: ["en"] })));
  assert.match(await Deno.readTextFile(`${folder}/config.json`), /"initializer_factor":1\.0,/);
});

Deno.test("Marian's SentencePiece files cut each side as transformers does, after an export too", async () => {
  const folder = await tinyFolder("marian", { "tokenizer.json": null });
  await cp(`${TINY}/tokenisers/two_sides`, folder, { recursive: true });
  const expected = JSON.parse(await Deno.readTextFile(`${folder}/expected.json`));
  const model = await importFolder(await writeFolder(exportFiles(await importFolder(folder))));
  const { tokeniser, outputTokeniser } = await tokenisersOf(model);
  assert.deepEqual(tokeniser.framed(tokeniser.ids(expected.source)), expected.input_ids);
  assert.deepEqual(tokeniser.framed(outputTokeniser.ids(expected.target)), expected.labels);
  assert.equal(tokeniser.decode(expected.labels), expected.target);
  await Deno.writeTextFile(`${folder}/target.spm`, "version https://git-lfs");
  await assert.rejects(importFolder(folder), /target.spm is not a SentencePiece model/);
});
