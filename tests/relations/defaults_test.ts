// The defaults on the shared encoder, through HTTP.
import assert from "node:assert/strict";
import { testOnEncoder } from "../support/real-encoder.ts";
import { jsonLines, tickToSuccess } from "../support/server.ts";

testOnEncoder("relations", async (t, client) => {
  const extract = (text, more = {}) => client.predict("extract-relations", { text, ...more });
  const factsIn = async (text, more?) =>
    (await extract(text, more)).triples
      .map(({ subject, predicate, object }) => `${subject} | ${predicate} | ${object}`).sort();

  await t.step("both languages move to it", async () => {
    assert.equal((await extract("Oslo")).model, "extract-relations-en@2");
    assert.equal((await extract("부산")).model, "extract-relations-ko@2");
  });

  const cases = {
    "Mina read about Oslo.": [],
    "Ann Lee and Bo Chen work for Acme.": [
      "Ann Lee | employer | Acme",
      "Bo Chen | employer | Acme",
    ],
    "Kit Voss never worked for Siemens.": [],
    "Does Bo live in Oslo?": [],
    "김민수 씨는 쿠팡에서 일한 적이 없다.": [],
    "Nadella said in Redmond that sales rose.": [],
    "현대자동차는 15일 사장을 선임했다.": [],
    "Eva Sand lives in New\nYork.": ["Eva Sand | residence | New York"],
    "Ann Berg, Ph.D., works for Siemens.": ["Ann Berg | employer | Siemens"],
    "Lee Byung-chul founded Samsung.": ["Samsung | founded by | Lee Byung-chul"],
  };
  for (const [text, facts] of Object.entries(cases)) {
    await t.step(JSON.stringify(text), async () => assert.deepEqual(await factsIn(text), facts));
  }

  await t.step("a pronoun and a family name are the person", async () => {
    const text = "Helena Marsh leads Acme. She was born in Leeds. Marsh studied at Yale.";
    assert.deepEqual(await factsIn(text), [
      "Acme | director / manager | Helena Marsh",
      "Helena Marsh | educated at | Yale",
      "Helena Marsh | place of birth | Leeds",
    ]);
  });

  await t.step("a takeover is no founding, and a daughter no spouse", async () => {
    assert.deepEqual(await factsIn("Microsoft completed its acquisition of GitHub in 2018."), [
      "GitHub | owned by | Microsoft",
    ]);
    const relations = ["spouse", "child"];
    assert.deepEqual(await factsIn("한강은 소설가 한승원의 딸이다.", { relations }), [
      "한승원 | child | 한강",
    ]);
  });

  await t.step("the classifiers name a pair's relation, in its direction", async () => {
    for (
      const [text, ...names] of [
        ["Ida Holm was born in Bergen.", "Ida Holm", "Bergen"],
        ["서다온은 통영에서 태어났다.", "서다온", "통영"],
      ]
    ) {
      const [head, tail] = names.map((name) => (
        { start: text.indexOf(name), end: text.indexOf(name) + name.length }
      ));
      const best = async (head, tail) =>
        (await client.predict("classify-relation", { text, head, tail })).labels[0].label;
      assert.equal(await best(head, tail), "place of birth");
      assert.equal(await best(tail, head), "no_relation");
    }
  });

  await t.step("a relation is taught by names, and the old ones stay", async () => {
    const names = "Norda Sudra Vestra Ostra Kelvo Brimex Tanto Orlen Pavo Quill".split(" ");
    const wordings = ["supplies parts to", "is a supplier of", "delivers steel to", "sells to"];
    const rows = names.flatMap((subject, at) =>
      [1, 2].map((step) => {
        const object = names[(at + step) % names.length];
        const text = `${subject} ${wordings[(at + step) % wordings.length]} ${object}.`;
        return { text, triples: [{ subject, predicate: "supplier of", object }] };
      })
    );
    await client.upload("deals", jsonLines(rows), { kind: "relations" });
    const job = { task: "extract-relations", model: "deals", base: "extract-relations-en" };
    await tickToSuccess(client, client.train({ ...job, corpora: ["deals"] }));
    assert.deepEqual(await factsIn("Bosch supplies sensors to Volvo.", { model: "deals" }), [
      "Bosch | supplier of | Volvo",
    ]);
    assert.deepEqual(await factsIn("Bosch sued Volvo.", { model: "deals" }), []);
    assert.deepEqual(await factsIn("Ida Holm was born in Bergen.", { model: "deals" }), [
      "Ida Holm | place of birth | Bergen",
    ]);
  });
});
