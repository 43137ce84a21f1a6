import assert from "node:assert/strict";
import { eq, sql as raw } from "drizzle-orm";
import { randomStream } from "../../core/compute/random.ts";
import { type ModelData, storedTensor } from "../../core/formats/model.ts";
import { addVersion, deleteModel, lockModel } from "../../core/store/models.ts";
import { chunks, snapshots } from "../../core/store/schema.ts";
import {
  collectGarbage,
  readSnapshot,
  weightHash,
  writeSnapshot,
} from "../../core/store/snapshots.ts";
import { testOnBoth } from "../support/databases.ts";
import { testServer } from "../support/server.ts";

const noise = (length: number, seed: number) =>
  storedTensor("F32", [length], new Float32Array(length).map(randomStream(seed)));

async function contents({ config, tensors }: ModelData) {
  const read = Object.entries(tensors)
    .map(async ([name, each]) => [name, each.dtype, each.shape, await each.read()]);
  return [JSON.stringify(config), await Promise.all(read)];
}

testOnBoth("snapshots", async (t, engine) => {
  await using server = await testServer({ engine, IEUM_WORKER: "off" }, { starters: null });
  const { database } = server.runtime;
  const keep = async (name: string, data: ModelData) => {
    const draft = await writeSnapshot(database, data);
    await database.transaction(async (tx) => {
      const about = { origin: "upload", metrics: {}, seen: [] as [], live: true } as const;
      await addVersion(tx, await lockModel(tx, name, "toy"), draft, about);
    });
    return draft;
  };
  const small = Array.from(
    { length: 1_100 },
    (_, at) => [`small/${at}`, noise(at % 9, at % 1_050)],
  );
  const model: ModelData = {
    config: { z: "\0\ud800", a: "한".repeat(400_000) },
    tensors: {
      large: noise(1_300_001, 1),
      twin: noise(1_300_001, 1),
      ...Object.fromEntries(small),
    },
  };
  const first = await keep("first", model);

  await t.step("a model reads back exactly, in its own order, as often as asked", async () => {
    const stored = await readSnapshot(database, first.id);
    assert.deepEqual(await contents(stored), await contents(model));
    assert.deepEqual(await stored.tensors.large.read(), await model.tensors.large.read());
  });

  await t.step("tensors passed along are shared without being read", async () => {
    const { tensors } = await readSnapshot(database, first.id);
    const before = await database.sql.$count(chunks);
    tensors.large.read = () => assert.fail("it was read");
    const reversed = Object.fromEntries(Object.entries(tensors).reverse());
    const second = await keep("second", { config: { other: true }, tensors: reversed });
    assert.equal(await database.sql.$count(chunks), before + 1);
    assert.equal(weightHash(second.manifest), weightHash(first.manifest));
    await deleteModel(database, "first");
    const kept = await readSnapshot(database, second.id);
    assert.deepEqual(await kept.tensors.large.read(), await model.tensors.large.read());
    await deleteModel(database, "second");
    assert.equal(await database.sql.$count(chunks), 0);
  });

  await t.step("a write under way is spared, and an abandoned one is collected", async () => {
    const draft = await writeSnapshot(database, { config: {}, tensors: { a: noise(5, 1) } });
    await collectGarbage(database.sql);
    assert.equal(await database.sql.$count(chunks), 2);
    await database.sql.update(snapshots).set({ touchedAt: raw`now() - interval '1 hour'` })
      .where(eq(snapshots.id, draft.id));
    await collectGarbage(database.sql);
    assert.equal(await database.sql.$count(chunks), 0);
  });

  await t.step("collection that races with writers of the same chunks loses nothing", async () => {
    const shared: ModelData = { config: {}, tensors: { a: noise(100, 1), b: noise(100, 2) } };
    await Promise.all(["a", "b", "c", "d"].map(async (name) => {
      for (let round = 0; round < 15; round++) {
        const stored = await readSnapshot(database, (await keep(name, shared)).id);
        assert.deepEqual(await contents(stored), await contents(shared));
        await deleteModel(database, name);
      }
    }));
  });
});
