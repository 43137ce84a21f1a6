import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { streamModelFile } from "../../core/formats/model-file.ts";
import { storedTensor } from "../../core/formats/model.ts";
import { getVersion, probesOf } from "../../core/store/models.ts";
import { starters } from "../../core/store/schema.ts";
import { seedStarters } from "../../core/store/starters.ts";
import { testOnBoth } from "../support/databases.ts";
import { jsonLines, testServer, tickToSuccess, uploadRows } from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";

testOnBoth("starters", async (t, engine) => {
  await using server = await testServer({ engine, IEUM_WORKER: "off" }, { starters: null });
  const { client, runtime: { database } } = server;
  await using stack = new AsyncDisposableStack();
  const folder = await Deno.makeTempDir();
  stack.defer(() => Deno.remove(folder, { recursive: true }));

  const seed = () => seedStarters(database, pathToFileURL(`${folder}/`));
  /** A release whose starters all answer with colour number `colour`. */
  async function release(colour, names = ["untouched", "trained", "chosen", "deleted"]) {
    const values = new Float32Array(64).map((_, at) => Number(at % 4 === colour));
    const tensors = { weights: storedTensor("F32", [64], values) };
    for (const name of names) {
      const file = streamModelFile({ task: "toy", config: {}, metrics: {}, tensors });
      await Deno.writeFile(`${folder}/${name}.safetensors`, ReadableStream.from(file));
    }
    await Promise.all([seed(), seed()]);
  }
  const state = async () => {
    const models = await Promise.all(
      (await client.models()).data.map(({ name }) => client.model(name)),
    );
    return models.map(({ name, live, versions }) => `${name} ${live} of ${versions.length}`);
  };
  const colourBy = async (model) => (await client.predict("toy", { predicate: "p1", model })).text;

  await t.step("an install that kept no record of seeding gains only the probes", async () => {
    await release(0);
    const before = await state();
    await database.sql.delete(starters);
    await Deno.writeTextFile(`${folder}/probes.json`, '{"untouched": "colours.jsonl"}');
    await Deno.writeTextFile(`${folder}/colours.jsonl`, jsonLines(toyExamples(0, 3)));
    await seed();
    assert.deepEqual(await state(), before);
    const version = await getVersion(database.sql, "untouched");
    assert.deepEqual(await probesOf(database.sql, version), toyExamples(0, 3));
  });

  await t.step("a changed starter goes live only where the user has done nothing", async () => {
    await uploadRows(client, "colours", toyExamples(0, 100));
    const request = { task: "toy", corpora: ["colours"], promote: "always" };
    await tickToSuccess(client, client.train({ ...request, model: "trained" }));
    await tickToSuccess(client, client.train({ ...request, model: "own" }));
    await client.setLive("chosen", 1);
    await client.delete("models", "deleted");
    await seed();
    await release(2, ["untouched", "trained", "chosen", "deleted", "own"]);
    assert.deepEqual(
      await state(),
      ["chosen 1 of 2", "own 1 of 1", "trained 2 of 3", "untouched 2 of 2"],
    );
    assert.deepEqual([await colourBy("untouched"), await colourBy("untouched@1")], ["blue", "red"]);
  });

  await t.step("a deleted version of a starter stays deleted", async () => {
    const { ok } = await server.fetch("/v1/models/chosen/versions/2", { method: "DELETE" });
    assert(ok);
    await seed();
    assert.equal((await state())[0], "chosen 1 of 1");
  });
});
