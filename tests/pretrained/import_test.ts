import assert from "node:assert/strict";
import { join } from "node:path";
import { type ModelData, storedTensor } from "../../core/formats/model.ts";
import { writeSafetensors } from "../../core/formats/safetensors.ts";
import { importFolder, importPhases, inspectHub } from "../../core/models/pretrained/import.ts";
import { importRequestSchema } from "../../core/models/pretrained/request.ts";
import { byRows, joinRows, pickRows, splitRows } from "../../core/models/pretrained/rows.ts";
import { COMMIT, CONVERTED, mockHub } from "./mock-hub.ts";
import { tinyFolder } from "./tiny.ts";

/** Reopens each phase every other step, as slices do. */
async function runImport(options) {
  let state: ModelData = { config: {}, tensors: {} };
  for (const phase of importPhases) {
    for (let step = 0, done = false; !done;) {
      const stepper = await phase.open(state, { options } as never);
      do ({ done } = await stepper.step(step++)); while (!done && step % 2);
      state = await stepper.save();
    }
  }
  return state;
}

Deno.test("a hub import, reopened every few steps, fetches each part once and equals a folder's", async () => {
  const folder = await tinyFolder("bart");
  await using hub = await mockHub(folder);
  const { task, options } = await inspectHub({ source: "acme/tiny" });
  assert.deepEqual([task, options.revision], ["complete", COMMIT]);
  hub.failures = 1;
  const state = await runImport(options);
  const parts = hub.downloads.filter((request) => !/:[08]$/.test(request));
  assert.equal(new Set(parts).size, parts.length);
  const { tensors } = await importFolder(folder);
  assert.deepEqual(await writeSafetensors(state.tensors), await writeSafetensors(tensors));
});

Deno.test("an import waits out the hub's rate limit, and a request is told how long that is", async () => {
  const folder = await tinyFolder("bert");
  await using hub = await mockHub(folder);
  const { options } = await inspectHub({ source: "acme/tiny" });
  Object.assign(hub, { allowance: 20, windowSeconds: 3 });
  const { tensors } = await runImport(options);
  assert.deepEqual(
    await writeSafetensors(tensors),
    await writeSafetensors((await importFolder(folder)).tensors),
  );
  assert.ok(hub.refusals > 0 && hub.refusals <= 12, "only the requests under way are refused");

  await using busy = await mockHub(folder);
  Object.assign(busy, { allowance: 0, windowSeconds: 240 });
  await assert.rejects(inspectHub({ source: "acme/tiny" }), /rate limit.*again in 2\d\d s/);
});

Deno.test("weights come from the hub's own conversion, if that is of the commit asked for", async () => {
  await using hub = await mockHub(await tinyFolder("marian"));
  hub.convertedFrom = COMMIT;
  assert.equal((await inspectHub({ source: "acme/tiny" })).options.revision, CONVERTED);
  hub.convertedFrom = "an older commit";
  await assert.rejects(inspectHub({ source: "acme/tiny" }), /set revision to refs\/pr\/7\./);
  const { options } = await inspectHub({ source: "acme/tiny", revision: "refs/pr/7" });
  assert.equal(options.revision, CONVERTED);
});

Deno.test("a wrong name, revision or token is refused with advice", async () => {
  await using _ = await mockHub(await tinyFolder("bert"));
  await assert.rejects(inspectHub({ source: "acme/other" }), /404 for acme\/other@main/);
  await assert.rejects(
    inspectHub({ source: "acme/tiny", revision: "v9" }),
    /404 for acme\/tiny@v9/,
  );
  Deno.env.delete("HF_TOKEN");
  await assert.rejects(inspectHub({ source: "acme/tiny" }), /401.*needs HF_TOKEN/);
  for (const source of ["../etc", "a/../b", "a/b?c", "/tmp/model"]) {
    assert.ok(!importRequestSchema.safeParse({ source }).success, source);
  }
});

Deno.test("what cannot be imported is refused by name", async () => {
  const cases: [Record<string, object | null>, RegExp][] = [
    [
      { "config.json": { model_type: "gemma" } },
      /gemma is not supported; t5, mt5, bart.*xlm-roberta are/,
    ],
    [{ "config.json": { hidden_act: "mish" } }, /config.json: hidden_act/],
    [{ "config.json": { position_embedding_type: "relative_key" } }, /only absolute is supported/],
    [{ "config.json": { num_hidden_layers: 3 } }, /no tensor encoder.layer.2/],
    [{ "config.json": { num_attention_heads: 3 } }, /not a multiple of the number of heads/],
    [
      { "config.json": { intermediate_size: 11 } },
      /intermediate.dense.weight is F32\[10,8\].*\[11,8\]/,
    ],
    [{ "config.json": null }, /no config.json/],
    [{ "tokenizer.json": null }, /no tokenizer.json/],
    [{ "tokenizer.json": { normalizer: { type: "Rot13" } } }, /normalizer Rot13 is not supported/],
    [
      { "tokenizer.json": { added_tokens: [{ id: 900, content: "x", special: false }] } },
      /use 901 tokens/,
    ],
    [{ "model.safetensors": null }, /no model.safetensors; Ieum reads weights in safetensors only/],
    [
      { "modules.json": [{ path: "2_Dense", type: "models.Dense" }] },
      /module Dense is not supported/,
    ],
  ];
  for (const [files, message] of cases) {
    await assert.rejects(importFolder(await tinyFolder("bert", files)), message);
  }
  const folder = await tinyFolder("bert");
  await Deno.truncate(join(folder, "model.safetensors"), 9_000);
  await assert.rejects(importFolder(folder), /model.safetensors: .* has 9000 bytes/);
  await assert.rejects(importFolder(join(folder, "none")), /is not a folder/);
});

Deno.test("rows can be split, joined and picked across parts", async () => {
  const values = new Int32Array(5_000 * 1_000).map((_, i) => i);
  const parts = splitRows(byRows(storedTensor("I32", [5_000, 1_000], values)));
  assert.deepEqual(parts.map(({ shape }) => shape[0]), [2_098, 2_098, 804]);
  const rows = [0, 2_097, 2_098, 4_999];
  const picked = new Int32Array((await pickRows(joinRows(parts), rows).read()).buffer);
  assert.deepEqual(
    [...picked],
    rows.flatMap((row) => [...values.subarray(1_000 * row, 1_000 * (row + 1))]),
  );
});
