import assert from "node:assert/strict";
import { english } from "../../../core/tasks/augment/english/grammar.ts";
import { augment } from "../../../core/tasks/augment/index.ts";
import { ruleSet } from "../../../core/tasks/augment/rules.ts";
import { applyEdits } from "../../../core/text/edits.ts";
import { libraryOf } from "../../../fixtures/recipes/augmentation/support.ts";
import { resultOf, textsOf, vary } from "./support.ts";

Deno.test("a rule replaces words between their neighbours, and keeps form, case and article", () => {
  const rules = ruleSet(english, [
    "{~look for} !/name → ~seek",
    "@owner {tin} cup → old metal",
    "an? {tin} cup → old metal",
    "| {(.+)/subject ...(?!and\t).+ (today)} [.] → $3 $1 $2",
  ], { owner: "my|your" });
  for (
    const [text, expected] of [
      ["She looked for a lamp, and looks for Mina.", "She sought a lamp, and looks for Mina."],
      ["My tin cup is not the tin cup.", "My old metal cup is not the tin cup."],
      ["A tin cup fell.", "An old metal cup fell."],
      ["I met Mina today.", "Today I met Mina."],
      ["We sang and danced today.", "We sang and danced today."],
      ["Call `look for` here.", "Call `look for` here."],
    ]
  ) assert.equal(applyEdits(text, rules(text)), expected);
});

Deno.test("with no method, words and phrases are replaced in both languages", async () => {
  for (
    const [text, expected] of [
      ["She was looking for the ferry.", "She was searching for the ferry."],
      ["I’d like to sail.", "I want to sail."],
      ["선장에게 편지를 썼어요.", "선장에게 편지를 작성했어요."],
      ["선장에게 편지를 썼어요.".normalize("NFD"), "선장한테 편지를 썼어요.".normalize("NFD")],
    ]
  ) {
    const texts = await textsOf(text);
    assert(texts.includes(expected), `${text} → ${texts}`);
  }
});

Deno.test("a sentence changes its form only if no word can be replaced", async () => {
  const slow = "I don't like v2.1, it's slow.";
  assert.deepEqual(await textsOf(slow), ["I don't like v2.1, it's sluggish."]);
  assert.deepEqual(await textsOf("Mina didn’t sail."), ["Mina did not sail."]);
  assert.deepEqual(await textsOf("We rowed the raft yesterday."), [
    "Yesterday, we rowed the raft.",
  ]);
  assert.deepEqual(await textsOf("배를 안 탔어요."), ["배를 안 탔습니다.", "배를 타지 않았어요."]);
  assert.deepEqual(await textsOf("돛이 높아요."), ["돛이 높습니다."]);
});

Deno.test("an infinitive becomes a gerund, but not after would or before another verb", async () => {
  const gerunds = async (text) => (await textsOf(text)).filter((each) => /rid(e)?ing/.test(each));
  assert.deepEqual(await gerunds("Mina hates to ride mules."), ["Mina hates riding mules."]);
  assert.deepEqual(await gerunds("Would your aunt hate to ride mules?"), []);
  assert.deepEqual(await gerunds("Mina hates to ride mules and sail."), []);
});

Deno.test("a protected span is neither reworded nor moved over", async () => {
  const [text, protect] = ["We rowed the raft yesterday.", [{ start: 13, end: 17 }]];
  assert.deepEqual(await vary(text, undefined, { protect }), []);
});

Deno.test("a result with no variant says why", async () => {
  const text = "We saw a doctor.";
  assert.equal((await resultOf(text)).reason, undefined);
  for (
    const [args, reason] of [
      [["Ferries float."], /^No word has a replacement/],
      [[text, undefined, { protect: [{ start: 0, end: 15 }] }], /is protected/],
      [[text, undefined, { min_similarity: 1 }], /lower min_similarity/],
      [["The soup isn't hot.", "antonym"], /outside a negation/],
    ]
  ) {
    const result = await resultOf(...args);
    assert.deepEqual(result.variants, []);
    assert.match(result.reason, reason);
  }
});

Deno.test("the encoder chooses the closest candidate, and drops one that strays", async () => {
  const angles = { huge: 0, enormous: 0.6, gigantic: 0.1 };
  const encoder = {
    predict: (inputs) =>
      inputs.map(({ text }) => {
        const angle = angles[text.split(" ")[1]] ?? 1.5;
        return { embedding: [Math.cos(angle), Math.sin(angle)] };
      }),
  };
  const library = {
    ...libraryOf(),
    borrow: (_, model) =>
      model === "shared-encoder" ? { predictor: encoder, model, [Symbol.dispose]() {} } : undefined,
  };
  const { predictor } = await libraryOf().borrow(augment, "word-vectors-en");
  const run = async (fields) => {
    const input = { text: "Two huge ferries.", ...fields };
    const [{ variants }] = await predictor.predict([input], undefined, library);
    return variants.map(({ text }) => text.split(" ")[1]);
  };
  for (const seed of [1, 2, 3, 4]) assert.deepEqual(await run({ seed }), ["gigantic", "enormous"]);
  assert.deepEqual(await run({ min_similarity: 0.9 }), ["gigantic"]);

  const inputs = [{}, { encoder: "shared-encoder" }].map((more) => ({ text: "Huge.", ...more }));
  const lean = await predictor.predict(inputs, undefined, { ...library, isLean: true });
  assert.deepEqual(lean.map(({ filter }) => filter), ["word-vectors", "shared-encoder"]);
});
