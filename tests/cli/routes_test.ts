import assert from "node:assert/strict";
import { ieumProgram } from "../../cli/program.ts";
import { operationsOf } from "../../functions/console/page/schema.ts";
import { jsonLines, KEY, testServer } from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";

Deno.test("every command says what it does", () => {
  const within = (command) => command.commands.flatMap((each) => [each, ...within(each)]);
  const commands = within(ieumProgram());
  assert(commands.length > 50);
  assert.deepEqual(commands.filter((each) => !each.description()).map((each) => each.name()), []);
});

Deno.test("the commands reach every route of the OpenAPI document", async () => {
  await using server = await testServer({ IEUM_WORKER: "off" }, { starters: null });
  const called = new Set<string>();
  await using recorder = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) => {
      const { pathname, search } = new URL(request.url);
      called.add(`${request.method} ${pathname}`);
      return fetch(server.url + pathname + search, request);
    },
  );
  const folder = await Deno.makeTempDir();
  const ieum = async (line: string, ...more: string[]) => {
    const [printed, { log }] = [[], console];
    console.log = (text) => printed.push(text);
    const flags = ["--url", `http://127.0.0.1:${recorder.addr.port}`, "--key", KEY];
    const words = line.split(" ").map((word) => word.replace(/^\.\//, `${folder}/`));
    await ieumProgram().parseAsync([...flags, ...words, ...more], { from: "user" })
      .finally(() => console.log = log);
    return printed.join("\n");
  };
  const json = async (line: string, ...more: string[]) => JSON.parse(await ieum(line, ...more));

  assert.equal((await json("health")).status, "ok");
  assert.match(await ieum("methods"), /^select-instances +Save/m);
  const tasks = (await ieum("tasks --json")).split("\n").map((line) => JSON.parse(line));
  const { training } = tasks.find(({ name }) => name === "toy");
  assert.deepEqual(training.corpus_kinds, ["graph-to-text"]);
  assert.equal(training.options.properties.max_steps.default, 40);
  assert.equal(training.options.properties.replay.default, 0.5);

  await Deno.writeTextFile(`${folder}/rows`, `${jsonLines(toyExamples(0, 100))}oops\n`);
  const preview = await json("upload c ./rows --preview --json");
  assert.deepEqual(preview.examples, toyExamples(0, 20));
  assert.deepEqual([preview.count, preview.skipped[0].line], [100, 101]);
  assert.equal(await ieum("corpora --json"), "");
  await ieum("upload c ./rows");
  await assert.rejects(ieum("upload c ./rows --preview -k text"), /is of kind graph-to-text/);
  await ieum("corpora delete-example c 1");
  assert.equal(await ieum("corpora delete-examples c 2 4"), "3 deleted.");
  assert.equal((await json("corpora show c")).total, 96);
  assert.match(await ieum("corpora examples c"), /^id.*\n5 /);
  assert.doesNotMatch(await ieum("corpora examples c --search nothing --label none"), /\n/);
  assert.match(await ieum("corpora labels c"), /^label +count\np5 +12\n/);
  assert.match(await ieum("corpora uploads c"), /\n1 +100 +100 +0 +rows /);
  await ieum("corpora export c ./exported");
  assert.equal(await Deno.readTextFile(`${folder}/exported`), jsonLines(toyExamples(4, 100)));
  const corrected = JSON.stringify(toyExamples(100, 101)[0]);
  assert.equal((await json("corpora edit-example c 5", corrected)).id, 101);
  assert.match(await ieum("upload c ./rows"), /3 added, 1 skipped, 95 already there, 2 deleted b/);
  assert.match(await ieum("upload c ./rows --restore"), /2 added, 1 skipped, 98 already there;/);
  await assert.rejects(ieum("rules --corpus c"), /not relations/);

  const id = await ieum("train m c -t toy --no-wait");
  assert.match(await ieum(`jobs pause ${id}`), /is paused/);
  assert.match(await ieum(`jobs resume ${id}`), /is queued/);
  assert.match(await ieum(`jobs cancel ${await ieum("derive d copy c --no-wait")}`), /cancelled/);
  await ieum("tick --until-idle");
  assert.equal((await json(`jobs show ${id}`)).version, 1);
  assert.match(await ieum(`jobs events ${id}`), /"succeeded".*$/);
  await ieum(`jobs delete ${id}`);
  assert(!(await ieum("jobs")).includes(id));

  assert.deepEqual(await json("predict toy -m m -o predicate=p1"), { text: "green", model: "m@1" });
  await Deno.writeTextFile(`${folder}/inputs`, "{}\n".repeat(250));
  const results = await ieum("run toy ./inputs -m m -o predicate=p2");
  assert.deepEqual(results.split("\n"), Array(250).fill('{"text":"blue","model":"m@1"}'));
  const operations = operationsOf(await (await server.fetch("/openapi.json")).json());
  for (const { name } of tasks) {
    const { requestBody } = operations.find(({ on }) => on === `POST /v1/${name}`);
    const [sample] = requestBody.content["application/json"].schema.examples;
    const fields = Object.entries(sample).map(([key, value]) =>
      `-o${key}=${JSON.stringify(value)}`
    );
    for (const line of [`predict ${name} -m absent`, `run ${name} ./inputs -m absent`]) {
      await assert.rejects(ieum(line, ...fields), /absent/);
    }
  }

  await assert.rejects(ieum("rejected m c"), /not relations/);
  await ieum("models export m ./m.safetensors");
  await ieum("models import m ./m.safetensors");
  assert.match(await ieum("models live m 2"), /m@2 +live/);
  await ieum("models delete m@1");
  assert.doesNotMatch(await ieum("models show m"), /m@1/);
  await assert.rejects(ieum("models import x acme/tiny --revision .."), /revision: must be/);
  await ieum("evaluate m c --no-wait");
  await ieum("tick --until-idle");

  await ieum("schedules set s @yearly m c -t toy");
  assert.equal((await json("schedules show s")).cron, "@yearly");
  assert.match(await ieum("schedules run s"), /0 new examples/);
  await ieum("schedules delete s");
  assert.equal(await ieum("schedules --json"), "");
  const phrasing = await ieum("phrasings set depot", "{subject} waits at {object}");
  assert.equal(await ieum("describe -m rules", "Box | depot | Dock Z"), "Box waits at Dock Z.");
  await ieum("phrasings delete", phrasing);
  assert.equal(await ieum("phrasings --json"), "");

  const key = await ieum("keys create shop --origins https://shop.example --models m");
  assert.equal((await json(`predict toy -m m -o predicate=p1 --key ${key}`)).text, "green");
  assert.deepEqual((await json(`keys access --key ${key}`)).models.toy, ["m"]);
  await ieum("keys set shop --origins --unlimited");
  const { origins, models, inputs_per_minute } = await json("keys show shop");
  assert.deepEqual([origins, models, inputs_per_minute], [[], ["m"], null]);
  await ieum("keys revoke shop");
  assert.doesNotMatch(await ieum("keys"), /shop/);

  await ieum("backup ./backup");
  await assert.rejects(ieum("restore ./backup"), ({ problem }) => problem.status === 409);
  await ieum("models delete m");
  await ieum("corpora delete c");
  assert.equal(await ieum("models --json"), "");

  // MCP is the same tasks again, for chatbots, and /v1/embeddings is `embed` for OpenAI's clients.
  const missed = operations.map(({ on }) => on).filter((on) => {
    const pattern = new RegExp(`^${on.replaceAll(/\{\w+\}/g, "[^/]+")}$`);
    return !/\/v1\/(mcp|embeddings)$/.test(on) && ![...called].some((call) => pattern.test(call));
  });
  assert.deepEqual(missed, []);
  await Deno.remove(folder, { recursive: true });
});
