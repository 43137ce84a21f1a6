/** Encoders that come with a head, against transformers' text-classification pipeline. */
import assert from "node:assert/strict";
import { storedTensor } from "../../core/formats/model.ts";
import { writeSafetensors } from "../../core/formats/safetensors.ts";
import { importFolder, inspectHub } from "../../core/models/pretrained/import.ts";
import { classify } from "../../core/tasks/classify/index.ts";
import { assertClose } from "../compute/oracle.ts";
import { trainInMemory } from "../support/phases.ts";
import { mockHub } from "./mock-hub.ts";
import { TINY, tinyFolder } from "./tiny.ts";

const { texts, classifiers } = JSON.parse(Deno.readTextFileSync(`${TINY}/settings.json`));

/** The head is a second shard. */
async function folderOf({ family, config, weights }, changes = {}) {
  const weight_map = { encoder: "model.safetensors", head: "head.safetensors" };
  const folder = await tinyFolder(family, {
    "config.json": { ...config, ...changes },
    "model.safetensors.index.json": { weight_map },
  });
  const tensors = Object.entries(weights).map((
    [name, [shape, values]],
  ) => [name, storedTensor("F32", shape, Float32Array.from(values.split(" ")))]);
  await Deno.writeFile(
    `${folder}/head.safetensors`,
    await writeSafetensors(Object.fromEntries(tensors)),
  );
  return folder;
}

async function labelsBy(model) {
  const classifier = await classify.load(model);
  const results = await classifier.predict(texts.map((text) => ({ text })));
  classifier.close();
  return results.flatMap(({ labels }) => labels);
}

function assertLabels(actual, expected, tolerance) {
  assert.deepEqual(actual.map(({ label }) => label), expected.map(({ label }) => label));
  assertClose(actual.map(({ score }) => score), expected.map(({ score }) => score), tolerance);
}

for (const each of classifiers) {
  Deno.test(`a ${each.family} classifier imports with its head and gives transformers' scores`, async () => {
    const model = await importFolder(await folderOf(each), { precision: "f32" });
    assert.equal(model.task, "classify");
    assertLabels(await labelsBy(model), each.labels.flat(), 1e-5);
  });
}

Deno.test("a head is left out if asked or if it gives one number, and must fit its labels", async () => {
  const [bert] = classifiers;
  await using _ = await mockHub(await folderOf(bert));
  assert.equal((await inspectHub({ source: "acme/tiny" })).task, "classify");
  assert.equal((await inspectHub({ source: "acme/tiny", head: false })).task, "embed");
  assert.equal((await importFolder(await folderOf(bert, { id2label: { 0: "a" } }))).task, "embed");
  await assert.rejects(
    importFolder(await folderOf(bert, { id2label: { 0: "a", 1: "b" } })),
    /classifier.weight is F32\[3,8\].*\[2,8\]/,
  );
});

Deno.test("training goes on from an imported head, and can add a label to it", async () => {
  const [bert] = classifiers;
  const base = await importFolder(await folderOf(bert), { precision: "f32" });
  const corpus = (labels) => texts.map((text, i) => ({ text, label: labels[i] }));
  const still = { max_steps: 1, learning_rate: 1e-8, ngrams: false };
  const kept = await trainInMemory(classify, corpus(["low", "high"]), { base, options: still });
  assertLabels(await labelsBy(kept), bert.labels.flat(), 1e-3);

  const options = { epochs: 60, max_steps: 60, batch_size: 2, learning_rate: 0.03, ngrams: false };
  const grown = await labelsBy(
    await trainInMemory(classify, corpus(["new", "mid"]), { base, options }),
  );
  assert.deepEqual([grown.length, grown[0].label, grown[4].label], [8, "new", "mid"]);
});
