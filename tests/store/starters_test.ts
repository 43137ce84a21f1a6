import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { splitAdapter, twinOf } from "../../core/formats/adapter-file.ts";
import { readModelFile, streamModelFile } from "../../core/formats/model-file.ts";
import { storedTensor } from "../../core/formats/model.ts";
import { getVersion, probesOf } from "../../core/store/models.ts";
import { starters } from "../../core/store/schema.ts";
import { seedStarters } from "../../core/store/starters.ts";
import { tinyModel } from "../pretrained/tiny.ts";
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

  await t.step("an adapter goes live once its own encoder is there, and stays live", async () => {
    const encoder = { ...await tinyModel("bert"), metrics: {} };
    const arrive = async (model) => {
      const file = ReadableStream.from(streamModelFile({ ...model, task: "embed", metrics: {} }));
      await client.uploadModel("shared-encoder", file, { live: true });
      await seed();
    };
    const starter = await readModelFile(await Deno.readFile(`${folder}/untouched.safetensors`));
    const head = storedTensor("F32", [1], Float32Array.of(1));
    const tensors = { ...encoder.tensors, ...starter.tensors, head };
    const adapter = await splitAdapter({ ...encoder, task: "toy", tensors }, starter);
    assert.deepEqual(Object.keys(adapter.tensors), ["head"]);
    await Deno.mkdir(`${folder}/adapters`);
    for (const name of ["untouched", "trained", "deleted"]) {
      const own = name === "untouched" ? await twinOf(adapter, "trained") : adapter;
      const file = ReadableStream.from(streamModelFile(own));
      await Deno.writeFile(`${folder}/adapters/${name}.safetensors`, file);
    }
    const alone = streamModelFile(await splitAdapter({ ...encoder, task: "toy", tensors }));
    await Deno.writeFile(`${folder}/adapters/alone.safetensors`, ReadableStream.from(alone));
    const shipped = async () => (await state()).filter((line) => /^(tra|unt|del)/.test(line));
    await seed();
    await arrive(await tinyModel("xlm-roberta"));
    assert.deepEqual(await shipped(), ["trained 2 of 3", "untouched 2 of 2"]);
    await arrive(encoder);
    assert.deepEqual(await shipped(), ["trained 2 of 4", "untouched 3 of 3"]);
    assert.equal((await state())[0], "alone 1 of 1");
    const whole = await readModelFile(await (await client.exportModel("untouched")).bytes());
    assert.deepEqual(Object.keys(whole.tensors).sort(), Object.keys(tensors).sort());
    assert.deepEqual(whole.probes, toyExamples(0, 3));

    await Deno.writeTextFile(`${folder}/colours.jsonl`, jsonLines(toyExamples(0, 4)));
    await seed();
    assert.deepEqual(await shipped(), ["trained 2 of 4", "untouched 3 of 3"]);
  });
});
