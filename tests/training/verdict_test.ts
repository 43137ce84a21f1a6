import assert from "node:assert/strict";
import { randomStream } from "../../core/compute/random.ts";
import { markRanking } from "../../core/metrics/marks.ts";
import { balanced } from "../../core/models/fit/balance.ts";
import { idAt, leavingOut, minus, stretchesOf, unite } from "../../core/store/stretches.ts";
import { findingsOf, pool } from "../../core/training/gate/evidence.ts";
import { judge } from "../../core/training/gate/verdict.ts";
import { viewOf } from "../support/phases.ts";

/** `count` inputs over `topics`, of which the first `lost` are lost and the next `won` are won. */
function marked(
  count,
  { lost = 0, won = 0, agreement = 1, topics = 4, topicOf = (at) => at % topics } = {},
) {
  const marks = (isRight) =>
    Array.from({ length: count }, (_, at) => (
      { score: Number(isRight(at)), topics: [`t${topicOf(at)}`], agreement }
    ));
  return findingsOf(count, marks((at) => at >= lost), marks((at) => at < lost || at >= lost + won));
}

Deno.test("the gate needs evidence, and judges the known and the new apart", () => {
  const usual = { held: marked(5), trained: marked(95), latest: marked(40, { won: 5 }) };
  const reasonFor = (changes, known = 95, latest = 40) =>
    judge({ ...usual, ...changes }, 1, { known, earlier: 0, latest }).reason;
  assert.match(reasonFor({}), /^it keeps what version 1 knew, on 100 inputs/);
  assert.match(reasonFor({ held: undefined, trained: marked(9) }), /^too little evidence: 9/);
  assert.match(reasonFor({ latest: undefined }), /^too little evidence: 5 .* 20 are needed/);
  const unknown = marked(50, { won: 50 });
  assert.match(
    reasonFor({ held: undefined, trained: undefined, validation: unknown }),
    /: 0 inputs/,
  );
  assert.match(
    reasonFor({ held: marked(5, { lost: 3 }), newHeld: unknown }),
    /worse on the held-out/,
  );
  assert.match(
    reasonFor({ trained: marked(95, { lost: 5, topicOf: (at) => +(at < 5) }) }),
    /loses "t1"/,
  );
  assert.match(reasonFor({ held: marked(100, { lost: 5, won: 4 }) }), /^it keeps/);
  assert.match(reasonFor({ newHeld: marked(20, { lost: 6 }) }), /worse than version 1 on the new/);
  assert.match(reasonFor({ newHeld: marked(9, { lost: 2 }) }), /^it keeps/);
  assert.match(reasonFor({ newHeld: marked(9, { lost: 5 }) }), /worse than version 1 on the new/);
  const slipped = { ...usual, held: marked(400, { lost: 12, topics: 1 }) };
  const passes = (tolerance) =>
    judge(slipped, 1, { known: 95, earlier: 0, latest: 40 }, tolerance).passed;
  assert.deepEqual([passes(), passes(0.03)], [false, true]);

  const contrary = marked(40, { won: 40, agreement: 0 });
  const rows = { known: 95, earlier: 40, latest: 40 };
  assert.deepEqual(judge({ ...usual, earlier: contrary }, 1, rows).blamed, ["earlier"]);
  assert.match(reasonFor({ latest: contrary, held: marked(300) }), /^the new examples contradict/);
  assert.match(reasonFor({ latest: contrary, validation: marked(300) }), /^it keeps/);
  assert.match(reasonFor({ latest: contrary }, 5_000), /^it keeps/);
  // The gate saw only a sample of a large batch, or each of its repeated inputs once.
  assert.match(reasonFor({ latest: contrary }, 5_000, 1_000), /^the new examples contradict/);
  // Labels shuffled among four: a quarter of them are right by chance.
  const shuffled = (right) => pool(marked(right), marked(45 - right, { won: 45, agreement: -0.1 }));
  assert.match(
    reasonFor({ held: undefined, latest: shuffled(11) }),
    /^the new examples contradict/,
  );
  assert.match(reasonFor({ held: undefined, latest: shuffled(20) }), /^it keeps/);
  // A batch that is small beside the corpus, but not beside the two labels that it swaps.
  const pair = marked(40, { agreement: 0, topics: 2 });
  assert.match(
    reasonFor({ trained: marked(2_000, { topics: 77 }), latest: pair }, 5_000),
    /contradict version 1 on "t0", "t1"/,
  );

  const corrections = (count) => ({ corrected: marked(count, { won: count, agreement: 0 }) });
  assert.match(reasonFor(corrections(8)), /^it keeps/);
  assert.match(reasonFor(corrections(20)), /^the corrections change too much .* taught\. Undo/);
  assert.match(reasonFor({ ...corrections(20), held: marked(300) }), /^it keeps/);
  assert.match(reasonFor({ ...corrections(200), held: marked(300) }), /taught on "t0"/);
  // The same file again, after an undo.
  assert.match(reasonFor({ held: undefined, trained: undefined, corrected: marked(95) }), /^it k/);
});

Deno.test("a label drawn at random agrees with a ranking by 0, on average", () => {
  for (const length of [2, 5, 77]) {
    const ranked = Array.from({ length }, (_, index) => `${index}`);
    const sum = ranked.reduce((sum, gold) => sum + markRanking(ranked, gold).agreement, 0);
    assert(Math.abs(sum) < 1e-9 && markRanking(ranked, "0").agreement === 1);
  }
});

Deno.test("stretches unite and subtract as sets of ids do", () => {
  const random = randomStream(1);
  const point = (id) => ({ train: id - Math.floor(id / 5), heldOut: Math.floor(id / 5) });
  const some = () => {
    const [a, b, c, d, end] = Array.from({ length: 5 }, () => Math.floor(30 * random())).sort((
      x,
      y,
    ) => x - y);
    const out = [[a, b], [c, d]].map(([from, to]) => ({
      id: 1,
      name: "c",
      from: point(from),
      to: point(to),
    }));
    return [leavingOut({ id: 1, name: "c", ...point(end) }, out)];
  };
  const ids = (stretches) =>
    new Set(
      stretches.flatMap(({ from, to }) =>
        Array.from({ length: idAt(to) - idAt(from) }, (_, index) => idAt(from) + index)
      ),
    );
  for (let round = 0; round < 200; round++) {
    const [a, b] = [some(), some()];
    const [own, other] = [stretchesOf(a), stretchesOf(b)];
    assert.deepEqual(ids(minus(own, other)), ids(own).difference(ids(other)));
    assert.deepEqual(ids(stretchesOf(unite(a, b))), ids(own).union(ids(other)));
  }
});

Deno.test("balanced replay gives a new label about an even share, however the draws are cut", async () => {
  const rows = (labels, count) =>
    Array.from({ length: count }, (_, at) => `${labels[at % labels.length]}${at}`);
  for (const count of [4, 16, 400]) {
    const [old, fresh] = [rows("abcd", 80), rows("z", count)];
    const context = {
      ...{ train: viewOf([...old, ...fresh]), fresh: viewOf(fresh), seed: 0 },
      old: { examples: viewOf(old), share: 0.5 },
    };
    const open = () => balanced(context, (row) => row[0]);
    const drawn = await open().sample(0, 3_000);
    const share = drawn.filter((row) => row[0] === "z").length / 3_000;
    assert(share > 0.1 && share < 0.25, `${share} for ${count} rows`);
    assert.deepEqual(await open().sample(1_000, 100), drawn.slice(1_000, 1_100));
  }
});
