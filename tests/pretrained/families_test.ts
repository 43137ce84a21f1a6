import assert from "node:assert/strict";
import { exportFiles } from "../../core/tasks/pretrained/export.ts";
import { importFolder } from "../../core/tasks/pretrained/import.ts";
import { compare } from "./parity.ts";
import { ENCODERS, expectedOf, tinyModel, writeFolder, WRITERS } from "./tiny.ts";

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
