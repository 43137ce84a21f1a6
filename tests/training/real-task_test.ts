import assert from "node:assert/strict";
import { memory } from "@tensorflow/tfjs-core";
import type { Client } from "../../library/client.ts";
import { ready } from "../../core/compute/backend.ts";
import { Trainer } from "../../core/training/trainer.ts";
import { scratchDatabase } from "../support/databases.ts";
import { madeUpGraphs, TINY } from "../support/made-up-graphs.ts";
import { spawnServer } from "../support/process.ts";
import { testServer, tickUntilIdle, uploadRows } from "../support/server.ts";

function submit(client: Client, model: string, options: object) {
  const request = { task: "graph-to-text", model, corpora: ["people"] };
  return client.train({ ...request, options: { ...TINY, max_steps: 20, ...options } });
}

const hashOf = async (client: Client, model: string) =>
  (await client.model(model)).versions.at(-1)!.sha256;

Deno.test("graph-to-text through the runner", async (t) => {
  await using server = await testServer({ IEUM_WORKER: "off" }, { starters: null });
  const { client } = server;
  await uploadRows(client, "people", madeUpGraphs(200));
  await submit(client, "whole", {});
  await tickUntilIdle(client);

  await t.step("20 steps at once equal 7 + 13 in fresh processes, with dropout on", async () => {
    await using scratch = await scratchDatabase("embedded", true);
    {
      await using first = await spawnServer(scratch.environment);
      await uploadRows(first.client, "people", madeUpGraphs(200));
      const { id } = await submit(first.client, "cut", {});
      const updates = async () =>
        (await first.client.events(id)).data.filter(({ metrics }) => metrics?.loss).length;
      while (await updates() < 7) await first.client.tick({ budget_ms: 1, chain: false });
    }
    await using second = await spawnServer(scratch.environment);
    await tickUntilIdle(second.client);
    assert.equal(await hashOf(second.client, "cut"), await hashOf(client, "whole"));
  });

  await t.step("a loss that turns NaN fails the job, and the live model is untouched", async () => {
    const before = await client.model("whole");
    const { id } = await submit(client, "whole", { learning_rate: 1e30 });
    await tickUntilIdle(client);
    const { status, error } = await client.job(id);
    assert.equal(status, "failed");
    assert.match(error!, /NaN|Infinity/);
    assert.deepEqual(await client.model("whole"), before);
  });

  await t.step("200 cycles of load, train and save leave no tensor behind", async () => {
    const { id } = await submit(client, "cycled", { max_steps: 200, patience: 100 });
    await ready();
    const held = new Set();
    let cycles = 0;
    for (let pending = true; pending; cycles++) {
      const trainer = new Trainer(server.training);
      ({ pending } = await trainer.tick(1));
      await trainer.close();
      held.add(`${memory().numTensors} tensors in ${memory().numDataBuffers} buffers`);
    }
    assert(cycles > 200);
    assert.equal((await client.job(id)).status, "succeeded");
    assert.deepEqual([...held], ["0 tensors in 0 buffers"]);
  });
});
