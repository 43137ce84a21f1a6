import assert from "node:assert/strict";
import { MAX_ATTEMPTS } from "../../core/training/slice.ts";
import { Trainer } from "../../core/training/trainer.ts";
import type { Stepper } from "../../core/models/phase.ts";
import { trainingOf } from "../../core/tasks/task.ts";
import { testOnBoth } from "../support/databases.ts";
import { testServer, tickUntilIdle, uploadRows } from "../support/server.ts";
import { toy, toyExamples } from "../support/toy-task.ts";

testOnBoth("workers that compete", async (t, engine) => {
  await using server = await testServer({ engine, IEUM_WORKER: "off" }, { starters: null });
  const { client, training } = server;
  await uploadRows(client, "colours", toyExamples(0, 200));
  /** A job whose first phase is over. */
  const begin = async (model: string) => {
    const { id } = await client.train({ task: "toy", model, corpora: ["colours"] });
    await client.tick({ chain: false });
    return id;
  };
  /** A worker in whose hands the learning phase behaves otherwise. */
  const worker = async (change: (stepper: Stepper) => Partial<Stepper>) => {
    const { phases: [start, learn], ...rest } = await trainingOf(toy);
    const open: typeof learn.open = async (...given) => {
      const stepper = await learn.open(...given);
      return { ...stepper, ...change(stepper) };
    };
    const changed = { ...rest, phases: [start, { ...learn, open }] };
    const task = { ...toy, training: () => Promise.resolve(changed) };
    return new Trainer({ ...training, tasks: { toy: () => Promise.resolve(task) } });
  };
  /** Starts a slice that would finish the phase, and stalls it just before its commit. */
  const stall = async () => {
    const [stalled, woken] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const slow = await worker(({ save }) => ({
      save: () => (stalled.resolve(), woken.promise.then(save)),
    }));
    const tick = slow.tick(60_000);
    await stalled.promise;
    return () => (woken.resolve(), tick);
  };

  await t.step("A stalls, B takes over and commits, A wakes: A's commit is refused", async () => {
    const id = await begin("contested");
    const wake = await stall();
    assert.deepEqual(await client.tick({ chain: false }), { worked: false, pending: true });
    await training.queue.reclaimAll();
    await client.tick({ budget_ms: 1, chain: false });
    const afterB = [await client.job(id), await client.events(id)] as const;
    assert.equal(afterB[0].step, 2);
    await wake();
    assert.deepEqual([await client.job(id), await client.events(id)], afterB);
    await tickUntilIdle(client);
    assert.equal((await client.job(id)).status, "succeeded");
  });

  await t.step("a slice under way cannot commit after a pause or a cancel", async () => {
    for (const action of ["pause", "cancel"] as const) {
      const id = await begin(action);
      const wake = await stall();
      const stopped = await client.control(id, action);
      await wake();
      assert.deepEqual(await client.job(id), stopped);
    }
  });

  await t.step("a warm worker skips the load, and commits early when it is closed", async () => {
    const id = await begin("warm");
    let loads = 0;
    let closing;
    const counting: Trainer = await worker(({ step }) => {
      loads++;
      return { step: (number) => (closing = number === 9 && counting.close(), step(number)) };
    });
    for (let slice = 0; slice < 5; slice++) await counting.tick(1);
    await counting.tick(60_000);
    await closing;
    assert.deepEqual([loads, (await client.job(id)).step], [1, 11]);
    await client.control(id, "cancel");
  });

  await t.step("a job that keeps killing its invocation fails with that cause", async () => {
    const id = await begin("deadly");
    const die = async (times: number) => {
      for (let death = 0; death < times; death++) {
        assert(await training.queue.claim());
        await training.queue.reclaimAll();
      }
      await client.tick({ budget_ms: 1, chain: false });
      return await client.job(id);
    };
    assert.equal((await die(MAX_ATTEMPTS - 1)).step, 2);
    assert.equal((await die(MAX_ATTEMPTS - 1)).step, 3);
    const { status, error } = await die(MAX_ATTEMPTS);
    assert.equal(status, "failed");
    assert.match(error!, /8 invocations in a row died without progress at step 3/);
  });
});
