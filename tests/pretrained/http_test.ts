import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { readModelFile } from "../../core/formats/model-file.ts";
import { Transformer } from "../../core/nn/transformer/model.ts";
import { settingsOf } from "../../core/models/pretrained/model.ts";
import { assertProblem, eventually, testServer, tickUntilIdle } from "../support/server.ts";
import { mockHub } from "./mock-hub.ts";
import { tinyFolder } from "./tiny.ts";

Deno.test("pretrained models through HTTP", async (t) => {
  await using server = await testServer({ IEUM_WORKER: "off" });
  const { client } = server;

  await t.step("an import cut into slices goes live as the default model", async () => {
    for (const [name, family] of [["embed-ko", "xlm-roberta"], ["complete", "gpt2"]]) {
      await using _ = await mockHub(await tinyFolder(family));
      const { id } = await client.importModel(name, { source: "acme/tiny" });
      await tickUntilIdle(client);
      const { status, error } = await client.job(id);
      assert.equal(status, "succeeded", error);
    }
    const { embedding, model } = await client.predict("embed", { text: "민수는 부산에 산다" });
    assert.deepEqual([embedding.length, model], [8, "embed-ko@1"]);
  });

  await t.step(
    "an import pruned to a corpus is smaller, and embeds that corpus as before",
    async () => {
      const text = "The ferry leaves the harbour.";
      await client.upload("ferries", JSON.stringify({ text }), { kind: "text" });
      await using _ = await mockHub(await tinyFolder("xlm-roberta"));
      await client.importModel("pruned", { source: "acme/tiny", corpora: ["ferries"] });
      await tickUntilIdle(client);
      const [whole, pruned] = await Promise.all(["embed-ko", "pruned"].map(async (model) => {
        const { embedding } = await client.predict("embed", { text, model });
        const file = await readModelFile(await (await client.exportModel(model)).bytes());
        return { embedding, tokens: settingsOf(file).transformer.vocabulary };
      }));
      assert.deepEqual(pruned.embedding, whole.embedding);
      assert.ok(pruned.tokens < whole.tokens);
    },
  );

  await t.step("what cannot be done is refused with the cause", async () => {
    await using _ = await mockHub(
      await tinyFolder("bert", { "config.json": { model_type: "gemma" } }),
    );
    await assertProblem(
      client.importModel("big", { source: "acme/tiny" }),
      422,
      /gemma is not supported/,
    );
    await assertProblem(
      client.predict("embed", { text: "no English model yet" }),
      404,
      /shared-encoder/,
    );
    await assertProblem(client.predict("complete", { text: "q".repeat(500) }), 422, /at most 128/);
  });

  await t.step("a stream stops computing when its client leaves", async () => {
    const { logits } = Transformer.prototype;
    let steps = 0;
    // Each step takes as long as a real model's.
    Transformer.prototype.logits = function (x) {
      steps++;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
      return logits.call(this, x);
    };
    try {
      const request = { text: "q", max_tokens: 120, sampling: { seed: 1, top_k: 5 } };
      assert.equal((await client.predict("complete", request)).stop, "length");
      const [whole, idle] = [steps, tf.memory().numTensors];
      const response = await server.fetch("/v1/complete", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ ...request, stream: true }),
      });
      for await (const _ of response.body!) if (steps > whole) break;
      await eventually(() => tf.memory().numTensors === idle);
      assert.ok(steps - whole < whole / 2, `${steps - whole} of ${whole} steps ran`);
    } finally {
      Transformer.prototype.logits = logits;
    }
  });
});
