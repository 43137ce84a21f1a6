import assert from "node:assert/strict";
import { fireDueSchedules } from "../../core/training/schedules.ts";
import { verdict } from "../../core/training/gate.ts";
import { testOnBoth } from "../support/databases.ts";
import {
  assertProblem,
  eventually,
  testServer,
  tickUntilIdle,
  uploadRows,
} from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";

testOnBoth("schedules and the gate", async (t, engine) => {
  await using server = await testServer({ engine, IEUM_WORKER: "off" }, { starters: null });
  const { client } = server;
  const job = { task: "toy", model: "m", corpora: ["inbox"] };
  const nightly = { ...job, cron: "0 3 * * *", timezone: "Asia/Seoul", min_new_examples: 100 };
  const schedule = async () => (await client.schedules()).data[0];
  const jobCount = async () => (await client.jobs()).data.length;
  /** Several ticks at once, at the time when it is next due. */
  const nightFalls = async () => {
    const then = new Date((await schedule()).next_run_at);
    await Promise.all([1, 2, 3, 4].map(() => fireDueSchedules(server.training, then)));
  };
  const lastJob = async () => {
    await tickUntilIdle(client);
    return (await client.jobs()).data[0];
  };

  await t.step("a schedule waits for its time and for enough examples", async () => {
    assert.match((await client.schedule("nightly", nightly)).next_run_at, /T18:00:00/);
    await uploadRows(client, "inbox", toyExamples(0, 99));
    await nightFalls();
    assert.equal((await schedule()).last_result, "99 new examples, of 100 needed");
    await uploadRows(client, "inbox", toyExamples(0, 400));
    assert.deepEqual(await client.tick(), { worked: false, pending: false });
    await nightFalls();
    assert.equal(await jobCount(), 1);
  });

  await t.step("it stays due while its model trains, then continues from the result", async () => {
    await uploadRows(client, "inbox", toyExamples(0, 600));
    const { next_run_at } = await schedule();
    await nightFalls();
    assert.equal((await client.schedule("nightly", nightly)).next_run_at, next_run_at);
    assert.equal((await lastJob()).reason, "no version was live");
    await nightFalls();
    const { base, version, promoted, schedule: name } = await lastJob();
    assert.deepEqual([base, version, promoted, name], ["m@1", 2, true, "nightly"]);
    await nightFalls();
    assert.equal(await jobCount(), 2);
  });

  await t.step("a batch of wrong examples does not go live, and is not tried again", async () => {
    await client.schedule("nightly", { ...nightly, options: { replay: 0.1 } });
    const { ids } = await uploadRows(client, "inbox", toyExamples(600, 800, 1));
    await nightFalls();
    const { promoted, metrics, reason } = await lastJob();
    assert(!promoted && metrics.accuracy < metrics.live_accuracy, reason!);
    assert.equal((await client.predict("toy", { predicate: "p0", model: "m" })).model, "m@2");
    await nightFalls();
    assert.equal(await jobCount(), 3);
    await client.deleteExamples("inbox", ids!.from, ids!.to);
    await uploadRows(client, "inbox", toyExamples(800, 900));
    await nightFalls();
    assert.equal((await lastJob()).promoted, true);
  });

  await t.step("H stands for the same time every day", async () => {
    const spread = { ...nightly, cron: "H H * * *", min_new_examples: 100_000 };
    const times = [Date.parse((await client.schedule("nightly", spread)).next_run_at)];
    for (let day = 1; day <= 3; day++) {
      await nightFalls();
      times.push(Date.parse((await schedule()).next_run_at));
      assert.equal(times[day] - times[day - 1], 86_400_000);
    }
    await client.schedule("nightly", nightly);
  });

  await t.step("a model that forgets the live version's corpora loses", async () => {
    await uploadRows(client, "contrary", toyExamples(1_000, 1_200, 1));
    await client.train({ ...job, corpora: ["contrary"] });
    assert.equal((await lastJob()).promoted, false);
  });

  await t.step("validation inputs that either model trained on do not count", async () => {
    await uploadRows(client, "leaky", toyExamples(0, 300));
    await client.train({ ...job, corpora: ["contrary"], validation: "leaky" });
    const { data } = await client.examples("leaky", { limit: 300 });
    const unseen = data.filter(({ split }) => split === "validation").length;
    assert.equal((await lastJob()).metrics.held_out_inputs, unseen);
  });

  await t.step("after a rollback during the gate, the comparison starts again", async () => {
    const { id } = await client.train({ ...job, base: "m" });
    while ((await client.job(id)).phase !== "gate") await client.tick({ chain: false });
    await client.tick({ budget_ms: 1, chain: false });
    await client.setLive("m", 3);
    const { metrics, promoted } = await lastJob();
    assert.deepEqual([metrics.live_version, metrics.live_accuracy, promoted], [3, 0, true]);
  });

  await t.step("a bad schedule is refused; one that cannot start says why", async () => {
    for (const cron of ["", "0 3", "61 * * * *", "0 0 30 2 *"]) {
      await assertProblem(client.schedule("x", { ...job, cron }), 422, /^cron/);
    }
    await assertProblem(client.schedule("x", { ...nightly, timezone: "Mars" }), 422, /^timezone/);
    await client.schedule("nightly", { ...nightly, corpora: ["gone"], min_new_examples: 0 });
    await nightFalls();
    assert.match((await schedule()).last_result!, /no corpus named gone/);
    await client.delete("schedules", "nightly");
  });

  await t.step("one outside tick fires a due schedule and sees its job through", async () => {
    const { next_run_at } = await client.schedule("soon", {
      ...job,
      model: "n",
      cron: "* * * * * *",
    });
    await eventually(() => new Date() > new Date(next_run_at));
    assert.equal((await client.tick()).pending, true);
    await eventually(async () => (await client.model("n")).live);
  });
});

Deno.test("the gate promotes only on evidence against the version that is live", () => {
  const tie = { f1: 0.5, live_f1: 0.5, live_version: 1, held_out_inputs: 9 };
  const promotes = (changes: object, live = 1) =>
    verdict("gate", "f1", { ...tie, ...changes }, live).promoted;
  assert(promotes({}));
  assert(!promotes({ f1: 0.499 }) && !promotes({ held_out_inputs: 0 }) && !promotes({}, 2));
  assert(verdict("always", "f1", { ...tie, f1: 0 }, 1).promoted);
  assert(!verdict("never", "f1", tie, null).promoted);
});
