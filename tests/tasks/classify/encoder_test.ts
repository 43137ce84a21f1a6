// Classification through HTTP with a shared encoder: a tiny random one, and the real one.
import assert from "node:assert/strict";
import { readModelFile, streamModelFile } from "../../../core/formats/model-file.ts";
import { tinyModel } from "../../pretrained/tiny.ts";
import { madeUpReviews, TINY_CNN } from "../../support/made-up-reviews.ts";
import { pathOf } from "../../support/process.ts";
import { testOnEncoder } from "../../support/real-encoder.ts";
import { assertProblem, jsonLines, testServer, tickToSuccess } from "../../support/server.ts";

const kind = "labelled-text";
const TICKETS = Deno.readTextFileSync(pathOf("fixtures/support-messages.csv"));
const WEATHER = "What's the weather in Paris?";

function helpersOf(client) {
  return {
    classify: (text, more = {}) => client.predict("classify", { text, ...more }),
    train: (model, corpus, more = {}) =>
      tickToSuccess(client, client.train({ task: "classify", model, corpora: [corpus], ...more })),
  };
}

Deno.test("classify before and after an encoder arrives", async (t) => {
  await using server = await testServer({ IEUM_WORKER: "off" });
  const { client } = server;
  const { classify, train } = helpersOf(client);
  const fileOf = async (model) => await (await client.exportModel(model)).bytes();
  const configOf = async (model) => (await readModelFile(await fileOf(model))).config;
  await client.upload("tickets", TICKETS, { kind });

  await t.step("offline, a job trains the CNN, and labels say what they need", async () => {
    await train("offline", "tickets");
    assert((await configOf("offline")).cnn);
    assert.deepEqual((await classify(WEATHER, { model: "offline" })).chosen, []);
    assert.deepEqual((await classify("I forgot my password", { model: "offline" })).chosen, [
      "account",
    ]);
    await assertProblem(classify("x", { labels: ["a", "b"] }), 404, /`labels` needs it/);
  });

  await t.step("a trained model chooses among those of its labels that are named", async () => {
    const model = "offline";
    const { labels } = await classify("I forgot my password", {
      model,
      labels: ["Billing", { label: "delivery" }],
    });
    assert.deepEqual(labels.map(({ label }) => label).sort(), ["billing", "delivery"]);
    assert(Math.abs(labels[0].score + labels[1].score - 1) < 1e-9);
    await assertProblem(classify("x", { model, labels: ["billing", "spam"] }), 422, /"spam"/);
    for (const labels of [["a"], ["a", "A."], ["a", " "], ["a", 3], ["a", { name: "b" }]]) {
      await assertProblem(classify("x", { labels }), 422, /^labels/);
    }
  });

  const encoder = { ...await tinyModel("bert"), metrics: {} };
  await client.uploadModel("shared-encoder", ReadableStream.from(streamModelFile(encoder)));

  await t.step("labels need no training, and each input of a batch has its own", async () => {
    const inputs = [
      { text: "late parcel", labels: ["refund", "late_parcel"] },
      { text: "x: lost card", labels: [{ label: "x", description: "lost card" }, "late_parcel"] },
    ];
    const results = await client.predictAll("classify", inputs);
    assert.deepEqual(results.map(({ chosen }) => chosen), [["late_parcel"], ["x"]]);
    assert.equal(results[0].model, "shared-encoder@1");
    await assertProblem(classify("x", { model: "shared-encoder" }), 422, /^labels:/);
    // The shipped adapters are for another encoder.
    assert.equal((await classify("Fine.")).model, "classify-en@1");
  });

  await t.step("a job uses the encoder, unless it asks for the CNN or shapes one", async () => {
    await train("router", "tickets");
    assert((await configOf("router")).kernel);
    for (const options of [{ encoder: false }, { filters: 4 }]) {
      await train("plain", "tickets", { options: { ...options, max_steps: 1 }, promote: "always" });
      assert((await configOf("plain")).cnn);
    }
    await client.uploadModel("moved", await fileOf("router"));
    const [here, there] = await Promise.all(
      ["router", "moved"].map((model) => classify("A refund, please", { model })),
    );
    assert.deepEqual([there.labels, there.chosen], [here.labels, here.chosen]);
  });

  await t.step("the gate passes a new label, and refuses swapped ones", async () => {
    const words = (rows) => jsonLines(rows.map((row, i) => ({ ...row, text: `${row.text} ${i}` })));
    const next = async (rows) => {
      await client.upload("reviews", words(rows), { kind });
      return await train("reviewer", "reviews", { base: "reviewer" });
    };
    await client.upload("reviews", words(madeUpReviews(80)), { kind });
    await train("reviewer", "reviews");
    const grown = await next(madeUpReviews(16, ["질문"]));
    assert(grown.promoted, grown.reason);
    const swap = { good: "bad", bad: "good" };
    const rows = madeUpReviews(120, undefined, 5).map((row) => ({
      ...row,
      label: swap[row.label],
    }));
    assert.equal((await next(rows)).promoted, false);
  });

  await t.step("a sheet with several labels a row trains, and survives a CSV export", async () => {
    const sheet = 'text,tags\nbill,billing\ncrash,bug\nbill crash,"bug, billing"\nhello,[]\n';
    await assertProblem(client.upload("tagged", sheet, { kind }), 422, /label_separator=,/);
    await client.upload("tagged", sheet, { kind, label_separator: "," });
    const exported = (format) => server.fetch(`/v1/corpora/tagged/export?format=${format}`);
    assert.match(await (await exported("jsonl")).text(), /"labels":\["billing","bug"\]/);
    const again = await client.upload("tagged", await (await exported("csv")).bytes(), { kind });
    assert.deepEqual([again.added, again.already_there], [0, 4]);
    await train("tagger", "tagged", { options: TINY_CNN });
    const { chosen } = await classify("bill crash", { model: "tagger" });
    assert.deepEqual(chosen.sort(), ["billing", "bug"]);
    await assert.rejects(train("writer", "tagged", { task: "generate" }), /exactly one label/);
  });
});

testOnEncoder("classify", async (t, client) => {
  const { classify, train } = helpersOf(client);
  const chosen = async (text, more?) => (await classify(text, more)).chosen;

  await t.step("the sentiment defaults move to it, and read negation", async () => {
    assert.equal((await classify("좋다")).model, "classify-ko@2");
    assert.equal((await classify("Good.")).model, "classify-en@2");
    assert.deepEqual(await chosen("I didn't enjoy this film."), ["negative"]);
    assert.deepEqual(await chosen("It was not bad, I really enjoyed it."), ["positive"]);
    assert.deepEqual(await chosen("재미있을 줄 알았는데 전혀 아니었다"), ["negative"]);
    assert.deepEqual(await classify("정말 좋다".normalize("NFD")), await classify("정말 좋다"));
  });

  await t.step("a router knows new wordings in both languages, and declines the rest", async () => {
    await client.upload("tickets", TICKETS, { kind });
    await train("router", "tickets");
    const cases = [
      ["You billed me the wrong amount", ["billing"]],
      ["주문한 물건이 안 와요", ["delivery"]],
      [WEATHER, []],
      ["오늘 점심 뭐 먹지?", []],
    ];
    for (const [text, labels] of cases) {
      assert.deepEqual(await chosen(text, { model: "router" }), labels, text);
    }
  });

  await t.step("so do labels alone", async () => {
    const labels = ["delivery", "billing", "login problem"];
    assert.deepEqual(await chosen("Where is my package?", { labels }), ["delivery"]);
    assert.deepEqual(await chosen(WEATHER, { labels }), []);
  });

  await t.step("twenty rows do not replace a sentiment default", async () => {
    const rows = madeUpReviews(20).map(({ text, label }) => (
      { text, label: label === "good" ? "positive" : "negative" }
    ));
    await client.upload("twenty", jsonLines(rows), { kind });
    const result = await train("classify-en", "twenty");
    assert.equal(result.promoted, false, result.reason);
  });
});
