import assert from "node:assert/strict";
import { randomStream } from "../../core/compute/random.ts";
import { namedFacts } from "../../core/formats/relations/named.ts";
import { clauseMaker } from "../../core/models/relations/made-up-clause.ts";
import { sentences } from "../../core/text/sentences.ts";
import { words } from "../../core/text/words.ts";

const cut = (text, spans) => spans.map(({ start, end }) => text.slice(start, end));

Deno.test("sentences end where a reader would end them", () => {
  for (
    const expected of [
      ["Dr. J. R. Holm paid $3.50 in the U.S. on Jan. 5.", "Was it enough?", '"No!" she said.'],
      ["She joined Fjord Inc.", "The firm grew.", "Bo lives in Oslo .", "Fine."],
      ["그는 “간다.”라고 말했다.", "2020. 3. 1. 개교했다.", "정말요?"],
      ["A line that was wrapped at\nBergen goes on."],
    ]
  ) {
    const text = ` ${expected.join("  ")}\n`;
    assert.deepEqual(cut(text, sentences(text)), expected);
  }
  const unspaced = "Annual Report\n\n비가 왔다.길이 젖었다.";
  assert.deepEqual(cut(unspaced, sentences(unspaced)), [
    "Annual Report",
    "비가 왔다.",
    "길이 젖었다.",
  ]);
});

Deno.test("words lose their particles, and keep their offsets when decomposed", () => {
  const expected = [
    "😀",
    "국가",
    "는",
    "여수",
    "에서",
    "Café",
    "를",
    "3",
    "개",
    ".",
    "이승",
    "만",
    "은",
  ];
  for (const form of ["NFC", "NFD"]) {
    const text = "😀 국가는 여수에서 Café를 3개. 이승만은".normalize(form);
    assert.deepEqual(words(text).map(({ text }) => text), expected);
    assert.deepEqual(cut(text, words(text)), expected.map((word) => word.normalize(form)));
  }
});

Deno.test("made-up clauses have the corpus's names, and never its verbs", () => {
  const triples = [{ subject: "Norda", predicate: "supplier of", object: "Sudra" }];
  const examples = [namedFacts({ text: "Norda supplies Sudra.", triples })];
  const known = [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => `${letter}orked`);
  const [clause, random] = [clauseMaker([...known, "supplied"], examples), randomStream(1)];
  for (const { text, names } of Array.from({ length: 200 }, () => clause(random))) {
    assert.match(text, /^\w+ \worked( \w+)? \w+\.$/);
    assert.deepEqual(names.map(({ start, end }) => text.slice(start, end)).sort(), [
      "Norda",
      "Sudra",
    ]);
  }
  assert.equal(clauseMaker(known.slice(0, 5), examples), undefined);
});
