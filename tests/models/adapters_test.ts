import assert from "node:assert/strict";
import { memory } from "@tensorflow/tfjs-core";
import { readModelFile, streamModelFile } from "../../core/formats/model-file.ts";
import { runThrough } from "../../core/models/pretrained/filling.ts";
import { settingsOf } from "../../core/models/pretrained/model.ts";
import { loadPretrained } from "../../core/models/pretrained/serving.ts";
import { finishPhases } from "../../core/models/pretrained/tuning.ts";
import { write } from "../../core/models/pretrained/writer.ts";
import { tensorsWhere } from "../../core/models/tensors.ts";
import { tinyModel, tune } from "../pretrained/tiny.ts";

const base = await tinyModel("t5");
const [one, other] = [(await tune(base, "lora", 2)).model, (await tune(base, "lora", 6)).model];
const MATRIX = "encoder.0.self.query";

async function scoreOf(loaded) {
  const [[{ logProbability }]] = await write(loaded, [{ text: "ferry" }], {
    beam: 1,
    maxLength: 3,
  });
  return logProbability;
}

async function scoreAlone(model) {
  const loaded = await loadPretrained(model);
  return await scoreOf(loaded).finally(loaded.serving.close);
}

async function throughFile(model) {
  const file = ReadableStream.from(streamModelFile({ ...model, task: "complete", metrics: {} }));
  return await readModelFile(await new Response(file).bytes());
}

Deno.test("adapters share one loaded base, answer as they do alone, and free it with the last", async () => {
  const models = [base, one, await throughFile(other)];
  const alone = [];
  for (const model of models) alone.push(await scoreAlone(model));
  assert.equal(new Set(alone).size, 3);

  const before = memory().numTensors;
  const loaded = await Promise.all(models.map(loadPretrained));
  assert.equal(new Set(loaded.map(({ serving }) => serving.weights[MATRIX])).size, 1);
  assert.equal(new Set(loaded.map(({ tokeniser }) => tokeniser)).size, 1);
  for (const [index, each] of loaded.entries()) {
    assert.equal(await scoreOf(each), alone[index]);
    each.serving.close();
    each.serving.close();
  }
  assert.equal(memory().numTensors, before);
});

Deno.test("a model whose weights differ has a base of its own", async () => {
  const loaded = await Promise.all([base, (await tune(base, "full", 1)).model].map(loadPretrained));
  assert.notEqual(loaded[0].serving.weights[MATRIX], loaded[1].serving.weights[MATRIX]);
  for (const { serving } of loaded) serving.close();
});

Deno.test("a model of 0.2, with its adapters merged in, shares the base once it is continued", async () => {
  let merged = {
    config: { pretrained: { ...settingsOf(one), format: 1 } },
    tensors: tensorsWhere(one, (key) => !key.startsWith("int8/")),
  };
  for (const phase of finishPhases) merged = await runThrough(phase, merged);
  const models = [base, merged, (await tune(merged, "lora", 1)).model];
  const loaded = await Promise.all(models.map(loadPretrained));
  const [bare, old, continued] = loaded.map(({ serving }) => serving.weights[MATRIX]);
  assert.notEqual(old, bare);
  assert.equal(continued, bare);
  for (const { serving } of loaded) serving.close();
});

Deno.test("a base that failed to load is tried again", async () => {
  const hashed = (read) => ({
    ...base,
    tensors: {
      ...base.tensors,
      "file/tokenizer.json": { ...base.tensors["file/tokenizer.json"], hash: "same", ...read },
    },
  });
  await assert.rejects(loadPretrained(hashed({ read: () => Promise.reject(new Error("gone")) })));
  assert.equal(await scoreAlone(hashed({})), await scoreAlone(base));
});
