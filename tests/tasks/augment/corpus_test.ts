import assert from "node:assert/strict";
import { corpusKinds } from "../../../core/formats/examples.ts";
import { libraryOf, variantsOf } from "../../../fixtures/recipes/augmentation/support.ts";

const library = libraryOf();
const synonyms = (kind, example) =>
  variantsOf(kind, [example], { method: "synonym", count: 20 }, { library });

const CASES = {
  "labelled-text": [{ text: "A big mess.", label: "big" }, { text: "A large mess." }],
  text: [{ text: "A big mess." }, { text: "A large mess." }],
  parallel: [{ text: "A big mess.", translation: "a big one" }, { text: "A large mess." }],
  triples: [{ subject: "a doctor", predicate: "big", object: "a big mess" }, {
    object: "a large mess",
  }],
  lexicon: [{ word: "tiny", relation: "antonym", target: "big" }, { target: "large" }],
  "graph-to-text": [
    {
      triples: [{ subject: "Mina", predicate: "job", object: "Doctor" }],
      text: "Mina is a big doctor.",
    },
    { text: "Mina is a large doctor." },
  ],
  relations: [{
    text: "A big doctor met Bo. Fine.",
    entities: [{ start: 6, end: 12, type: "job" }, { start: 17, end: 19 }],
    relations: [{ head: 0, tail: 1, label: "met", evidence: [{ start: 0, end: 20 }] }],
  }, {
    text: "A large doctor met Bo. Fine.",
    entities: [{ start: 8, end: 14, type: "job" }, { start: 19, end: 21 }],
    relations: [{ head: 0, tail: 1, label: "met", evidence: [{ start: 0, end: 22 }] }],
  }],
  questions: [{
    question: 'Who is "the doctor" in ㉠?',
    passages: [{ kind: "보기", text: "㉠<u>A big man</u> saw the doctor at ___ with a big gift." }],
    options: ["a gift", "a movie"],
    answer: 1,
  }, {
    passages: [{
      kind: "보기",
      text: "㉠<u>A big man</u> saw the doctor at ___ with a large gift.",
    }],
  }],
};

for (const kind of corpusKinds) {
  Deno.test(`a ${kind} example varies only where its labels stay true`, async () => {
    const [example, changes] = CASES[kind];
    assert.deepEqual(await synonyms(kind, example), [{ ...example, ...changes }]);
  });
}

Deno.test("an antonym of the right option replaces a wrong one, unless it is no new option", async () => {
  const asked = { question: "How was it?", passages: [{ text: "Bo ate." }], answer: 1 };
  const run = (changes) =>
    variantsOf("questions", [{ ...asked, ...changes }], { method: "antonym" }, { library });
  const [{ options, answer }] = await run({ options: ["red", "It was hot", "blue"] });
  assert.equal(options[answer], "It was hot");
  assert.deepEqual([options.length, options.includes("It was cold")], [3, true]);
  assert.deepEqual(await run({ options: ["it was cold.", "It was hot"] }), []);
  assert.deepEqual(await run({ options: ["red", "It was hot"], question: "What is NOT so?" }), []);
  const passages = [{ text: "It was hot, and then it was cold." }];
  assert.deepEqual(await run({ options: ["red", "It was hot"], passages }), []);
});

Deno.test("the variants do not depend on where slices are cut", async () => {
  const examples = Array.from(
    { length: 450 },
    (_, i) => ({ text: `A big doctor had ${i} huge gifts.` }),
  );
  const run = (reopen) =>
    variantsOf("text", examples, { method: "synonym" }, { library, reopen, seed: 3 });
  const whole = await run(false);
  assert.equal(whole.length, 450);
  assert.deepEqual(await run(true), whole);
});

Deno.test("by default a sentence is paraphrased, but a value is not taken for one", async () => {
  const triple = { subject: "Aero Kettle", predicate: "shows", object: "list the kettles" };
  assert.deepEqual(await variantsOf("triples", [triple], {}), []);
  const [{ text }] = await variantsOf("text", [{ text: "list the kettles" }], {});
  assert.equal(text, "please list the kettles");
});
