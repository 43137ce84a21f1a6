import assert from "node:assert/strict";
import { storedTensor } from "../../core/formats/model.ts";
import { streamModelFile } from "../../core/formats/model-file.ts";
import { Predictors } from "../../functions/_shared/predictors.ts";
import { readSettings } from "../../functions/_shared/settings.ts";
import { testOnBoth, testOnServer } from "../support/databases.ts";
import {
  assertProblem,
  eventually,
  jsonLines,
  KEY,
  testServer,
  uploadRows,
} from "../support/server.ts";
import { toy, toyExamples } from "../support/toy-task.ts";

/** A toy model that always answers with the colour of this number. */
function modelFile(colour: number, name = "weights") {
  const weights = new Float32Array(64).map((_, at) => +(at % 4 === colour));
  const tensors = { [name]: storedTensor("F32", [64], weights) };
  const file = { task: "toy", config: { note: "한" }, metrics: { accuracy: 0.25 }, tensors };
  return ReadableStream.from(streamModelFile(file));
}

Deno.test("the HTTP conventions", async (t) => {
  await using server = await testServer({ IEUM_WORKER: "off" }, { starters: null });
  const { client } = server;
  const post = async (path: string, body: BodyInit) => {
    const response = await server.fetch(path, { method: "POST", body });
    assert.equal(response.headers.get("Content-Type"), "application/problem+json");
    const { status, detail } = await response.json();
    assert.equal(response.status, status);
    return `${status} ${detail}`;
  };

  await t.step("every documented /v1 route needs the key, and /health does not", async () => {
    const { paths } = await (await fetch(`${server.url}/openapi.json`)).json();
    assert(paths["/v1/toy/batch"] && paths["/v1/graph-to-text"] && paths["/v1/jobs/{id}/pause"]);
    for (const [path, methods] of Object.entries<object>(paths)) {
      for (const method of Object.keys(methods)) {
        for (const authorization of ["", `Bearer ${KEY}x`, KEY]) {
          const response = await fetch(server.url + path, { method, headers: { authorization } });
          await response.body?.cancel();
          assert.equal(response.status, path === "/health" ? 200 : 401, `${method} ${path}`);
        }
      }
    }
  });

  await t.step("a fault is a problem document that names it", async () => {
    assert.match(await post("/v1/toy", "{"), /^400 .*not JSON/);
    assert.match(await post("/v1/toy", new Uint8Array([34, 255, 34])), /^400 .*UTF-8/);
    assert.match(await post("/v1/toy", ""), /^422 predicate/);
    assert.match(await post("/v1/toy", '{"predicate": "p1", "colour": 1}'), /^422 .*colour/);
    assert.match(await post("/v1/toy", '{"predicate": "p1", "model": "a\\u0000"}'), /^422 model/);
    assert.match(
      await post("/v1/toy", '{"predicate": "p1", "model": "valueOf"}'),
      /^404 .*valueOf/,
    );
    assert.match(await post("/v1/toy", "[".repeat(500_000) + "]".repeat(500_000)), /^422/);
    assert.match(await post("/v1/toy?pretty=1", "{}"), /^422 .*pretty/);
    assert.match(await post("/v1/nothing", "{}"), /^404 .*\/v1\/nothing/);
    assert.match(await post("/v1/jobs/7/pause", ""), /^422 id/);
    const huge = new Blob([" ".repeat(5 * 2 ** 20)]);
    for (const body of [huge, huge.stream()]) {
      assert.match(await post("/v1/toy", body), /^413 .*4194304 bytes/);
    }
    await assertProblem(client.predictAll("toy", Array(1_001).fill({})), 422, /^inputs: .*1000/);
    await assertProblem(client.corpora({ limit: 0 }), 422, /^limit/);
  });

  await t.step("a batch keeps its order across models, and names a bad input", async () => {
    await client.uploadModel("blue", modelFile(2));
    const inputs = Array.from({ length: 60 }, (_, at) => (
      { predicate: "p1", model: at % 3 ? undefined : "always-red" }
    ));
    assert.deepEqual(
      await client.predictAll("toy", inputs, "blue"),
      inputs.map(({ model }) => model ? { text: "red", model } : { text: "blue", model: "blue@1" }),
    );
    inputs[41].predicate = "what";
    await assertProblem(client.predictAll("toy", inputs), 422, /^inputs\[41]: predicate: what/);
    const triples = toyExamples(0, 1)[0].triples;
    await assertProblem(
      client.predict("graph-to-text", { triples, model: "blue" }),
      422,
      /for toy/,
    );
  });

  await t.step("small requests are answered while a long batch runs", async () => {
    let answered = 0;
    let running = true;
    const batch = client.predictAll("toy", Array(200).fill({ predicate: "slow" }))
      .finally(() => running = false);
    for (; running; answered++) await client.predict("toy", { predicate: "p1" });
    assert.equal((await batch).length, 200);
    assert(answered > 10, `${answered} answered`);
  });

  await t.step("a result comes in the form that Accept asks for", async () => {
    const ask = async (Accept: string) => {
      const request = { method: "POST", body: '{"predicate": "p1"}', headers: { Accept } };
      return await (await server.fetch("/v1/toy", request)).text();
    };
    assert.equal(await ask("application/json;q=0.5, text/plain"), "p1 is red");
    assert.equal(JSON.parse(await ask("*/*")).text, "red");
  });

  await t.step("a stored phrasing applies to every request until it is deleted", async () => {
    const input = {
      triples: [{ subject: "A", predicate: "ships_from", object: "B" }],
      model: "rules",
    };
    const say = async (more = {}) =>
      (await client.predict("graph-to-text", { ...input, ...more })).text;
    const plain = await say();
    const phrasing = (verb: string) => ({
      predicate: "shipsFrom",
      template: `{subject} ${verb} {object}`,
    });
    await client.putSetting("phrasings", phrasing("quits"));
    const { key } = await client.putSetting("phrasings", phrasing("leaves"));
    assert.deepEqual((await client.settings("phrasings")).data, [{ key, ...phrasing("leaves") }]);
    assert.equal((await client.predictAll("graph-to-text", [input]))[0].text, "A leaves B.");
    assert.equal(await say({ phrasings: [phrasing("exits")] }), "A exits B.");
    await assertProblem(
      client.putSetting("phrasings", { predicate: "a", template: "b" }),
      422,
      /^template/,
    );
    await client.delete("phrasings", key);
    assert.equal(await say(), plain);
  });

  await t.step("a graph may be sent as Turtle, with its other fields in the query", async () => {
    const send = (body: string, query = {}) =>
      client.predictFrom("graph-to-text", body, "text/turtle; charset=utf-8", {
        model: "rules",
        ...query,
      });
    const turtle = '@prefix : <http://example.org/> . :Mina :job "pilot" .';
    assert.equal((await send(turtle)).text, "Mina is a pilot.");
    assert.equal((await send(turtle, { language: "ko" })).language, "ko");
    await assertProblem(send(turtle, { colour: 1 }), 422, /colour/);
    await assertProblem(send("Mina is"), 422, /not valid text.turtle/);
  });

  await t.step("a review exported to CSV stays text, and reads back as it was", async () => {
    const rows = [{ text: "=1+1", label: "좋다" }, { text: 'a, "b"\nc', label: "-1" }];
    await client.upload("reviews", jsonLines(rows), { kind: "labelled-text" });
    const csv = await (await client.exportCorpus("reviews", "csv")).blob();
    assert.match(await csv.text(), /^"text","label"\r\n"'=1\+1"/);
    await client.upload("again", csv, { kind: "labelled-text" });
    assert.equal(await (await client.exportCorpus("again")).text(), jsonLines(rows));
    await uploadRows(client, "graphs", toyExamples(0, 1));
    await assertProblem(client.exportCorpus("graphs", "csv"), 422, /^format/);
  });

  await t.step("a stream gives pieces, then the result", async () => {
    const stream = client.stream("toy", { predicate: "p1", model: "blue" });
    const pieces = [];
    let next;
    while (!(next = await stream.next()).done) pieces.push(next.value);
    assert.deepEqual([pieces, next.value], [[..."blue"], { text: "blue", model: "blue@1" }]);
    await assertProblem(client.stream("toy", { predicate: "what" }).next(), 422, /what/);
  });

  await t.step("a model that leaves the cache is closed, but not while in use", async () => {
    await client.uploadModel("green", modelFile(1));
    const predictors = new Predictors(server.runtime.database, server.runtime.recent, 300);
    const blue = await predictors.borrow(toy, "blue");
    using green = await predictors.borrow(toy, "green");
    const input = [{ predicate: "p1" }];
    assert.deepEqual(await blue.predictor.predict(input), [{ text: "blue" }]);
    blue[Symbol.dispose]();
    assert.deepEqual(await green.predictor.predict(input), [{ text: "green" }]);
    await assert.rejects(blue.predictor.predict(input), /closed/);
  });
});

testOnBoth("models", async (t, engine) => {
  const folder = await Deno.makeTempDir();
  await Deno.writeFile(`${folder}/seeded.safetensors`, modelFile(3));
  await using server = await testServer({ engine }, { starters: new URL(`file://${folder}/`) });
  await Deno.remove(folder, { recursive: true });
  const { client } = server;
  const ask = (model: string) => client.predict("toy", { predicate: "p1", model });

  await t.step("a starter is seeded, and exports as the file that it came from", async () => {
    assert.deepEqual(await ask("seeded"), { text: "grey", model: "seeded@1" });
    const file = await (await client.exportModel("seeded")).bytes();
    assert.deepEqual(file, await new Response(modelFile(3)).bytes());
    const [copy] = (await client.uploadModel("copy", file)).versions;
    const [original] = (await client.model("seeded")).versions;
    assert.deepEqual([copy.sha256, copy.metrics], [original.sha256, { accuracy: 0.25 }]);
  });

  await t.step("promotion and rollback take effect at once", async () => {
    assert.equal((await client.uploadModel("seeded", modelFile(1))).live, 1);
    assert.equal((await ask("seeded@2")).text, "green");
    for (const version of [2, 1]) {
      await client.setLive("seeded", version);
      assert.equal((await ask("seeded")).model, `seeded@${version}`);
    }
    await assertProblem(client.setLive("seeded", 3), 404, /no version 3/);
  });

  await t.step("a version can be deleted unless it is live; its number is not reused", async () => {
    await assertProblem(client.deleteVersion("seeded", 1), 409, /is live/);
    await client.deleteVersion("seeded", 2);
    await assertProblem(ask("seeded@2"), 404, /no version 2/);
    assert.equal((await client.uploadModel("seeded", modelFile(0), { live: true })).live, 3);
  });

  await t.step("a file that is no model is refused", async () => {
    await assertProblem(client.uploadModel("bad", "not safetensors at all"), 422, /safetensors/);
    await assertProblem(client.uploadModel("bad", modelFile(0, "other")), 422, /no toy model/);
    await assertProblem(client.model("bad"), 404, /bad/);
  });

  await t.step("the built-in worker trains with no tick", async () => {
    await uploadRows(client, "colours", toyExamples(0, 400));
    const request = { task: "toy", model: "seeded", base: "seeded", corpora: ["colours"] };
    const { version } = await client.finished(
      (await client.train({ ...request, promote: "always" })).id,
    );
    assert.deepEqual(await ask("seeded"), { text: "green", model: `seeded@${version}` });
  });
});

testOnServer("another host follows a rollback", async () => {
  await using first = await testServer({ engine: "server", IEUM_WORKER: "off" }, {
    starters: null,
  });
  await using second = await testServer(first.environment, { starters: null });
  const served = async () =>
    (await second.client.predict("toy", { predicate: "p1", model: "m" })).model;
  await first.client.uploadModel("m", modelFile(0));
  await first.client.uploadModel("m", modelFile(1), { live: true });
  assert.equal(await served(), "m@2");
  await first.client.setLive("m", 1);
  await eventually(async () => await served() === "m@1", 10_000);
});

Deno.test("a bad setting is named, and an empty one is unset", () => {
  assert.throws(() => readSettings({ PORT: "http" }), /PORT/);
  assert.throws(() => readSettings({ IEUM_WORKER: "false" }), /IEUM_WORKER/);
  assert.deepEqual(readSettings({ IEUM_ADMIN_KEY: "", HOST: "" }), readSettings({}));
});
