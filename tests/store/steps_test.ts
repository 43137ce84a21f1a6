import assert from "node:assert/strict";
import { sql } from "drizzle-orm";
import { backUp } from "../../core/store/backup.ts";
import { dropOrphanedExamples } from "../../core/store/corpora.ts";
import { addExamples, appendStaged, landStaged } from "../../core/store/upload.ts";
import { testServer, uploadRows } from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";

/** Each text comes back every 1,700 rows, so that its copies fall into different steps. */
const texts = (count) => Array.from({ length: count }, (_, at) => ({ text: `t${at % 1_700}` }));

Deno.test("long work on the embedded database goes in steps", async (t) => {
  await using server = await testServer({ IEUM_WORKER: "off" }, { starters: null });
  const { client, runtime: { database } } = server;
  const add = (name, rows) => addExamples(database, { name, kind: "text" }, [rows]);
  const stored = async (name) => {
    const lines = (await (await client.exportCorpus(name)).text()).trim().split("\n");
    return lines.map((line) => JSON.parse(line));
  };
  const rowCount = async () =>
    (await database.sql.execute(sql`select count(*)::integer from ieum.examples`)).rows[0].count;

  /** Has `interrupt` run once, between two steps of a landing. */
  async function interrupted(work, interrupt) {
    const { transaction } = database;
    let steps = 0;
    database.transaction = async (step) => {
      if (++steps === 3) await interrupt();
      return await transaction.call(database, step);
    };
    return await work().finally(() => database.transaction = transaction);
  }

  await t.step("an upload keeps its order and copies, and appears all at once", async () => {
    await add("texts", texts(10));
    const landed = await interrupted(() => add("texts", texts(3_500)), async () => {
      assert.equal(await rowCount(), 2_000);
      assert.deepEqual(await stored("texts"), texts(10));
      assert.deepEqual(await client.deleteExamples("texts", 11, 5_000), { deleted: 0 });
    });
    assert.deepEqual(landed, {
      added: 3_490,
      already_there: 10,
      relabelled: 0,
      deleted_before: 0,
      total: 3_500,
      ids: { from: 11, to: 3_500 },
    });
    assert.equal((await add("texts", texts(3_600))).added, 100);
    assert.deepEqual(await stored("texts"), texts(3_600));
    await client.delete("corpora", "texts");
    assert.equal(await rowCount(), 0);
  });

  await t.step("an upload that is cut off leaves nothing", async () => {
    const cut = (name) =>
      assert.rejects(interrupted(() => add(name, texts(3_000)), () => assert.fail("cut")), /cut/);
    await add("old", texts(1));
    await cut("old");
    await cut("new");
    assert.deepEqual((await client.corpora()).data.map(({ name }) => name), ["old"]);
    assert.deepEqual((await add("old", texts(2))).ids, { from: 2, to: 2 });
    await dropOrphanedExamples(database);
    assert.equal(await rowCount(), 2);
  });

  await t.step("an upload lands whole although a job adds to its corpus meanwhile", async () => {
    for (const [name, own] of [["grown", { text: "own" }], ["unchanged", texts(1)[0]]]) {
      await add(name, texts(1));
      await interrupted(() => add(name, texts(3_000)), () =>
        database.transaction(async (tx) => {
          const [job, target] = [crypto.randomUUID(), { name, kind: "text" }];
          await appendStaged(tx, job, target, [own]);
          await landStaged(tx, job, target);
        }));
      const expected = texts(3_000).toSpliced(1, 0, ...name === "grown" ? [own] : []);
      assert.deepEqual(await stored(name), expected);
    }
  });

  await t.step("a backup is of one moment, whatever happens while it is read", async () => {
    await uploadRows(client, "colours", toyExamples(0, 100));
    const { id } = await client.train({ task: "toy", model: "m", corpora: ["colours"] });
    const tick = () => client.tick({ budget_ms: 1, chain: false });
    await tick();
    await tick();
    async function backupDuring(change) {
      let attempts = 0;
      const text = await backUp(database, async (lines) => {
        let text = "";
        attempts++;
        for await (const line of lines) {
          if (!text && attempts === 1) await change();
          text += line;
        }
        return text;
      });
      return { text, attempts };
    }

    const job = await client.job(id);
    const overtaken = await backupDuring(() => client.deleteExamples("old", 1));
    assert.equal(overtaken.attempts, 2);
    const { text, attempts } = await backupDuring(async () => {
      await add("old", texts(9));
      while ((await tick()).pending);
    });
    assert.equal(attempts, 1);

    await using target = await testServer({ IEUM_WORKER: "off" }, { starters: null });
    await target.client.restore(text);
    assert.deepEqual(await target.client.job(id), job);
    assert.equal((await target.client.examples("old")).data.length, 1);
    while ((await target.client.tick({ chain: false })).pending);
    const hashOf = async ({ client }) => (await client.model("m")).versions[0].sha256;
    assert.equal(await hashOf(target), await hashOf(server));
  });
});
