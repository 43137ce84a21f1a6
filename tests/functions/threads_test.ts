import assert from "node:assert/strict";
import { streamModelFile } from "../../core/formats/model-file.ts";
import { storedTensor } from "../../core/formats/model.ts";
import { takeTurn } from "../../core/nn/pacer.ts";
import { predictJoined } from "../../functions/_shared/joined.ts";
import { assertProblem, eventually, testServer } from "../support/server.ts";

/** A toy model that gives one colour, by its index, for every predicate. */
function upload(client, name, colour, ballast = 1) {
  const weights = new Float32Array(64).map((_, i) => +(i % 4 === colour));
  const tensors = {
    weights: storedTensor("F32", [64], weights),
    ballast: storedTensor("I8", [ballast], new Int8Array(ballast)),
  };
  const file = streamModelFile({ task: "toy", config: {}, tensors, metrics: {} });
  return client.uploadModel(name, ReadableStream.from(file));
}

Deno.test("under load, other threads answer as the main one does", async (t) => {
  await using server = await testServer({ IEUM_WORKER: "off", IEUM_THREADS: "2" }, {
    starters: null,
  });
  const { client, runtime: { replicas } } = server;
  const crowd = (ask) => Promise.all(Array.from({ length: 12 }, (_, i) => ask(i)));
  /** Repeats `ask` until a replica has had a part in it. */
  const untilShared = (ask) => {
    const before = replicas.answered;
    return eventually(async () => (await ask(), replicas.answered > before));
  };
  const allAre = (model, text) => async () => {
    const results = await crowd(() => client.predict("toy", { model, predicate: "slow" }));
    assert.deepEqual(new Set(results.map((result) => result.text)), new Set([text]));
  };

  await t.step("a lone request stays on the main thread", async () => {
    await upload(client, "paint", 1);
    for (let i = 0; i < 10; i++) await client.predict("toy", { model: "paint", predicate: "p1" });
    assert.equal(replicas.answered, 0);
  });

  await t.step("a model made again under the same name and version serves at once", async () => {
    await untilShared(allAre("paint", "green"));
    await server.fetch("/v1/models/paint", { method: "DELETE" });
    await upload(client, "paint", 2);
    await untilShared(allAre("paint", "blue"));
  });

  await t.step("a bad input gets its own error, and fails no other", async () => {
    await untilShared(() =>
      crowd((i) => {
        const asked = client.predict("toy", { model: "paint", predicate: i % 2 ? "slow" : "?" });
        return i % 2 ? asked : assertProblem(asked, 422, /\? is unknown/);
      })
    );
  });

  await t.step("a batch is shared, keeps its order, and names its first bad input", async () => {
    const inputs = Array.from({ length: 60 }, () => ({ predicate: "slow" }));
    await untilShared(async () => {
      const mixed = inputs.map((input, i) => ({ ...input, model: i % 3 ? "paint" : "always-red" }));
      const texts = (await client.predictAll("toy", mixed)).map(({ text }) => text);
      assert.deepEqual(texts, mixed.map((_, i) => i % 3 ? "blue" : "red"));
    });
    const bad = inputs.map((input, i) => i < 10 ? input : { predicate: "?" });
    await assertProblem(client.predictAll("toy", bad), 422, /inputs\[10\]/);
  });

  await t.step("stored settings apply there, from the moment they change", async () => {
    const triples = [{ subject: "Mina", predicate: "pet", object: "Bori" }];
    for (const verb of ["feeds", "walks"]) {
      const body = JSON.stringify({ predicate: "pet", template: `{subject} ${verb} {object}.` });
      assert.equal((await server.fetch("/v1/phrasings", { method: "PUT", body })).status, 200);
      await untilShared(() =>
        crowd(async () => {
          const { text } = await client.predict("graph-to-text", { model: "rules", triples });
          assert.equal(text, `Mina ${verb} Bori.`);
        })
      );
    }
  });

  await t.step("a large model is not copied", async () => {
    await upload(client, "large", 3, 2 ** 24);
    const before = replicas.answered;
    for (let i = 0; i < 3; i++) await allAre("large", "grey")();
    assert.equal(replicas.answered, before);
  });
});

Deno.test("requests that wait for one large model share a pass, and not their errors", async () => {
  const passes = [];
  const predictor = {
    predict: (inputs) =>
      Promise.try(() => {
        passes.push(inputs.join(""));
        if (inputs.includes("!")) throw new Error("bad");
        return inputs.map((input) => input.toUpperCase());
      }),
  };
  const ask = (inputs) =>
    Promise.all(inputs.map(async (input) => {
      await takeTurn();
      return predictJoined(predictor, input, new AbortController().signal).catch(() => "failed");
    }));
  assert.deepEqual(await ask(["a"]), ["A"]);
  assert.deepEqual(await ask([..."bcde"]), [..."BCDE"]);
  assert.deepEqual(passes, ["a", "bcde"]);
  assert.deepEqual(await ask([..."f!g"]), ["F", "failed", "G"]);
});
