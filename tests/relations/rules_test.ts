import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { gradients } from "../../core/nn/optimiser.ts";
import { Conditions } from "../../core/tasks/extract-relations/rules/conditions.ts";
import { ruleLoss } from "../../core/tasks/extract-relations/rules/loss.ts";
import { parseRules } from "../../core/tasks/extract-relations/rules/parse.ts";
import { proposeRules } from "../../core/tasks/extract-relations/rules/propose.ts";
import { assertClose } from "../compute/oracle.ts";

const names = { types: ["LOC", "PER", "ORG"], labels: ["is_location_of", "org:a/b", "born in"] };

Deno.test("a rule reads the same in ASCII and in logic's symbols, with its variables in any order", () => {
  const rule = {
    weight: 2,
    relation: "is_location_of",
    head: [{ type: "LOC", negated: false }],
    tail: [{ type: "PER", negated: true }],
  };
  for (
    const source of [
      "2.0: LOC(X) & !PER(Y) -> is_location_of(X, Y)",
      "# places\r\n\r\n  2:¬PER(a)∧LOC(b)→is_location_of(b,a) # why",
    ]
  ) assert.deepEqual(parseRules(source, names), [rule]);
});

Deno.test("a faulty rule is refused with its line and column", () => {
  const faults = {
    "LOC(X) is_location_of(X, Y)": "8: expected & or ->",
    "LOC(X -> is_location_of(X, Y)": "7: expected )",
    "LOC(X) -> is_location_of(X)": "27: expected a comma",
    "LOC(Z) -> is_location_of(X, Y)": "5: Z is not a variable",
    "LOC(X) -> is_location_of(X, X)": "29: the two variables",
    "LOC(X) & PER(X) -> org:a/b(X, Y)": "10: no entity can meet",
    "0: LOC(X) -> org:a/b(X, Y)": "1: a weight",
    "GPE(X) -> org:a/b(X, Y)": "1: GPE is not an entity type of this model: LOC, PER, ORG",
    "LOC(X) -> owns(X, Y)": "11: owns is not a relation",
    "LOC(X) -> org:a/b(X, Y) too": "25: expected the end",
  };
  for (const [source, fault] of Object.entries(faults)) {
    assert.throws(
      () => parseRules(`# first\n${source}`, names),
      ({ message }) => message.startsWith(`line 2, column ${fault}`),
      source,
    );
  }
});

Deno.test("proposed rules are alternatives that allow the usual types, and no slip", () => {
  const counts = [[["born in", "PER", "LOC"], 300], [["born in", "PER", "ORG"], 9], [[
    "born in",
    "LOC",
    "LOC",
  ], 1]];
  const conditions = new Conditions(
    proposeRules(counts.map(([key, n]) => [JSON.stringify(key), n])),
    names,
  );
  assert.deepEqual(counts.map(([key]) => conditions.allows(...key)), [true, true, false]);
  assert(conditions.allows("org:a/b", "LOC", "LOC"));
});

Deno.test("the rule loss is the weighted mean squared disagreement, and trains both heads", () => {
  const loss = ruleLoss(
    new Conditions(
      "2: LOC(X) & !PER(Y) -> is_location_of(X, Y)\nPER(X) -> org:a/b(X, Y)\nORG(X) -> org:a/b(X, Y)",
      names,
    ),
  );
  tf.tidy(() => {
    const predicted = {
      heads: tf.tensor([[0.5, 0.3, 0.2], [0.1, 0.8, 0.1]]),
      tails: tf.tensor([[0.1, 0.6, 0.3], [0.3, 0.3, 0.4]]),
      // Matched: the first, which is predicted, and the fifth, which is gold. The last has no rules.
      relations: tf.tensor([[0.9, 0.2, 0.1], [0.3, 0.4, 0.9]]),
    };
    const pass = gradients(
      predicted,
      (own) => loss({ ...own, gold: tf.tensor([[0, 0, 0], [0, 1, 0]]) }),
    );
    assertClose(pass.loss.dataSync(), [(2 * (0.9 * 0.8) ** 2 + (0.4 * 0.1) ** 2) / 2], 1e-5);
    assertClose(pass.gradients.relations.dataSync(), [
      2 * 0.9 * 0.8 ** 2,
      0,
      0,
      0,
      0.4 * 0.1 ** 2,
      0,
    ], 1e-5);
    assertClose(pass.gradients.heads.dataSync().slice(0, 3), [-2 * 0.81 * 0.8 * 0.4, 0, 0], 1e-5);
    assert(pass.gradients.tails.dataSync()[2] < 0);
  });
});

Deno.test("an entity of unknown type gets no condition, and any name survives being proposed", () => {
  const odd = '1. "a"\n(b) -> #c';
  const counts = [[odd, "PER", ""], ["born in", "PER", "LOC"], ["born in", "", "RARE"]];
  const rules = proposeRules(counts.map((key) => [JSON.stringify(key), 5]), names.types);
  assert.deepEqual(parseRules(rules), [{
    weight: 1,
    relation: odd,
    head: [{ type: "PER", negated: false }],
    tail: [],
  }]);
});
