import assert from "node:assert/strict";
import { mockHub } from "../pretrained/mock-hub.ts";
import { tinyFolder } from "../pretrained/tiny.ts";
import { pathOf } from "../support/process.ts";
import { jsonLines, KEY, testServer } from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";

Deno.test("the command line", async (t) => {
  await using server = await testServer({}, { starters: null });
  const folder = await Deno.makeTempDir();
  /** As `deno task` would run it for someone who stands in `folder`. */
  const run = async (line: string, ...more: string[]) => {
    const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", pathOf("cli/main.ts"), ...line.split(" "), ...more],
      env: { IEUM_URL: server.url, IEUM_ADMIN_KEY: KEY, INIT_CWD: folder },
    }).output();
    return { code, out: new TextDecoder().decode(stdout), err: new TextDecoder().decode(stderr) };
  };
  const ieum = async (line: string, ...more: string[]) => {
    const { code, out, err } = await run(line, ...more);
    assert.equal(code, 0, err);
    return out;
  };

  await t.step("describes a record", async () => {
    const record = '{"name": "Mina", "job": "pilot"}';
    assert.equal(await ieum("describe -m rules --record", record), "Mina is a pilot.\n");
  });

  await t.step("describes triples", async () => {
    assert.equal(await ieum("describe -m rules", "Mina | job | pilot"), "Mina is a pilot.\n");
  });

  await t.step("uploads, trains with a progress bar, evaluates and runs", async () => {
    const rows = jsonLines(toyExamples(0, 300));
    await Deno.writeTextFile(`${folder}/rows.jsonl`, `${rows}oops\n`);
    assert.match(
      await ieum("upload colours rows.jsonl"),
      /^rows.jsonl:301: .*\n.*300 added, 1 skipped/,
    );
    assert.equal(await ieum("corpora export colours"), rows);
    assert.equal((await ieum("corpora examples colours --json")).trim().split("\n").length, 300);

    const { out, err } = await run("train m colours:2 -t toy -o max_steps=30");
    assert.match(err, /100% succeeded/);
    assert.match(out, /m@1 is live/);
    assert.equal(JSON.parse(await ieum("evaluate m colours --json")).metrics.accuracy, 1);
    await Deno.writeTextFile(`${folder}/inputs`, '{"predicate": "p1"}\n\n{"predicate": "p2"}');
    const results = ["green", "blue"].map((text) => ({ text, model: "m@1" }));
    assert.equal(await ieum("run toy inputs -m m"), jsonLines(results));
  });

  await t.step("moves models, rolls back, schedules and ticks until idle", async () => {
    await ieum("models export m m.safetensors");
    assert.match(await ieum("models import m m.safetensors --live"), /m@2 +live/);
    assert.match(await ieum("models live m 1"), /m@1 +live/);
    assert.match(await ieum("schedules set yearly @yearly m colours -t toy"), /-01-01T00:00/);
    const id = (await ieum("train n colours -t toy --no-wait")).trim();
    await ieum("tick --until-idle");
    assert.match(await ieum("jobs"), new RegExp(`${id} +train +n +succeeded`));
  });

  await t.step("imports from the hub and from a folder, and exports a folder", async () => {
    const original = await tinyFolder("bert");
    await using _hub = await mockHub(original);
    assert.match(await ieum("models import from-hub acme/tiny"), /from-hub@1 is live/);
    await ieum("models import from-folder", original);
    await ieum("models export from-hub exported --format transformers");
    await ieum("models import round-trip exported");
    const [first, ...others] = await Promise.all(
      ["from-hub", "from-folder", "round-trip"].map(async (model) =>
        (await server.client.predict("embed", { text: "the ferry", model })).embedding
      ),
    );
    assert(first.length > 1);
    for (const other of others) assert.deepEqual(other, first);
    assert.match((await run("models import x acme/missing")).err, /acme\/missing/);
    assert.match((await run("models import x exported/typo")).err, /No such file/);
  });

  await t.step("a failure prints its cause alone, and exits with 1", async () => {
    const failures: [string, RegExp][] = [
      ["evaluate m nowhere", /^There is no corpus named nowhere.\n$/],
      ["upload colours missing.jsonl", /^No such file.*missing.jsonl.\n$/],
      ["describe Mina", /^Expected "subject \| predicate \| object"/],
      ["models --key wrong", /^The key is not valid.\n$/],
      ["train m colours -t toy -o trouble=throw", /The job failed: the toy broke\n$/],
    ];
    for (const [line, cause] of failures) {
      const { code, err } = await run(line);
      assert.match(err, cause);
      assert.equal(code, 1);
    }
  });
  await Deno.remove(folder, { recursive: true });
});
