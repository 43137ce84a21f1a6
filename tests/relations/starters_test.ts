import assert from "node:assert/strict";
import { readModelFile } from "../../core/formats/model-file.ts";
import { classifyRelation } from "../../core/tasks/classify-relation/index.ts";
import { extractRelations } from "../../core/tasks/extract-relations/index.ts";
import { graphToText } from "../../core/tasks/graph-to-text/index.ts";

const loaded = new Map();
async function run(task, input) {
  const name = task.defaultModel(task.input.parse(input));
  const file = new URL(`../../fixtures/models/${name}.safetensors`, import.meta.url);
  if (!loaded.has(name)) {
    loaded.set(name, await task.load(await readModelFile(await Deno.readFile(file))));
  }
  return task.output.parse((await loaded.get(name).predict([input]))[0]);
}

const extract = (text) => run(extractRelations, { text });
const spansIn = async (text) =>
  (await extract(text)).entities.map(({ start, end }) => [start, end]);
const factsIn = async (text) =>
  (await extract(text)).triples.map(({ subject, predicate, object }) =>
    `${subject} | ${predicate} | ${object}`
  );

Deno.test("offsets are UTF-16 units of the text as it was sent, for each mention", async () => {
  assert.deepEqual(await spansIn("😀 민수는 부산에 산다"), [[3, 5], [7, 9]]);
  assert.deepEqual(await spansIn("Kim met Kim."), [[0, 3], [8, 11]]);
});

Deno.test("composed and decomposed Korean give the same scores", async () => {
  const [composed, decomposed] = await Promise.all(["NFC", "NFD"].map(async (form) => {
    const text = "민수는 부산에 산다.".normalize(form);
    const { entities, triples } = await extract(text);
    return [
      entities.map(({ start, end, score }) => [text.slice(start, end).normalize(), score]),
      triples.map(({ score }) => score),
    ];
  }));
  assert.deepEqual(decomposed, composed);
});

Deno.test("the starters find what is stated, and nothing else", async () => {
  const cases = {
    "Bo lives in Oslo.": ["Bo | residence | Oslo"],
    "Bo lives in Oslo .": ["Bo | residence | Oslo"],
    "Mina read about Oslo.": [],
    "Ann Lee and Bo Chen work for Acme.": [
      "Ann Lee | employer | Acme",
      "Bo Chen | employer | Acme",
    ],
    "😀 민수는 부산에 산다": ["민수 | residence | 부산"],
    "민수는 부산에 대한 책을 읽었다.": [],
    "!!! …": [],
  };
  for (const [text, facts] of Object.entries(cases)) {
    assert.deepEqual(await factsIn(text), facts, text);
  }
});

Deno.test("a fact at the end of a long text is found, with or without full stops before it", async () => {
  for (const filler of ["Fine. ", "it was fine, and "]) {
    assert.deepEqual(await factsIn(`${filler.repeat(600)}Mina Park lives in Oslo.`), [
      "Mina Park | residence | Oslo",
    ]);
  }
});

Deno.test("extracted triples are input for graph-to-text as they are", async () => {
  const { triples } = await run(extractRelations, extractRelations.sample);
  const [{ text }] = await graphToText.builtIn.rules.predict([
    graphToText.input.parse({ triples }),
  ]);
  for (const name of ["Mina Park", "Busan", "Hanbit Robotics"]) assert(text.includes(name), text);
});

Deno.test("the classifiers name a pair's relation, in its direction", async () => {
  const best = async (input) => (await run(classifyRelation, input)).labels[0].label;
  const { text, head, tail } = classifyRelation.sample;
  assert.equal(await best({ text, head, tail }), "place of birth");
  assert.equal(await best({ text, head: tail, tail: head }), "no_relation");
  const korean = {
    text: "민수는 부산에 산다.",
    head: { start: 0, end: 2 },
    tail: { start: 4, end: 6 },
  };
  assert.equal(await best(korean), "residence");
});

Deno.test("text that cannot be read is refused by its field", () => {
  for (const text of ["", " \n", "a\0", "\ud800"]) {
    assert.deepEqual(extractRelations.input.safeParse({ text }).error.issues[0].path, ["text"]);
  }
});
