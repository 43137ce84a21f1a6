/**
 * Four LoRA models of one base in one server: each with its adapters merged into a copy of the base,
 * against adapters served beside one shared base. Linux only.
 */
import { mixSeed, normalValues } from "../../core/compute/random.ts";
import { storedTensor } from "../../core/formats/model.ts";
import { runThrough } from "../../core/models/pretrained/filling.ts";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { finishPhases, isTuned, startTuning } from "../../core/models/pretrained/tuning.ts";
import { tasks } from "../../core/tasks/registry.ts";
import { memoryOf } from "../support/process.ts";
import { fastest, table } from "./support/measure.ts";
import { download, MULTILINGUAL, sentences, serverWith, T5 } from "./support/pretrained.ts";

/** Adapters too small to change what a decoder writes, so that both forms do the same work. */
async function adapted(base, seed, format) {
  let model = startTuning(base, { tuning: "lora", lora_rank: 8 }, seed);
  model.config.pretrained.format = format;
  Object.keys(model.tensors).filter(isTuned).forEach((name, index) => {
    const { shape } = model.tensors[name];
    const values = normalValues(shape[0] * shape[1], 0.003, mixSeed(seed, index));
    model.tensors[name] = storedTensor("F32", shape, values);
  });
  for (const phase of finishPhases) model = await runThrough(phase, model);
  // Serving reads no f32 matrix, and uploading them would take minutes.
  const isServed = ([key]) => !(key.replace(/^full/, "int8") in model.tensors && /^full/.test(key));
  const tensors = Object.fromEntries(Object.entries(model.tensors).filter(isServed));
  return { ...model, tensors, task: base.task };
}

/** The ms that a text takes in this process, merged and shared, measured by turns. */
async function timesOf(task, base, inputs) {
  const { load } = await tasks[task]();
  const predictors = [await load(await adapted(base, 1, 1)), await load(await adapted(base, 1, 2))];
  const times = [Infinity, Infinity];
  for (let turn = 0; turn < 12; turn++) {
    const ms = await fastest(async () => {
      for (const input of inputs) await predictors[turn % 2].predict([input]);
    }, { runs: 1, seconds: 0 });
    times[turn % 2] = Math.min(times[turn % 2], ms / inputs.length);
  }
  predictors.forEach((predictor) => predictor.close());
  return times;
}

const texts = sentences("en", 8);
const rows = [];
for (
  const [name, task, inputOf] of [
    [MULTILINGUAL, "embed", (text) => ({ text })],
    [T5, "complete", (text) => ({ text: `translate English to German: ${text}`, max_tokens: 24 })],
  ]
) {
  const base = await importFolder(await download(name));
  const times = await timesOf(task, base, texts.map(inputOf));
  for (const [form, format] of [["merged", 1], ["shared", 2]]) {
    const models = {};
    for (const seed of [1, 2, 3, 4]) models[`m${seed}`] = await adapted(base, seed, format);
    await using server = await serverWith(models, { IEUM_CACHE_MB: "2000" });
    const ask = (model, text) => server.client.predict(task, { ...inputOf(text), model });
    await ask("m1", texts[0]);
    const [before, start] = [memoryOf(server).now, performance.now()];
    for (const model of ["m2", "m3", "m4"]) await ask(model, texts[0]);
    const [loadMs, added] = [(performance.now() - start) / 3, (memoryOf(server).now - before) / 3];
    rows.push([name.split("/")[1], form, added, loadMs, times[format - 1]]);
  }
}
table(
  ["base", "adapters", "MB for each further model", "its first request, ms", "ms a text"],
  rows,
);
