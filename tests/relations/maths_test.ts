import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Parser } from "n3";
import { spanMax } from "../../core/compute/ops/span-max.ts";
import { normalValues } from "../../core/compute/random.ts";
import { scoreDirected, tallyDirected } from "../../core/metrics/relations.ts";
import { bestEntities, tagAt, tagCount } from "../../core/models/heads/tag.ts";
import {
  epsilonAt,
  play,
  probabilityOf,
  reinforce,
  rewardOf,
} from "../../core/tasks/classify-relation/selection/policy.ts";
import { evaluation } from "../../core/tasks/extract-relations/evaluation.ts";
import { toTurtle } from "../../core/tasks/extract-relations/linked-data.ts";
import { windowsOf } from "../../core/models/relations/windows.ts";
import { DATASETS } from "../../fixtures/recipes/common.ts";
import { assertClose, checkOp, random } from "../compute/oracle.ts";

Deno.test("spanMax agrees with its plain definition", async () => {
  for (const width of [3, 13]) {
    await checkOp(
      { x: random([9, width]) },
      (inputs) => spanMax(inputs, [[0, 9], [4, 4], [8, 9], [2, 5], [9, 9]]),
    );
  }
});

Deno.test("the entities decoded are the best of every way to choose them", () => {
  const [count, types] = [6, 2];
  for (let seed = 0; seed < 20; seed++) {
    const logs = normalValues(count * tagCount(types), 1, seed);
    const readings = (from) =>
      from === count ? [[]] : [
        ...readings(from + 1),
        ...[0, 1].flatMap((type) =>
          Array.from({ length: count - from }, (_, i) => from + i + 1)
            .flatMap((to) => readings(to).map((rest) => [{ from, to, type }, ...rest]))
        ),
      ];
    const totalOf = (entities) =>
      Array.from({ length: count }, (_, at) => {
        const own = entities.find(({ from, to }) => from <= at && at < to);
        return logs[at * tagCount(types) + (own ? tagAt(own.type, at, own.from, own.to) : 0)];
      }).reduce((a, b) => a + b);
    assertClose(
      [totalOf(bestEntities(logs, types))],
      [Math.max(...readings(0).map(totalOf))],
      1e-6,
    );
  }
});

function cut(_, { start, end }) {
  const words = Array.from({ length: (end - start) / 2 }, (_, i) => ({ start: start + 2 * i }));
  return { words, positions: words.length };
}
const ownedBy = (windows) =>
  [...windows].flatMap(({ words, owned }) => words.slice(...owned)).map(({ start }) => start / 2);

Deno.test("every word of a long sentence is owned by exactly one window", () => {
  for (const [count, size] of [[1, 8], [8, 8], [9, 8], [50, 7], [301, 120]]) {
    const text = "w ".repeat(count);
    const windows = windowsOf(text, [{ start: 0, end: text.length }], { cut, windowWords: size });
    assert.deepEqual(ownedBy(windows), [...Array(count).keys()]);
  }
});

Deno.test("a document's windows fit, own each word once, and repeat the sentences before them", () => {
  const lengths = [3, 9, 4, 4, 30, 2, 2, 12, 5, 5, 5, 5, 1];
  let at = 0;
  const spans = lengths.map((length) => ({ start: at, end: at += 2 * length }));
  const cutter = { cut, windowWords: 12, windowPositions: 16 };
  const windows = [...windowsOf("w ".repeat(at / 2), spans, cutter, true)];
  assert.deepEqual(ownedBy(windows), [...Array(at / 2).keys()]);
  assert(windows.every(({ words }) => words.length <= 16));
  assert.deepEqual(windows[1].sentences, [[0, 4], [4, 8]]);
  assert.deepEqual(windows[1].owned, [4, 8]);
});

Deno.test("the selector's state, reward and update are the paper's", () => {
  const bag = [[1, 0, 0.9], [0, 2, 0.1], [3, 4, 0.5]].map(([a, b, confidence], row) => ({
    row,
    vector: Float32Array.of(a, b),
    confidence,
  }));
  const [policy, actions] = [Float64Array.of(0.1, -0.2, 0.3, 0.2, 0.5), [true, false, true]];
  const moves = play(policy, bag, () => actions.shift());
  assert.deepEqual([...moves[2].state], [3, 4, 1, 0, 1]);
  assertClose([rewardOf(moves, 0), rewardOf([moves[1]], 0.3)], [0.7, 0.3], 1e-9);
  assert.deepEqual([epsilonAt(0, 5), epsilonAt(5, 5), epsilonAt(45, 15), epsilonAt(0, 0)], [
    1,
    0.5,
    0.25,
    0,
  ]);

  const logLikelihood = (theta) =>
    moves.reduce(
      (sum, { state, chosen }) =>
        sum + Math.log(Math.abs(Number(!chosen) - probabilityOf(theta, state))),
      0,
    );
  const slopes = policy.map((value, i) =>
    (logLikelihood(policy.with(i, value + 1e-6)) - logLikelihood(policy)) / 1e-6
  );
  const updated = policy.slice();
  reinforce(updated, moves, 0.7, 1e-6);
  assertClose(updated.map((value, i) => (value - policy[i]) / 0.7e-6), slopes, 1e-3);
});

Deno.test("extraction is scored by any mention, never for no relation, and never on the unlabelled", async () => {
  const entities = ["P", "L", "L"].map((type, i) => ({ start: 2 * i, end: 2 * i + 1, type }));
  const relations = [{ head: 0, tail: 1, label: "in" }, { head: 1, tail: 2, label: "no_relation" }];
  async function score(partial, found, triples) {
    const output = {
      entities: found,
      triples: triples.map(([head, tail]) => ({ head, tail, predicate: "in" })),
    };
    const tally = await evaluation.tally({ predict: () => [output] }, [{
      text: "a b c a",
      entities,
      relations,
      partial,
    }]);
    const { precision, recall } = evaluation.score(tally);
    return [precision, recall];
  }
  assert.deepEqual(await score(undefined, entities, []), [0, 0]);
  assert.deepEqual(await score(undefined, entities, [[0, 1], [0, 2]]), [0.5, 1]);
  assert.deepEqual(await score(["relations"], entities, [[0, 1], [0, 2]]), [1, 1]);
  assert.deepEqual(await score(["relations"], entities, [[0, 1], [1, 2]]), [0.5, 1]);
  assert.deepEqual(await score(undefined, entities, [[1, 0]]), [0, 0]);
  assert.deepEqual(await score(undefined, [...entities, { start: 6, end: 7 }], [[3, 1]]), [1, 1]);
});

Deno.test("SemEval's macro-F1 merges directions, and counts the wrong one as a miss", () => {
  const pairs = [["A(e1,e2)", "A(e1,e2)"], ["A(e2,e1)", "A(e1,e2)"], ["B(e1,e2)", "B(e1,e2)"], [
    "no_relation",
    "B(e2,e1)",
  ], ["no_relation", "no_relation"]];
  assertClose([scoreDirected(tallyDirected(pairs))], [(1 / 2 + 2 / 3) / 2], 1e-9);
});

const SCORER = `${DATASETS}/en/semeval2010-task8/scorer-examples`;
Deno.test("SemEval's macro-F1 is the official scorer's (needs IEUM_DATASETS)", {
  ignore: !existsSync(SCORER),
}, () => {
  for (const number of [1, 2, 3, 5]) {
    const read = (name) => Deno.readTextFileSync(`${SCORER}/${name}${number}.txt`);
    const labels = (name) =>
      new Map(read(name).trim().split(/\s*\n/).map((line) => line.split("\t")));
    const answers = labels("proposed_answer");
    const pairs = [...labels("answer_key")].map(([id, gold]) => [gold, answers.get(id) ?? "Other"]);
    const [, official] = /official score is.*= ([\d.]+)%/.exec(read("result_scores"));
    assert.equal((100 * scoreDirected(tallyDirected(pairs))).toFixed(2), official);
  }
});

Deno.test("any text stays text in Turtle", async () => {
  const text = 'a> <b> "c" .\n\\ #한';
  const entities = [{ text, type: "<T>", entity: 0 }, { text: "x", type: "T", entity: 1 }];
  const quads = new Parser().parse(
    await toTurtle({ entities, triples: [{ head: 0, tail: 1, predicate: text }] }),
  );
  assert.deepEqual([quads.length, quads[1].object.value], [5, text]);
});
