import assert from "node:assert/strict";
import { freeze, getCorpus } from "../../core/store/corpora.ts";
import { INPUT_HASHES, nextInputs } from "../../core/store/examples.ts";
import { examples } from "../../core/store/schema.ts";
import { spanOf } from "../../core/store/stretches.ts";
import { sourceView } from "../../core/training/views.ts";
import { testOnBoth } from "../support/databases.ts";
import {
  assertProblem,
  jsonLines,
  testServer,
  tickToSuccess,
  uploadRows,
} from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";

const tickets = (count, label) =>
  Array.from({ length: count }, (_, at) => ({ text: `ticket ${at}`, label }));
const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();

testOnBoth("corrections", async (t, engine) => {
  await using server = await testServer({ engine, IEUM_WORKER: "off" }, { starters: null });
  const { client, runtime: { database: { sql } } } = server;
  async function upload(name, rows, query = {}) {
    const result = await client.upload(name, jsonLines(rows), { kind: "labelled-text", ...query });
    const { added, already_there, relabelled, deleted_before, ids } = result;
    return { ids, counts: [added, already_there, relabelled, deleted_before] };
  }
  const undo = (name, { ids }) => client.deleteExamples(name, ids.from, ids.to);
  async function assertHolds(name, rows) {
    const lines = (await (await client.exportCorpus(name)).text()).split("\n").slice(0, -1);
    assert.deepEqual(lines.sort(), sorted(rows));
    assert.equal((await client.corpus(name)).total, rows.length);
  }

  await t.step("once a bad upload's ids are deleted, the corrected file lands whole", async () => {
    const good = [...tickets(22, "a"), ...tickets(2, "a")];
    await undo("undone", await upload("undone", good.with(7, { text: "oops", label: "a" })));
    assert.deepEqual((await upload("undone", good)).counts, [24, 0, 0, 0]);
    await assertHolds("undone", good);
  });

  await t.step(
    "a row deleted by itself stays deleted, is counted and can be restored",
    async () => {
      const rows = tickets(5, "a");
      await upload("single", rows);
      await client.deleteExample("single", 2);
      assert.deepEqual((await upload("single", rows)).counts, [0, 4, 0, 1]);
      await assertHolds("single", rows.toSpliced(1, 1));
      assert.deepEqual((await upload("single", rows, { restore: true })).counts, [1, 4, 0, 0]);
      assert.deepEqual((await upload("single", rows)).counts, [0, 5, 0, 0]);
      await assertHolds("single", rows);
    },
  );

  await t.step("a text uploaded again with another label has the new label alone", async () => {
    await upload("labels", tickets(1_100, "a"));
    const rows = [...tickets(1_050, "b"), ...tickets(1_200, "a").slice(1_050)];
    assert.deepEqual((await upload("labels", rows)).counts, [100, 50, 1_050, 0]);
    await assertHolds("labels", rows);
    assert.deepEqual((await upload("labels", tickets(1_200, "a"))).counts, [0, 150, 1_050, 0]);
    await assertHolds("labels", tickets(1_200, "a"));
  });

  await t.step("a file that gives a text two labels keeps both", async () => {
    await upload("both", tickets(1, "a"));
    const rows = [...tickets(1, "a"), ...tickets(1, "b")];
    assert.deepEqual((await upload("both", rows)).counts, [1, 1, 0, 0]);
    await assertHolds("both", rows);
  });

  await t.step(
    "undoing uploads, in either order, brings back the labels they replaced",
    async () => {
      for (const [name, order, between] of [["back", [2, 1], "b"], ["forth", [1, 2], "c"]]) {
        const uploads = [];
        for (const label of "abc") uploads.push(await upload(name, tickets(3, label)));
        await undo(name, uploads[order[0]]);
        await assertHolds(name, tickets(3, between));
        await undo(name, uploads[order[1]]);
        await assertHolds(name, tickets(3, "a"));
        assert.deepEqual((await upload(name, tickets(3, "a"))).counts, [0, 3, 0, 0]);
      }
    },
  );

  await t.step("a job goes on reading what it froze", async () => {
    await upload("frozen", tickets(60, "a"));
    const before = freeze(await getCorpus(sql, "frozen"));
    await upload("frozen", tickets(50, "b"));
    await client.editExample("frozen", 60, { text: "other", label: "b" });
    const read = await sourceView(sql, [before], 0, {}).read(0, 100);
    assert.deepEqual(sorted(read), sorted(tickets(60, "a")));
    const judged = async (frozen) => {
      const all = { stretches: spanOf([before]), from: 0, below: INPUT_HASHES, notTrainedIn: [] };
      return (await nextInputs(sql, { ...all, frozen }, -1, 100)).length;
    };
    assert.deepEqual([await judged([before]), await judged([await getCorpus(sql, "frozen")])], [
      60,
      9,
    ]);
  });

  await t.step("deriving again replaces what that derivation made, and nothing else", async () => {
    const request = { method: "copy", corpora: ["source"], options: { suffix: "" } };
    const derive = () => tickToSuccess(client, client.derive("made", request));
    const own = toyExamples(100, 103);
    await uploadRows(client, "made", own);
    await uploadRows(client, "source", toyExamples(0, 20));
    await derive();
    const before = freeze(await getCorpus(sql, "made"));
    const { id } = await client.train({ task: "toy", model: "m", corpora: ["made"] });
    await client.control(id, "pause");
    await client.deleteExamples("source", 1, 5);
    await derive();
    await assertHolds("made", [...own, ...toyExamples(5, 20)]);
    assert.equal((await sourceView(sql, [before], 0, {}).read(0, 100)).length, 23);
    await uploadRows(client, "source", toyExamples(3, 22));
    await derive();
    await assertHolds("made", [...own, ...toyExamples(3, 22)]);
  });

  await t.step("uploads are listed until they are undone", async () => {
    await upload("listed", tickets(3, "a"), { filename: "first.jsonl" });
    await upload("listed", tickets(3, "a"));
    const second = await upload("listed", tickets(5, "b").slice(2));
    const listed = async (query?) =>
      (await client.uploads("listed", query)).data.map(({ created_at: _, ...rest }) => rest);
    const first = { from: 1, to: 3, added: 3, relabelled: 0, source: "first.jsonl" };
    assert.deepEqual(await listed({ limit: 1 }), [first]);
    assert.deepEqual(await listed({ after: 1 }), [
      { ...second.ids, added: 2, relabelled: 1, source: null },
    ]);
    await undo("listed", second);
    await client.deleteExamples("listed", 1, 2);
    assert.deepEqual(await listed(), [first]);
  });

  await t.step("examples are searched, and counted by label", async () => {
    const texts = [
      "Café 100%",
      "CAFÉ".normalize("NFD"),
      'a "quoted" word',
      "배송이 늦어요".normalize("NFD"),
    ];
    await upload("found", [...tickets(2_500, "a"), ...texts.map((text) => ({ text, label: "b" }))]);
    await client.deleteExample("found", 1);
    const ids = async (query) => (await client.examples("found", query)).data.map(({ id }) => id);
    assert.deepEqual(await ids({ q: "café" }), [2_501, 2_502]);
    assert.deepEqual(await ids({ q: "배송이 늦" }), [2_504]);
    assert.deepEqual(await ids({ q: "%" }), [2_501]);
    assert.deepEqual(await ids({ q: '"quoted"' }), [2_503]);
    assert.deepEqual(await ids({ q: "label" }), []);
    assert.deepEqual(await ids({ q: "배송", label: "a" }), []);
    assert.deepEqual(await ids({ label: "b", after: 2_501, limit: 2 }), [2_502, 2_503]);
    assert.deepEqual((await client.labels("found")).data, [
      { label: "a", count: 2_499 },
      { label: "b", count: 4 },
    ]);
  });

  await t.step("an edit outlasts the old export, and deleting it erases every form", async () => {
    await upload("edited", [{ text: "secret", label: "a" }]);
    const rows = [{ text: "secret", label: "b" }];
    await upload("edited", rows);
    const example = { text: "secret!", label: "c" };
    assert.equal((await client.editExample("edited", 2, example)).id, 3);
    await assertProblem(client.editExample("edited", 2, example), 404, /no example 2/);
    await assertProblem(client.editExample("edited", 3, { text: "x" }), 422, /example.label/);
    assert.deepEqual((await upload("edited", rows)).counts, [0, 0, 0, 1]);
    await assertHolds("edited", [example]);
    await client.deleteExample("edited", 3);
    assert.doesNotMatch(JSON.stringify(await sql.select().from(examples)), /secret/);
  });
});
