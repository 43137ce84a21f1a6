import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { STARTERS } from "../../core/formats/starters.ts";
import { engines } from "../support/databases.ts";
import { assertProblem, testServer, tickUntilIdle, uploadRows } from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";

const engine = engines.at(-1)!;

Deno.test(`a backup of the embedded database restores, mid-job, into the ${engine} one`, async () => {
  await using source = await testServer({ IEUM_WORKER: "off" });
  await using target = await testServer({ engine, IEUM_WORKER: "off" });
  const job = { task: "toy", model: "m", corpora: ["colours"], options: { ballast: 3_000_000 } };
  await uploadRows(source.client, "colours", toyExamples(0, 900));
  await uploadRows(source.client, "odd", [{
    ...toyExamples(0, 1)[0],
    text: "a\tb\r\n\\ \u2028한",
  }]);
  await source.client.deleteExamples("colours", 5);
  await source.client.schedule("yearly", { ...job, cron: "@yearly" });
  const { id } = await source.client.train(job);
  for (let slice = 0; slice < 3; slice++) await source.client.tick({ budget_ms: 1, chain: false });

  const backup = await (await source.client.backup()).text();
  const starters = await target.client.models();
  await assertProblem(target.client.restore(backup.slice(0, -4)), 422, /cut short/);
  await assertProblem(target.client.restore(backup.slice(0, 5_000)), 422, /Line \d+ of the backup/);
  await assertProblem(target.client.restore("hello"), 422, /does not start/);
  assert.deepEqual(await target.client.models(), starters);
  await target.client.restore(backup);
  await assertProblem(target.client.restore(backup), 409, /already holds data/);

  const [expected, restored] = await Promise.all([source, target].map(async ({ client }) => {
    const before = [await client.job(id), await client.events(id), await client.schedules()];
    await tickUntilIdle(client);
    const { added } = await uploadRows(client, "colours", toyExamples(0, 910));
    await uploadRows(client, "new", toyExamples(0, 1));
    const { sha256 } = (await client.model("m")).versions[0];
    return [before, added, sha256, await client.examples("odd"), await client.models()];
  }));
  assert.deepEqual(restored, expected);
});

Deno.test("a damaged backup is refused with the cause, and an old one gains the new starters", async () => {
  const folder = await Deno.makeTempDir();
  await using stack = new AsyncDisposableStack();
  stack.defer(() => Deno.remove(folder, { recursive: true }));
  await Deno.copyFile(new URL("starter-en.safetensors", STARTERS), `${folder}/newer.safetensors`);
  await using source = await testServer({ IEUM_WORKER: "off" }, { starters: null });
  await using target = await testServer({ engine, IEUM_WORKER: "off" }, {
    starters: pathToFileURL(`${folder}/`),
  });
  await uploadRows(source.client, "colours", toyExamples(0, 900));
  await uploadRows(source.client, "odd", [{
    ...toyExamples(0, 1)[0],
    text: "needle 한".normalize("NFD"),
  }]);
  await source.client.deleteExamples("colours", 5);
  await source.client.train({ task: "toy", model: "m", corpora: ["colours"] });
  await tickUntilIdle(source.client);

  const backup = await (await source.client.backup()).text();
  const old = backup.replace("ieum backup 2", "ieum backup 1").replace(/^end\t.*/m, "end");
  const without = (text, table) => text.replace(new RegExp(`^${table}\t.*\n`, "m"), "");
  const flipped = (text) =>
    text.replace(/("bytes":"\\\\x)(.)/, (_, before, digit) => before + (digit === "0" ? 1 : 0));
  const before = await target.client.models();
  for (
    const [text, cause] of [
      [without(backup, "examples"), /damaged: it has \d+ lines, not \d+/],
      [backup.replace("needle", "noodle"), /checksum/],
      [flipped(backup), /checksum/],
      [backup + backup, /goes on after its end/],
      [backup.replace("backup 2", "backup 3"), /later release/],
      [without(old, "examples"), /corpus (odd has 0 of its 1|colours has 500 of its 900) examples/],
      [old.replace("needle", "noodle"), /example on line \d+ does not match its hash/],
      [flipped(old), /chunk \w+ of a model does not match its hash/],
      [without(old, "snapshot_chunks"), /chunk \w+ of a model is missing/],
      [without(old, "versions"), /model m lacks its live version/],
      [without(old, "events"), /has 0 of its \d+ events/],
    ]
  ) await assertProblem(target.client.restore(text), 422, cause);
  assert.deepEqual(await target.client.models(), before);

  await target.client.restore(old);
  assert.deepEqual(await target.client.examples("odd"), await source.client.examples("odd"));
  assert.deepEqual(await target.client.model("m"), await source.client.model("m"));
  assert.equal((await target.client.model("newer")).versions.length, 1);
});
