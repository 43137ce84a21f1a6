import assert from "node:assert/strict";
import { readModelFile } from "../../core/formats/model-file.ts";
import { engines } from "../support/databases.ts";
import { madeUpReviews } from "../support/made-up-reviews.ts";
import { pathOf } from "../support/process.ts";
import { jsonLines, testServer, tickToSuccess } from "../support/server.ts";

const TICKETS = {
  billing: ["I was charged twice", "the invoice is wrong", "I want a refund", "my card was billed"],
  delivery: [
    "the parcel is late",
    "the courier never came",
    "my box got lost",
    "tracking is stuck",
  ],
  account: ["I forgot my password", "my login is locked", "change my email", "I cannot sign in"],
  fault: ["the app crashes", "the screen froze", "I see an error", "the page will not load"],
  sales: [
    "send me a quote",
    "what does a bulk plan cost",
    "book us a demo",
    "any discount for schools",
  ],
};
const OPENINGS = [
  "Hello,",
  "Hi team,",
  "Sorry, but",
  "Urgent:",
  "Good morning,",
  "Once more,",
  "So",
];

/** No two of them have the same text. */
const tickets = (labels: string[], start: number, count: number) =>
  Array.from({ length: count }, (_, index) => {
    const [number, label] = [start + index, labels[index % labels.length]];
    const complaint = TICKETS[label][Math.floor(index / labels.length) % 4];
    return { text: `${OPENINGS[number % 7]} ${complaint} (case ${number})`, label };
  });

const DEALS = {
  acquired: ["acquired", "bought", "has taken over"],
  supplies: ["supplies", "sells parts to", "is a supplier of"],
  sued: ["sued", "filed a lawsuit against", "is suing"],
};
const FIRMS = [
  "Acme",
  "Bolt Labs",
  "Cobalt Inc",
  "Dunmore Group",
  "Evergreen",
  "Fable Works",
  "Grid Corp",
];

const deals = Array.from({ length: 50 }, (_, index) => {
  const [label, verbs] = Object.entries(DEALS)[index % 3];
  const [head, tail] = [FIRMS[index % 7], FIRMS[(index + 1 + Math.floor(index / 9)) % 7]];
  const text = `${head} ${verbs[Math.floor(index / 3) % 3]} ${tail}.`;
  const entities = [[0, head.length], [text.length - tail.length - 1, text.length - 1]]
    .map(([start, end]) => ({ start, end, type: "ORG" }));
  return { text, entities, relations: [{ head: 0, tail: 1, label }] };
});

Deno.test("unattended training on real tasks", async (t) => {
  await using server = await testServer({ engine: engines.at(-1), IEUM_WORKER: "off" });
  const { client } = server;
  const upload = (corpus, rows, kind = "labelled-text") =>
    client.upload(corpus, jsonLines(rows), { kind });
  const train = (request) => tickToSuccess(client, client.train(request));
  /** Adds rows to the corpus that has the model's name, and runs its schedule. */
  async function night(model, rows, request = { task: "classify" }, kind?) {
    await upload(model, rows, kind);
    await client.schedule(model, { ...request, model, corpora: [model], cron: "@yearly" });
    return await tickToSuccess(
      client,
      client.runSchedule(model).then((run) => ({ id: run.last_job })),
    );
  }
  async function accuracy(model, rows) {
    const outputs = await Promise.all(
      rows.map(({ text }) => client.predict("classify", { text, model })),
    );
    return outputs.filter(({ labels }, at) => labels[0].label === rows[at].label).length /
      rows.length;
  }
  const small = { task: "classify", options: { embedding: 16, filters: 16 } };
  const OLD = ["billing", "delivery", "account", "fault"];

  await t.step(
    "16 tickets of a new label join 80, and the old labels keep their accuracy",
    async () => {
      await night("router", tickets(OLD, 0, 80), small);
      const before = await accuracy("router", tickets(OLD, 5_000, 32));
      const { promoted, reason } = await night("router", tickets(["sales"], 80, 16), small);
      assert(promoted, reason);
      assert(await accuracy("router", tickets(OLD, 5_000, 32)) >= before && before > 0.9);
      assert.equal(await accuracy("router", tickets(["sales"], 6_000, 8)), 1);
    },
  );

  await t.step(
    "600 rows with swapped labels join 400, and do not hold up the next night",
    async () => {
      await night("desk", tickets(OLD, 0, 400), small);
      const swapped = tickets(OLD, 400, 600).map(({ text }, at) => ({
        text,
        label: OLD[(at + 1) % 4],
      }));
      const { promoted, reason } = await night("desk", swapped, small);
      assert(!promoted);
      assert.match(reason, /contradict version 1 .* leave out examples 401 to 1000 of desk/);
      assert((await night("desk", tickets(OLD, 1_000, 20), small)).promoted);
      assert(await accuracy("desk", tickets(OLD, 5_000, 32)) > 0.9);
    },
  );

  await t.step("corrections are learned, and a file that swaps labels is held back", async () => {
    const good = tickets(OLD, 0, 120);
    const isSlip = ({ text }) => text.includes("I want a refund");
    const slips = good.filter(isSlip);
    await night("fixed", good.map((row) => isSlip(row) ? { ...row, label: "fault" } : row), small);
    assert.equal(await accuracy("fixed", slips), 0);
    const corrected = await night("fixed", good, small);
    assert(corrected.promoted, corrected.reason);
    assert.equal(await accuracy("fixed", slips), 1);

    const swaps = { billing: "delivery", delivery: "billing" };
    const swapped = good.map(({ text, label }) => ({ text, label: swaps[label] ?? label }));
    for (const rows of [swapped, tickets(["fault"], 200, 8)]) {
      const { promoted, reason } = await night("fixed", rows, small);
      assert(!promoted);
      assert.match(reason, /^the corrections change too much .* on "(billing|delivery)"/);
    }
    const { from, to } = (await client.uploads("fixed")).data.at(-2);
    await client.deleteExamples("fixed", from, to);
    assert((await night("fixed", tickets(OLD, 300, 8), small)).promoted);
    assert.equal(await accuracy("fixed", good), 1);
  });

  await t.step("50 swapped wordings join the orders, and nothing goes live", async () => {
    const orders = (await Deno.readTextFile(pathOf("fixtures/orders.jsonl"))).trim().split("\n")
      .map((line) => JSON.parse(line));
    const request = {
      task: "graph-to-text",
      base: "starter-en",
      options: { width: 32, max_steps: 60 },
    };
    await night("orders", orders, request, "graph-to-text");
    const swapped = Array.from({ length: 50 }, (_, index) => {
      const [predicate, object, verb] = index % 2
        ? ["depot", "Pier 4", "travels with"]
        : ["carrier", "Bluecart", "waits at"];
      const subject = `Crate ${700 + index}`;
      return { triples: [{ subject, predicate, object }], text: `${subject} ${verb} ${object}.` };
    });
    const { promoted, reason } = await night("orders", swapped, request, "graph-to-text");
    assert(!promoted, reason);
  });

  await t.step("classify-en is trained on 20 rows, and is no worse on reviews", async () => {
    const reviews = madeUpReviews(60).map(({ text, label }) => (
      { text, label: label === "good" ? "positive" : "negative" }
    ));
    const before = await accuracy("classify-en", reviews);
    await upload("few", tickets(OLD, 0, 20));
    const request = { task: "classify", model: "classify-en", corpora: ["few"] };
    assert.match((await train(request)).reason, /worse on the probes of version 1: 0% against/);
    await train({ ...request, base: "classify-en", options: { max_steps: 10 } });
    assert(await accuracy("classify-en", reviews) >= before - 0.02);
  });

  await t.step(
    "an extractor is taught three relations, and keeps its own and its threshold",
    async () => {
      await upload("deals", deals, "relations");
      const base = "extract-relations-en";
      await train({ task: "extract-relations", model: "deals", corpora: ["deals"], base });
      const found = async (text) =>
        (await client.predict("extract-relations", { text, model: "deals" })).triples
          .map(({ predicate }) => predicate);
      assert.deepEqual(await found("Zenith Tools sells parts to Harbor Corp."), ["supplies"]);
      assert.deepEqual(await found("Mina Park works for Hanbit Robotics."), ["employer"]);
      assert.deepEqual(await found("Tom Hale was born in Leeds."), ["place of birth"]);
      const [own, theirs] = await Promise.all(
        ["deals", base].map(async (model) =>
          readModelFile(await (await client.exportModel(model)).bytes())
        ),
      );
      assert.equal(own.config.threshold, theirs.config.threshold);
      assert.deepEqual(own.probes, theirs.probes);
      assert.deepEqual(own.config.kept, theirs.config.labels);

      // Until the corpus uses a relation, the head that learned it goes on scoring it.
      const hired = { ...deals[0], relations: [{ head: 0, tail: 1, label: "employer" }] };
      await upload("hires", [hired, ...deals], "relations");
      const more = { corpora: ["hires"], base: "deals", options: { max_steps: 1 } };
      await train({ task: "extract-relations", model: "hires", ...more });
      const next = await readModelFile(await (await client.exportModel("hires")).bytes());
      assert.deepEqual(next.config.kept, own.config.kept.filter((label) => label !== "employer"));
      const bias = ({ tensors }, prefix = "") => tensors[`${prefix}head.relations.bias`].read();
      assert.deepEqual(await bias(next, "kept/"), await bias(theirs));
    },
  );

  await t.step("two of those relations are swapped, and nothing goes live", async () => {
    const swaps = { acquired: "sued", sued: "acquired" };
    const swapped = deals.filter(({ relations: [{ label }] }) => swaps[label]).map((deal) => ({
      ...deal,
      text: `${deal.text} So we hear.`,
      relations: deal.relations.map((each) => ({ ...each, label: swaps[each.label] })),
    }));
    const request = { task: "extract-relations", options: { max_steps: 2 } };
    const { reason } = await night("deals", swapped, request, "relations");
    assert.match(reason, /^the new examples contradict version 1 on .*"sued"/);
  });

  await t.step("a file is judged by its probes, and carries no example unasked", async () => {
    await upload("checks", tickets(OLD, 7_000, 24));
    await upload("more", tickets(OLD, 8_000, 40));
    for (const [model, probes] of [["bare", undefined], ["probed", "checks"]]) {
      await client.uploadModel(model, await (await client.exportModel("desk", { probes })).bytes());
      const options = { max_steps: 3 };
      const { reason } = await train({
        task: "classify",
        model,
        base: model,
        corpora: ["more"],
        options,
      });
      assert.match(
        reason,
        probes ? /^it keeps what version 1 knew, on 24/ : /^too little evidence/,
      );
    }
  });
});
