import assert from "node:assert/strict";
import type { ModelData } from "../../core/formats/model.ts";
import { exportFiles } from "../../core/models/pretrained/export.ts";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { settingsOf } from "../../core/models/pretrained/model.ts";
import { pruneToTokens } from "../../core/models/pretrained/prune.ts";
import { loadPretrained } from "../../core/models/pretrained/serving.ts";
import { openTuning, startTuning } from "../../core/models/pretrained/tuning.ts";
import { write } from "../../core/models/pretrained/writer.ts";
import { assertClose } from "../compute/oracle.ts";
import { pairs, tinyModel, tune, writeFolder } from "./tiny.ts";

/** The log-probability that the served model gives the pairs' outputs. */
async function served(model: ModelData) {
  const loaded = await loadPretrained(model);
  const requests = pairs.map(({ input, output }) => {
    const ids = [...loaded.tokeniser.ids(output), loaded.settings.tokens!.end];
    return { text: input, allowed: (said: number[]) => [ids[said.length]] };
  });
  const results = await write(loaded, requests, { beam: 1, maxLength: 20 });
  loaded.serving.close();
  assert.deepEqual(results.map(([{ text }]) => text), ["noon", "Oslo"]);
  return results[0][0].logProbability + results[1][0].logProbability;
}

for (const family of ["t5", "bart", "gpt2"]) {
  for (const tuning of ["lora", "full"] as const) {
    Deno.test(`${family} learns by ${tuning} tuning, and serves, exports and continues what it learned`, async () => {
      const base = await tinyModel(family, { precision: "f32" });
      const { model, losses } = await tune(base, tuning, 8);
      assertClose([-losses[0]], [await served(base)], 1e-5);
      const learned = await served(model);
      assert.ok(-learned < 0.95 * losses[0], `${losses}`);
      const exported = await writeFolder(exportFiles(model));
      assertClose(
        [await served(await importFolder(exported, { precision: "f32" }))],
        [learned],
        1e-5,
      );
      for (const next of ["lora", "full"] as const) {
        assertClose((await tune(model, next, 1)).losses, [-learned], 1e-5);
      }
    });
  }
}

Deno.test("LoRA passes the frozen weights along unread, and serves its adapters beside them", async () => {
  const base = await tinyModel("t5");
  const { model } = await tune(base, "lora", 8);
  for (const [key, tensor] of Object.entries(base.tensors)) {
    assert.equal(model.tensors[key], tensor, key);
  }
  // The exported model has the adapters merged in, and so is rounded to int8 differently.
  const exported = await importFolder(await writeFolder(exportFiles(model)));
  assertClose([await served(model)], [await served(exported)], 0.02);
  assert(await served(model) > 0.95 * await served(base));
});

Deno.test("pairs too long for the model are left out", async () => {
  const tuner = await openTuning(
    startTuning(await tinyModel("gpt2"), { tuning: "lora", lora_rank: 2 }, 1),
  );
  const long = { input: "q ".repeat(100), output: "z ".repeat(100) };
  assert.equal(tuner.loss([long]), undefined);
  assert.equal(tuner.loss([long, ...pairs])!.count, tuner.loss(pairs)!.count);
  tuner.close();
});

for (const family of ["mt5", "bart"]) {
  Deno.test(`a pruned ${family} ranks the kept tokens as the whole one does`, async () => {
    const whole = await tinyModel(family, { precision: "f32" });
    async function ranking(model: ModelData) {
      const loaded = await loadPretrained(model);
      const ids = loaded.tokeniser.ids("the ferry 배는");
      const [ranked] = await write(loaded, [{
        text: "the ferry",
        allowed: () => [...new Set(ids)],
      }], { beam: 4, maxLength: 1 });
      loaded.serving.close();
      return {
        ids,
        texts: ranked.map(({ text }) => text),
        gaps: ranked.map(({ score }) => score - ranked[0].score),
      };
    }
    const before = await ranking(whole);
    const pruned = await pruneToTokens(whole, before.ids);
    assert.ok(settingsOf(pruned).transformer.vocabulary < settingsOf(whole).transformer.vocabulary);
    const after = await ranking(
      await importFolder(await writeFolder(exportFiles(pruned)), { precision: "f32" }),
    );
    assert.deepEqual(after.texts, before.texts);
    assertClose(after.gaps, before.gaps, 1e-4);
  });
}
