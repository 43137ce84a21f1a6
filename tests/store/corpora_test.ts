import assert from "node:assert/strict";
import { freeze, getCorpus } from "../../core/store/corpora.ts";
import { stagedExamples } from "../../core/store/schema.ts";
import type { TrainSpec } from "../../core/store/types.ts";
import { viewsOf } from "../../core/training/views.ts";
import { testOnBoth } from "../support/databases.ts";
import {
  assertProblem,
  eventually,
  jsonLines,
  testServer,
  tickUntilIdle,
  uploadRows,
} from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";

testOnBoth("corpora", async (t, engine) => {
  await using server = await testServer({ engine, IEUM_WORKER: "off" }, { starters: null });
  const { client, runtime: { database: { sql } } } = server;
  const listed = async (name: string) => (await client.examples(name, { limit: 1_000 })).data;
  const exported = async (name: string) => await (await client.exportCorpus(name)).text();

  await t.step("a longer export adds only what is new; one file's repeats are kept", async () => {
    const [odd] = toyExamples(0, 1);
    const first = [...toyExamples(0, 1_200), odd, { ...odd, text: "tab\t \\n '); -- \u2028 한" }];
    assert.deepEqual(
      await uploadRows(client, "말뭉치", first),
      {
        added: 1_202,
        already_there: 0,
        relabelled: 0,
        deleted_before: 0,
        total: 1_202,
        ids: { from: 1, to: 1_202 },
        skipped: [],
        skipped_count: 0,
      },
    );
    const reordered = first.map(({ text, triples }) => ({ text, triples }));
    assert.equal((await uploadRows(client, "말뭉치", reordered)).added, 0);
    const more = [odd, ...toyExamples(1_200, 1_300)];
    assert.equal((await uploadRows(client, "말뭉치", [...first, ...more])).added, 101);
    assert.equal(await exported("말뭉치"), jsonLines([...first, ...more]));
  });

  await t.step("bad rows are reported, and an unreadable file changes nothing", async () => {
    const good = jsonLines(toyExamples(5_000, 15_000));
    const broken = new Blob([good, new Uint8Array([0xff])]);
    const query = { kind: "graph-to-text", filename: "rows.jsonl" };
    await assertProblem(client.upload("말뭉치", broken, query), 422, /rows.jsonl.*UTF-8/);
    await assertProblem(client.upload("other", broken, query), 422, /UTF-8/);
    await assertProblem(client.upload("other", good), 422, /^kind/);
    assert.deepEqual((await client.corpora()).data.map(({ total }) => total), [1_303]);
    assert.equal(await sql.$count(stagedExamples), 0);
    const result = await client.upload(
      "말뭉치",
      jsonLines([...toyExamples(0, 1), ...Array(1_500).fill({})]),
    );
    assert.deepEqual([result.skipped[0].line, result.skipped.length, result.skipped_count], [
      2,
      1_000,
      1_500,
    ]);
  });

  await t.step(
    "an upload that stalls blocks nobody, and one that breaks off is dropped",
    async () => {
      const { readable, writable } = new TransformStream();
      const writer = writable.getWriter();
      const upload = client.upload("말뭉치", readable).catch(() => "failed");
      await writer.write(new TextEncoder().encode(jsonLines(toyExamples(5_000, 15_000))));
      await eventually(() => sql.$count(stagedExamples));
      assert.equal((await uploadRows(client, "말뭉치", toyExamples(2_000, 2_001))).total, 1_304);
      await writer.abort();
      assert.equal(await upload, "failed");
      await eventually(async () => !await sql.$count(stagedExamples));
      assert.equal((await client.corpora()).data[0].total, 1_304);
    },
  );

  await t.step("overlapping uploads at once add each example once", async () => {
    const uploads = [0, 50, 100, 150].map((at) =>
      uploadRows(client, "race", toyExamples(at, at + 100))
    );
    assert.equal((await Promise.all(uploads)).reduce((sum, { added }) => sum + added, 0), 250);
    assert.deepEqual(
      (await listed("race")).map(({ id }) => id),
      Array.from({ length: 250 }, (_, at) => at + 1),
    );
  });

  await t.step("an input's split is the same in any corpus, order or wording", async () => {
    await uploadRows(client, "plain", toyExamples(0, 600));
    await uploadRows(client, "reworded", toyExamples(0, 600, 1).reverse());
    const splits = (await listed("plain")).map(({ split }) => split);
    assert.deepEqual((await listed("reworded")).map(({ split }) => split).reverse(), splits);
    // Stored corpora depend on the hash, so it is pinned.
    assert.deepEqual(splits.flatMap((split, at) => split === "validation" ? at : []).slice(0, 4), [
      7,
      16,
      47,
      76,
    ]);
  });

  await t.step("views keep the splits apart, and mix in old examples and weights", async () => {
    const before = freeze(await getCorpus(sql, "plain"));
    await uploadRows(client, "plain", toyExamples(600, 700));
    const now = freeze(await getCorpus(sql, "plain"));
    const spec = { corpora: [{ ...now, weight: 1 }], seed: 0, replay: 0.25 } as TrainSpec;
    const text = (rows: unknown[]) => rows.map((row) => JSON.stringify(row));
    const stored = await listed("plain");
    const split = (name: string, after = 0) =>
      text(stored.filter((row) => row.split === name && row.id > after).map((row) => row.example));

    const { train, validation } = viewsOf(sql, spec);
    assert.deepEqual(text(await train.read(0, 1_000)), split("train"));
    assert.deepEqual(text(await train.sample(0, train.count)).sort(), split("train").sort());
    assert.deepEqual(text(await train.at([9, 2])), [split("train")[9], split("train")[2]]);
    assert.deepEqual(text(await validation.read(0, 1_000)), split("validation"));

    const continued = viewsOf(sql, {
      ...spec,
      base: { reference: "", snapshotId: 0, seen: [before] },
    });
    const fresh = split("train", 600);
    assert.deepEqual(text(await continued.fresh.read(0, 1_000)), fresh);
    const freshDraws = async ({ train }) =>
      text(await train.sample(0, 400)).filter((row) => fresh.includes(row)).length;
    // A sixth as many as the old examples, they get √6 times less than the odds of 3 to 1.
    assert(Math.abs(await freshDraws(continued) - 220) < 5);
    const base = { reference: "", snapshotId: 0, seen: [before] };
    assert.equal(await freshDraws(viewsOf(sql, { ...spec, base, replay: 0 })), 400);

    const heavy = { ...freeze(await getCorpus(sql, "reworded")), weight: 3 };
    const blended = viewsOf(sql, { ...spec, corpora: [{ ...before, weight: 1 }, heavy] });
    const plain = new Set(split("train"));
    assert.equal(
      text(await blended.train.sample(0, 400)).filter((row) => plain.has(row)).length,
      100,
    );
  });

  await t.step("a derived corpus lands whole when its job ends, however it is cut", async () => {
    const derive = (corpus: string, method: string, options = {}) =>
      client.derive(corpus, { method, corpora: ["reworded"], options });
    const { id } = await derive("copied", "copy");
    await client.tick({ budget_ms: 1, chain: false });
    await assertProblem(client.examples("copied"), 404, /copied/);
    const spoilt = await derive("spoilt", "copy", { suffix: "\0" });
    const cancelled = await derive("cancelled", "copy");
    for (let slice = 0; slice < 4; slice++) await client.tick({ budget_ms: 1, chain: false });
    await client.control(cancelled.id, "cancel");
    await derive("invented", "invent");
    await tickUntilIdle(client, 1);
    assert.deepEqual((await client.job(id)).metrics, { added: 600, total: 600 });
    assert.match((await client.job(spoilt.id)).error!, /bad example.*NUL/);
    assert.equal(await sql.$count(stagedExamples), 0);

    const trained = (await listed("reworded")).filter(({ split }) => split === "train");
    assert.deepEqual(
      (await listed("invented")).map(({ split }) => split),
      trained.map(() => "train"),
    );
    const job = { task: "toy", model: "m", corpora: ["plain"], validation: "invented" };
    await assertProblem(client.train(job), 422, /synthetic/);
    await assertProblem(derive("x", "guess"), 422, /^method: expected one of copy/);
  });

  await t.step(
    "the same export brings back a deleted range, but not an example deleted by itself",
    async () => {
      await uploadRows(client, "pruned", toyExamples(0, 10));
      assert.deepEqual(await client.deleteExamples("pruned", 2, 9), { deleted: 8 });
      const remove = () => server.fetch("/v1/corpora/pruned/examples/10", { method: "DELETE" });
      assert.deepEqual([(await remove()).status, (await (await remove()).json()).status], [
        204,
        404,
      ]);
      const { added, total } = await uploadRows(client, "pruned", toyExamples(0, 11));
      assert.deepEqual([added, total], [9, 10]);
      assert.equal(
        await exported("pruned"),
        jsonLines([...toyExamples(0, 9), ...toyExamples(10, 11)]),
      );
      await client.delete("corpora", "pruned");
      await assertProblem(client.examples("pruned"), 404, /pruned/);
      assert.equal((await uploadRows(client, "pruned", toyExamples(0, 11))).added, 11);
    },
  );
});
