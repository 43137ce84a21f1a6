import assert from "node:assert/strict";
import { Parser } from "n3";
import { assertProblem, jsonLines, testServer } from "../support/server.ts";
import { PEOPLE, sentence, SMALL_CNN, SMALL_EXTRACTOR, TOWNS } from "./toy.ts";

const facts = PEOPLE.flatMap((person, i) => [
  [person, "born", TOWNS[i % TOWNS.length]],
  [person, "lives", TOWNS[(5 * i + 1) % TOWNS.length]],
]);
const turtle = "@prefix : <http://e.org/> .\n" + [
  ...facts.map((fact) => `${fact.map((term) => `:${term}`).join(" ")} .`),
  ...PEOPLE.map((person) => `:${person} a :PER .`),
  ...TOWNS.map((town) => `:${town} a :LOC .`),
].join("\n");

/** Each fact is stated four times; some pairs also dream, which alignment mislabels. */
const prose = facts.flatMap(([person, label, town], i) => [
  ...["", "Yes. ", "Well, ", "So "].map((opening) => opening + sentence(person, label, town).text),
  sentence(person, "no_relation", TOWNS[(TOWNS.indexOf(town) + 12) % TOWNS.length]).text,
  sentence(person, "no_relation", i % 3 ? TOWNS[(TOWNS.indexOf(town) + 6) % TOWNS.length] : town)
    .text,
]).join("\n");

Deno.test("a knowledge base and raw text become an extractor", async (t) => {
  await using server = await testServer({}, { starters: null });
  const { client } = server;
  async function succeeded(request) {
    const job = await client.finished((await request).id);
    assert.equal(job.status, "succeeded", job.error);
    return job;
  }
  const exported = async (corpus) =>
    (await (await client.exportCorpus(corpus)).text()).trim().split("\n").map((line) =>
      JSON.parse(line)
    );
  const extract = (text, more = {}) =>
    client.predict("extract-relations", { model: "joint", text, ...more });
  const factsOf = ({ triples }) =>
    triples.map(({ subject, predicate, object }) => `${subject} ${predicate} ${object}`);

  await t.step("alignment labels the text", async () => {
    await client.upload("facts", turtle, { kind: "triples" });
    await client.upload("prose", prose, { kind: "text" });
    const method = "distant-supervision";
    await assertProblem(
      client.derive("aligned", { method, corpora: ["prose"] }),
      422,
      /kind triples/,
    );
    const { metrics } = await succeeded(
      client.derive("aligned", { method, corpora: ["facts", "prose"], options: { negatives: 2 } }),
    );
    assert(metrics.positives >= 4 * facts.length && metrics.negatives > 0);
  });

  await t.step("the selector's verdicts are saved as corpora", async () => {
    await succeeded(
      client.train({
        task: "classify-relation",
        model: "pairs",
        corpora: ["aligned"],
        options: { ...SMALL_CNN, epochs: 8 },
      }),
    );
    const request = { method: "select-instances", base: "pairs", corpora: ["aligned"] };
    await succeeded(client.derive("cleaned", request));
    await succeeded(client.derive("rejected", { ...request, options: { keep: "rejected" } }));
    const rejected = await exported("rejected");
    assert(rejected.length >= facts.length / 4, `${rejected.length}`);
    assert(
      rejected.every(({ text, relations }) => text.includes("dreamt") && relations[0].score < 0.5),
    );
    const listed = await client.rejected("pairs", "aligned", { limit: 1_000 });
    assert.deepEqual(
      listed.data.map(({ example }) => example.relations),
      rejected.map(({ relations }) => relations),
    );
    const second = await client.rejected("pairs", "aligned", {
      after: listed.data[0].id,
      limit: 1,
    });
    assert.deepEqual([second.data, second.has_more], [[listed.data[1]], true]);

    const { text, entities: [head, tail] } = sentence("Alda", "born", "Nyby");
    const { labels } = await client.predict("classify-relation", {
      model: "pairs",
      text,
      head,
      tail,
    });
    assert.equal(labels[0].label, "born");
    for (
      const [wrong, detail] of [[{ start: 5, end: 99 }, /^tail: ends at 99/], [
        head,
        /^tail: must differ/,
      ]]
    ) {
      await assertProblem(
        client.predict("classify-relation", { model: "pairs", text, head, tail: wrong }),
        422,
        detail,
      );
    }
  });

  await t.step("rules are proposed, checked and obeyed", async () => {
    const rulesOf = async (query) => (await client.rules(query)).rules;
    assert.match(
      await rulesOf({ corpus: "cleaned" }),
      /^PER\(X\) & LOC\(Y\) -> born\(X, Y\) {2}# \d+ of \d+$/m,
    );
    const request = (rules?) =>
      client.train({
        task: "extract-relations",
        model: "joint",
        corpora: ["cleaned"],
        options: { ...SMALL_EXTRACTOR, epochs: 5, rules },
      });
    await assertProblem(request("\nPER(X) born(X, Y)"), 422, /options.rules: line 2, column 8/);
    assert.match(
      (await client.finished((await request("GPE(Y) -> born(X, Y)")).id)).error,
      /column 1: GPE is not/,
    );
    await succeeded(request());
    assert.match(await rulesOf({ model: "joint" }), /-> lives\(X, Y\)/);

    const text = "Alda lives in Nyby. Corwin dreamt of Ulvik.";
    assert.deepEqual(factsOf(await extract(text)), ["Alda lives Nyby"]);
    assert.deepEqual(factsOf(await extract(text, { rules: "!PER(X) -> lives(X, Y)" })), []);
    await assertProblem(extract(text, { rules: "PER(X) ->" }), 422, /^rules: line 1, column 10/);
  });

  await t.step("results come as Turtle and JSON-LD", async () => {
    const body = JSON.stringify({ model: "joint", text: "Alda lives in Nyby." });
    const as = (Accept) =>
      server.fetch("/v1/extract-relations", { method: "POST", body, headers: { Accept } });
    const expected = [
      "urn:ieum:entity:PER:Alda",
      "urn:ieum:relation:lives",
      "urn:ieum:entity:LOC:Nyby",
    ];
    const quads = new Parser().parse(await (await as("text/turtle")).text());
    assert(
      quads.some(({ subject, predicate, object }) =>
        `${[subject.value, predicate.value, object.value]}` === `${expected}`
      ),
    );
    const { "@graph": [alda] } = await (await as("application/ld+json")).json();
    assert.deepEqual([alda["@id"], alda.label, alda[expected[1]]], [expected[0], "Alda", [{
      "@id": expected[2],
    }]]);
  });

  await t.step("word vectors are imported and trained", async () => {
    await client.uploadModel("imported", "3 2\ncat 1 0\ndog 1 0.2\ntax 0 1\n", {
      format: "word2vec",
    });
    const { neighbours } = await client.predict("word-vectors", {
      model: "imported",
      word: "Cat",
      neighbours: 1,
    });
    assert.deepEqual(neighbours.map(({ word }) => word), ["dog"]);
    await client.upload("more", jsonLines([{ text: "Alda saw a cat." }]), { kind: "text" });
    await succeeded(
      client.train({
        task: "word-vectors",
        model: "own",
        corpora: ["prose", "more"],
        base: "imported",
        options: { max_steps: 1 },
      }),
    );
    assert.equal(
      (await client.predict("word-vectors", { model: "own", word: "lives" })).vector.length,
      2,
    );
  });
});
