import assert from "node:assert/strict";
import { readModelFile, streamModelFile } from "../../core/formats/model-file.ts";
import { tasks } from "../../core/tasks/registry.ts";
import { Predictors } from "../../functions/_shared/predictors.ts";
import { Recent } from "../../functions/_shared/recent.ts";
import { tinyModel } from "../pretrained/tiny.ts";
import { madeUpReviews } from "../support/made-up-reviews.ts";
import { jsonLines, testServer, tickToSuccess } from "../support/server.ts";

Deno.test("tuned models in a server", async (t) => {
  await using server = await testServer({ IEUM_WORKER: "off" }, { starters: null });
  const { client, runtime } = server;
  const exported = async (name) => readModelFile(await (await client.exportModel(name)).bytes());
  const upload = (name, model) =>
    client.uploadModel(name, ReadableStream.from(streamModelFile({ ...model, metrics: {} })));
  const train = (model, base, options) =>
    tickToSuccess(
      client,
      client.train({ task: "classify", model, base, corpora: ["reviews"], options }),
    );
  await upload("base", await tinyModel("bert"));
  await client.upload("reviews", jsonLines(madeUpReviews(20)), { kind: "labelled-text" });
  await train("first", "base", { max_steps: 1, ngrams: false, tuning: "lora", lora_rank: 1 });
  await train("second", "first", { max_steps: 1, dropout: 0.1 });

  await t.step("a job takes over its base's settings, but for those that it gives", async () => {
    const { config, tensors } = await exported("second");
    assert.partialDeepStrictEqual(config.trained.options, { ngrams: false, dropout: 0.1 });
    assert(!("ngrams" in tensors));
  });

  await t.step("the cache charges for a shared base once, and keeps whoever pays", async () => {
    const loads = [];
    const bytes = {};
    const counting = (task) => ({
      ...task,
      load(model) {
        const name = loads.push(task.name) - 1;
        for (const tensor of Object.values(model.tensors)) {
          const { read } = tensor;
          tensor.read = async (spare) => {
            const values = await read(spare);
            bytes[name] = (bytes[name] ?? 0) + values.length;
            return values;
          };
        }
        return task.load(model);
      },
    });
    const [embed, classify] = [counting(await tasks.embed()), counting(await tasks.classify())];
    async function use(maxBytes, ...uses) {
      const predictors = new Predictors(runtime.database, new Recent(), maxBytes);
      for (const [task, name] of uses) (await predictors.borrow(task, name))[Symbol.dispose]();
      predictors.unloadAll();
    }
    const [base, first, second] = [[embed, "base"], [classify, "first"], [classify, "second"]];
    await use(1e9, base, first, second);
    assert(bytes[1] < bytes[0] / 5 && bytes[2] === bytes[1], JSON.stringify(bytes));

    // There is room for the base and one adapter. The base is the longest unused, but stays.
    loads.length = 0;
    await use(bytes[0] + 1.5 * bytes[1], base, first, second, base);
    assert.deepEqual(loads, ["embed", "classify", "classify"]);
  });
});
