import assert from "node:assert/strict";
import { checkpoints, chunks, snapshots } from "../../core/store/schema.ts";
import { testOnBoth } from "../support/databases.ts";
import {
  assertProblem,
  eventually,
  testServer,
  tickUntilIdle,
  uploadRows,
} from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";

testOnBoth("jobs", async (t, engine) => {
  await using server = await testServer({ engine, IEUM_WORKER: "off" }, { starters: null });
  const { client, runtime: { database } } = server;
  await uploadRows(client, "colours", toyExamples(0, 400));
  const submit = (model: string, options = {}, more = {}) =>
    client.train({ task: "toy", model, corpora: ["colours"], options, ...more });
  const oneStep = () => client.tick({ budget_ms: 1, chain: false });
  const hashOf = async (model: string) => (await client.model(model)).versions.at(-1)!.sha256;
  const historyOf = async (id: string) =>
    (await Array.fromAsync(client.follow(id))).filter(({ type }) => !/paused|resumed/.test(type))
      .map(({ type, phase, step, metrics }) => ({ type, phase, step, metrics }));

  const whole = await submit("whole");
  await t.step("a job ends in a live version that serves", async () => {
    assert.equal(whole.status, "queued");
    await tickUntilIdle(client);
    const job = await client.job(whole.id);
    assert.deepEqual(
      [job.status, job.error, job.progress, job.version, job.promoted, job.metrics.accuracy],
      ["succeeded", null, 1, 1, true, 1],
    );
    const result = await client.predict("toy", { predicate: "p6", model: "whole" });
    assert.deepEqual(result, { text: "blue", model: "whole@1" });
    assert.deepEqual(await client.tick(), { worked: false, pending: false });
  });

  await t.step("events page and stream alike, and a stream resumes", async () => {
    const streamed = await Array.fromAsync(client.follow(whole.id));
    assert.deepEqual(streamed.map(({ id }) => id), streamed.map((_, index) => index + 1));
    assert.deepEqual([streamed[0].type, streamed.at(-1)!.type], ["queued", "succeeded"]);
    const losses = streamed.filter(({ metrics }) => metrics?.loss !== undefined);
    assert.equal(losses.length, 40);
    assert(losses.every((each) => each.examples_per_second! > 0 && each.seconds_left! >= 0));
    const page = await client.events(whole.id, { after: 2, limit: 5 });
    assert.deepEqual(page, { data: streamed.slice(2, 7), has_more: true });
    const headers = { Accept: "text/event-stream", "Last-Event-ID": `${streamed.length - 1}` };
    const rest = await (await server.fetch(`/v1/jobs/${whole.id}/events`, { headers })).text();
    assert.deepEqual(rest.match(/^id: .*/gm), [`id: ${streamed.length}`]);
  });

  await t.step("cuts, a pause and later uploads change neither weights nor events", async () => {
    await uploadRows(client, "growing", toyExamples(0, 400));
    const { id } = await submit("cut", {}, { corpora: ["growing"] });
    for (let slice = 0; slice < 8; slice++) await oneStep();
    await uploadRows(client, "growing", toyExamples(400, 900, 1));
    assert.equal((await client.control(id, "pause")).step, 8);
    assert.deepEqual(await oneStep(), { worked: false, pending: false });
    await client.control(id, "resume");
    await client.control(id, "resume");
    await tickUntilIdle(client, 1);
    assert.equal(await hashOf("cut"), await hashOf("whole"));
    assert.deepEqual(await historyOf(id), await historyOf(whole.id));
  });

  await t.step("a job goes on where a later release has put its phase", async () => {
    const { id } = await submit("moved");
    for (let slice = 0; slice < 3; slice++) await oneStep();
    await database.sql.update(checkpoints).set({ phase: 0 });
    await tickUntilIdle(client);
    assert.deepEqual(await historyOf(id), await historyOf(whole.id));
  });

  await t.step("another seed gives other weights", async () => {
    await submit("reseeded", {}, { seed: 1 });
    await tickUntilIdle(client);
    assert.notEqual(await hashOf("reseeded"), await hashOf("whole"));
  });

  await t.step("parallel workers give one result however their slices interleave", async () => {
    await submit("pair-whole", { workers: 3, max_steps: 25 });
    await tickUntilIdle(client);
    const { id } = await submit("pair-cut", { workers: 3, max_steps: 25 });
    for (let slice = 0; slice < 29; slice++) await oneStep();
    await client.control(id, "pause");
    await client.control(id, "resume");
    await tickUntilIdle(client);
    await submit("alone", { max_steps: 25 });
    await tickUntilIdle(client);
    assert.equal(await hashOf("pair-cut"), await hashOf("pair-whole"));
    assert.notEqual(await hashOf("alone"), await hashOf("pair-whole"));
  });

  await t.step("jobs take turns, and what they need cannot be deleted", async () => {
    const jobs = [await submit("first", {}, { base: "cut" }), await submit("second")];
    for (let slice = 0; slice < 6; slice++) await oneStep();
    for (const { id } of jobs) assert.equal((await client.job(id)).step, 3);
    await assertProblem(client.delete("corpora", "colours"), 409, /needed by job/);
    await assertProblem(client.delete("models", "cut"), 409, new RegExp(jobs[0].id));
    await assertProblem(client.delete("models", "second"), 409, new RegExp(jobs[1].id));
    await assertProblem(client.delete("jobs", jobs[0].id), 409, /Cancel it first/);
    for (const { id } of jobs) {
      assert.equal((await client.control(id, "cancel")).status, "cancelled");
    }
    await assertProblem(client.control(jobs[0].id, "resume"), 409, /cancelled/);
    assert.deepEqual(await oneStep(), { worked: false, pending: false });
    await assertProblem(client.model("second"), 404, /no model/);
    await client.delete("models", "cut");
    await client.delete("jobs", jobs[0].id);
    await assertProblem(client.job(jobs[0].id), 404, /no job/);
  });

  await t.step("a NaN loss or an error fails the job and leaves the live model", async () => {
    const before = await client.model("whole");
    for (const [trouble, cause] of [["nan", "loss is NaN at step 5"], ["throw", "the toy broke"]]) {
      const { id } = await submit("whole", { trouble });
      await tickUntilIdle(client);
      const job = await client.job(id);
      assert.deepEqual([job.status, job.error], ["failed", cause]);
    }
    assert.deepEqual(await client.model("whole"), before);
    await submit("stillborn", { trouble: "throw" });
    await tickUntilIdle(client);
    await assertProblem(client.model("stillborn"), 404, /no model/);
  });

  await t.step("only the latest checkpoint is kept, and none once the job ends", async () => {
    const stored =
      async () => [await database.sql.$count(snapshots), await database.sql.$count(chunks)];
    const [snapshotsBefore, chunksBefore] = await stored();
    await submit("whole", { ballast: 1_000 });
    for (let slice = 0; slice < 20; slice++) await oneStep();
    assert((await stored())[0] <= snapshotsBefore + 2);
    await tickUntilIdle(client);
    // The same weights again, so the new version shares every chunk.
    assert.deepEqual(await stored(), [snapshotsBefore + 1, chunksBefore]);
  });

  await t.step("one tick finishes a job, and many at once do no harm", async () => {
    for (const ticks of [1, 20]) {
      const { id } = await submit(`chained-${ticks}`);
      await Promise.all(Array.from({ length: ticks }, () => client.tick({ budget_ms: 1 })));
      await eventually(async () => (await client.job(id)).status === "succeeded");
      assert.equal(await hashOf(`chained-${ticks}`), await hashOf("whole"));
      assert.deepEqual(await historyOf(id), await historyOf(whole.id));
    }
  });

  await t.step("evaluation scores any model on a corpus or its held-out split", async () => {
    const score = async (model: string, split?: "validation") => {
      const { id } = await client.evaluate(model, { corpus: "colours", split });
      await tickUntilIdle(client, 20);
      return (await client.job(id)).metrics;
    };
    const red = toyExamples(0, 400).filter(({ text }) => text === "red").length;
    assert.deepEqual(await score("always-red"), { accuracy: red / 400, inputs: 400 });
    const { data } = await client.examples("colours", { limit: 1_000 });
    const inputs = data.filter(({ split }) => split === "validation").length;
    assert.deepEqual(await score("whole@1", "validation"), { accuracy: 1, inputs });
  });

  await t.step("a bad request names its fault and starts nothing", async () => {
    const before = await client.jobs();
    await assertProblem(submit("x", { max_step: 5 }), 422, /options.*max_step/);
    await assertProblem(submit("x", { max_steps: 0 }), 422, /options\.max_steps/);
    await assertProblem(submit("x", {}, { task: "constructor" }), 422, /task: expected one of toy/);
    await assertProblem(submit("x", {}, { corpora: ["nowhere"] }), 404, /nowhere/);
    await assertProblem(submit("x", {}, { validation: "colours" }), 422, /colours/);
    await assertProblem(submit("x", {}, { base: "whole@9" }), 404, /no version 9/);
    await assertProblem(submit("always-red"), 422, /built in/);
    await assertProblem(submit("whole", {}, { task: "graph-to-text" }), 409, /is for toy/);
    assert.deepEqual(await client.jobs(), before);
    const second = await client.jobs({ after: before.data[1].id, limit: 2 });
    assert.deepEqual(second, { data: before.data.slice(2, 4), has_more: true });
  });
});
