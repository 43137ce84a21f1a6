import assert from "node:assert/strict";
import { updatesFor } from "../../core/models/fit/budget.ts";
import { tasks } from "../../core/tasks/registry.ts";
import { madeUpReviews, TINY_CNN } from "../support/made-up-reviews.ts";
import { trainInMemory, viewOf } from "../support/phases.ts";
import { sentence, SMALL_CNN, SMALL_EXTRACTOR, world } from "../relations/toy.ts";

const train = async (task, examples, options, base?) =>
  trainInMemory(await tasks[task](), examples, { options: { ...options, max_steps: 1 }, base });

/** As release 0.2 stored it, with no record of its options. */
const unrecorded = ({ config: { trained: _, ...config }, tensors }) => ({ config, tensors });

const [facts, reviews] = [world(30, 1), madeUpReviews(30)];
const parallel = [{ text: "It is tea.", translation: "차이다." }];

/** A task, its examples, options that are no defaults, and how a model shows them. */
const CASES = [
  ["extract-relations", facts, { ...SMALL_EXTRACTOR, threshold: 0.7 }, ({ config }) => [
    config.threshold,
    config.network.dropout,
  ]],
  ["classify-relation", facts, { ...SMALL_CNN, unrelated_share: 0.9 }, ({ config }) => [
    config.unrelatedOdds,
    config.cnn.dropout,
  ]],
  ["classify", reviews, { ...TINY_CNN, ngrams: false }, ({ config, tensors }) => [
    "ngrams" in tensors,
    config.cnn.dropout,
  ]],
  ["translate", parallel, { width: 16, both_ways: false }, ({ config }) => config.directions],
];

for (const [task, examples, options, shown] of CASES) {
  Deno.test(`continuing a ${task} model keeps its settings`, async () => {
    const base = await train(task, examples, options);
    const { width } = options;
    assert.notDeepEqual(shown(await train(task, examples, width && { width })), shown(base));
    const next = await train(task, examples, {}, base);
    assert.deepEqual(shown(next), shown(base));
    assert.deepEqual(next.config.trained, base.config.trained);
    assert.deepEqual(shown(await train(task, examples, {}, unrecorded(base))), shown(base));
  });
}

Deno.test("a job's own options win, and another task's options are not taken over", async () => {
  const vectors = await train("word-vectors", facts, { width: 4, vocabulary: 100, window: 1 });
  const base = await train("extract-relations", facts, { threshold: 0.7, alpha: 1 }, vectors);
  const next = await train("extract-relations", facts, { threshold: 0.4 }, base);
  const { threshold, alpha, vocabulary, max_steps } = next.config.trained.options;
  assert.deepEqual([threshold, alpha, vocabulary, max_steps], [0.4, 1, 40_000, undefined]);
  assert.equal(next.config.threshold, 0.4);
});

Deno.test("a prior outlasts a corpus with no unrelated pairs", async () => {
  const base = await train("classify-relation", facts, { ...SMALL_CNN, unrelated_share: 0.9 });
  const related = [{ ...sentence("Alda", "born", "Nyby"), partial: ["relations"] }];
  const { config } = await train("classify-relation", related, {}, base);
  assert.equal(config.unrelatedOdds, base.config.unrelatedOdds);
});

Deno.test("a base with a setting out of range is refused by name", async () => {
  const base = await train("classify", reviews, TINY_CNN);
  base.config.trained.options.vocabulary = -1;
  await assert.rejects(train("classify", reviews, {}, base), /base\.options\.vocabulary/);
});

Deno.test("epochs that were asked for are exact, and the usual ones are bounded", () => {
  const over = (fresh, all) => ({
    options: { batch_size: 10 },
    fresh: viewOf(Array(fresh)),
    train: viewOf(Array(all)),
  });
  const budget = { epochs: 2, min: 50, max: 300 };
  assert.equal(updatesFor(1, budget, over(95, 500)), 10);
  assert.equal(updatesFor(undefined, budget, over(95, 500)), 50);
  assert.equal(updatesFor(undefined, budget, over(0, 500)), 100);
  assert.equal(updatesFor(undefined, { ...budget, draws: 2 }, over(500, 500)), 200);
  assert.equal(updatesFor(undefined, budget, over(5_000, 5_000)), 300);
});
