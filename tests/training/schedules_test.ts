import assert from "node:assert/strict";
import { fireDueSchedules } from "../../core/training/schedules.ts";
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
    await uploadRows(client, "inbox", toyExamples(0, 99));
    assert.match((await client.schedule("nightly", nightly)).next_run_at, /T18:00:00/);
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
    assert.match((await schedule()).last_result!, /^waiting for job/);
    await assertProblem(client.runSchedule("nightly"), 409, /is training its model/);
    assert.match(
      (await lastJob()).reason!,
      /^no version was live; accuracy is 1 on \d+ .*interval/,
    );
    await nightFalls();
    const { base, version, promoted, schedule: name } = await lastJob();
    assert.deepEqual([base, version, promoted, name], ["m@1", 2, true, "nightly"]);
    assert.match((await schedule()).last_result!, /^m@2 went live: it keeps what version 1 knew/);
    await nightFalls();
    assert.equal(await jobCount(), 2);
  });

  await t.step("a batch of wrong examples does not go live, and is set aside", async () => {
    await client.schedule("nightly", { ...nightly, options: { replay: 0.1 } });
    const { ids } = await uploadRows(client, "inbox", toyExamples(600, 800, 1));
    await nightFalls();
    const { promoted, metrics, reason } = await lastJob();
    assert(!promoted && metrics.accuracy < metrics.live_accuracy, reason!);
    assert.equal((await client.predict("toy", { predicate: "p0", model: "m" })).model, "m@2");
    await nightFalls();
    assert.equal(await jobCount(), 3);
    assert.deepEqual((await schedule()).set_aside, [{ corpus: "inbox", ...ids }]);
    await uploadRows(client, "inbox", toyExamples(800, 900));
    await nightFalls();
    const next = await lastJob();
    assert.deepEqual([next.promoted, next.metrics.accuracy], [true, 1]);
  });

  await t.step("making the refused version live vouches for its examples", async () => {
    await client.setLive("m", 3);
    assert.deepEqual((await schedule()).set_aside, []);
    await client.setLive("m", 4);
    const [{ from, to }] = (await schedule()).set_aside;
    await client.deleteExamples("inbox", from, to);
    assert.deepEqual((await schedule()).set_aside, []);
  });

  await t.step("a rollback holds until new examples arrive, whatever is deleted", async () => {
    await uploadRows(client, "inbox", toyExamples(900, 950));
    await client.train({ ...job, base: "m" });
    const { id, version, promoted } = await lastJob();
    assert(promoted);
    await client.setLive("m", 4);
    await client.deleteVersion("m", version!);
    await client.delete("jobs", id);
    for (const min_new_examples of [0, 1]) {
      await client.schedule("nightly", { ...nightly, min_new_examples });
      await nightFalls();
      assert.equal((await schedule()).last_result, "0 new examples, of 1 needed");
    }
    const { next_run_at } = await client.schedule("nightly", nightly);
    await uploadRows(client, "inbox", toyExamples(950, 951));
    assert.equal((await client.runSchedule("nightly")).next_run_at, next_run_at);
    assert.equal((await lastJob()).promoted, true);
  });

  await t.step(
    "a job whose new examples are all deleted fails, and the schedule says so",
    async () => {
      const { ids } = await uploadRows(client, "inbox", toyExamples(951, 990));
      await client.runSchedule("nightly");
      await client.tick({ budget_ms: 1, chain: false });
      await client.deleteExamples("inbox", ids!.from, ids!.to);
      assert.equal((await lastJob()).status, "failed");
      assert.match((await schedule()).last_result!, /failed: Every example .* has been deleted/);
    },
  );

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
    await client.setLive("m", 1);
    const { metrics, promoted } = await lastJob();
    assert.deepEqual([metrics.live_version, promoted], [1, true]);
  });

  await t.step("a schedule that could never run is refused, and so is making it one", async () => {
    for (const cron of ["", "0 3", "61 * * * *", "0 0 30 2 *"]) {
      await assertProblem(client.schedule("x", { ...job, cron }), 422, /^cron/);
    }
    await assertProblem(client.schedule("x", { ...nightly, timezone: "Mars" }), 422, /^timezone/);
    const save = (changes: object) => client.schedule("x", { ...nightly, ...changes });
    await assertProblem(save({ corpora: ["gone"] }), 404, /no corpus named gone/);
    await assertProblem(save({ base: "m@99" }), 404, /no version 99/);
    await assertProblem(save({ task: "graph-to-text" }), 409, /m is for toy/);
    await assertProblem(save({ task: "classify", model: "c" }), 422, /of kind graph-to-text/);
    await client.schedule("nightly", { ...nightly, validation: "leaky", base: "m@2" });
    for (const [kind, name] of [["corpora", "inbox"], ["corpora", "leaky"], ["models", "m"]]) {
      await assertProblem(client.delete(kind, name), 409, /named by schedule nightly/);
    }
    await assertProblem(client.deleteVersion("m", 2), 409, /named by schedule nightly/);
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
