import assert from "node:assert/strict";
import { Client } from "../../library/client.ts";
import { testServer, uploadRows } from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";

Deno.test("problem documents, and a key's own access", async (t) => {
  await using server = await testServer({ IEUM_WORKER: "off" }, { starters: null });
  const { client } = server;
  const problemOf = (call) => call.then(() => assert.fail("accepted"), ({ problem }) => problem);
  const faultsOf = async (call) => {
    const { code, errors } = await problemOf(call);
    assert.equal(code, "invalid_input");
    return errors.map(({ pointer, code, limit }) => [pointer, code, limit ?? []].flat().join(" "));
  };

  await t.step("point at each field, with a code and any limit", async () => {
    const triples = [{ subject: "a", predicate: " " }, { subject: 1, predicate: "p", object: 1 }];
    assert.deepEqual(
      await faultsOf(client.predict("graph-to-text", { triples, style: "rude", "a/b": 1 })),
      [
        "/triples/0/predicate blank",
        "/triples/0/object required",
        "/triples/1/subject wrong_type",
        "/style not_one_of",
        "/a~1b unknown_field",
      ],
    );
    assert.deepEqual(await faultsOf(client.corpora({ limit: 1_001 })), ["/limit too_big 1000"]);
    const job = { task: "toy", model: "m" };
    assert.deepEqual(await faultsOf(client.train(job)), ["/corpora required"]);
    assert.deepEqual(await faultsOf(client.train({ ...job, corpora: [] })), ["/corpora too_few 1"]);
    await uploadRows(client, "c", toyExamples(0, 30));
    assert.deepEqual(
      await faultsOf(client.train({ ...job, corpora: ["c"], options: { extra: 1 } })),
      ["/options/extra unknown_field"],
    );
  });

  await t.step("point at a field that was refused later, also inside a batch", async () => {
    const schedule = { task: "toy", model: "m", corpora: ["c"], cron: "never" };
    assert.deepEqual(await faultsOf(client.schedule("s", schedule)), ["/cron invalid"]);
    assert.deepEqual(
      await faultsOf(client.predictAll("toy", [{ predicate: "p1" }, { predicate: "what" }])),
      ["/inputs/1/predicate invalid"],
    );
    assert.deepEqual(
      await faultsOf(client.predictFrom("graph-to-text", "<a", "text/turtle")),
      [" invalid"],
    );
  });

  await t.step("have a code for every other refusal", async () => {
    const calls = {
      not_found: () => client.corpus("none"),
      unauthorized: () => new Client(server.url, "wrong").corpora(),
      conflict: () => client.upload("c", "a", { kind: "text" }),
      unreadable_file: () => client.uploadModel("m", "not a model"),
    };
    for (const [code, call] of Object.entries(calls)) {
      assert.equal((await problemOf(call())).code, code);
    }
  });

  await t.step("a key is told of the models that it may use, and no others", async () => {
    const { key } = await client.createKey({ name: "k", scope: "inference", models: ["rules"] });
    const { scope, every_model, models } = await new Client(server.url, key).access();
    assert.deepEqual([scope, every_model], ["inference", false]);
    assert.deepEqual(Object.values(models).flat(), ["rules"]);
    assert(Object.values((await client.access()).models).flat().length > 1);
  });
});
