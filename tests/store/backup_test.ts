import assert from "node:assert/strict";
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
