import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { writeSafetensors } from "../../core/formats/safetensors.ts";
import { readWeight } from "../../core/nn/weights.ts";
import { classifyRelation } from "../../core/tasks/classify-relation/index.ts";
import { instanceAt } from "../../core/tasks/classify-relation/instances.ts";
import { selected } from "../../core/tasks/classify-relation/selection/verdicts.ts";
import { extractRelations } from "../../core/tasks/extract-relations/index.ts";
import { wordVectors } from "../../core/tasks/word-vectors/index.ts";
import { asClassifier } from "../../core/tasks/classify-relation/span-encoder.ts";
import { assertClose } from "../compute/oracle.ts";
import { tinyModel } from "../pretrained/tiny.ts";
import { scoreInMemory, trainInMemory } from "../support/phases.ts";
import { isRight, PEOPLE, sentence, SMALL_CNN, SMALL_EXTRACTOR, TOWNS, world } from "./toy.ts";

const test = world(60, 99);

async function predict(task, model, input) {
  const predictor = await task.load(model);
  return (await predictor.predict([input]).finally(predictor.close))[0];
}

for (const [selector, mostWrongKept] of [["auto", 0.2], ["reinforce", 0.2]]) {
  Deno.test(`the selector (${selector}) rejects wrong labels and keeps right ones`, async () => {
    const examples = world(900, 1, 0.4).map((example) => ({ ...example, distant: true }));
    const options = { ...SMALL_CNN, selector, epochs: 8, episodes: 4 };
    const model = await trainInMemory(classifyRelation, examples, { options });
    const isSelected = await selected(model);
    const keptOf = (own) =>
      own.filter((example) => isSelected(instanceAt(example, 0))).length / own.length;
    const [right, wrong] = [
      keptOf(examples.filter(isRight)),
      keptOf(examples.filter((each) => !isRight(each))),
    ];
    assert(right > 0.95 && wrong < mostWrongKept, `kept ${right} and ${wrong}`);
    assert((await scoreInMemory(classifyRelation, model, test)).micro_f1 > 0.95);
  });
}

Deno.test("no model depends on where its slices were cut, or leaks a tensor", async () => {
  const jobs = [
    [classifyRelation, { ...SMALL_CNN, selector: "cross-check" }],
    [classifyRelation, { ...SMALL_CNN, selector: "reinforce", episodes: 1 }],
    [extractRelations, SMALL_EXTRACTOR],
    [wordVectors, { width: 4, epochs: 3, min_count: 1, max_steps: 2 }],
  ];
  const tensorsBefore = tf.memory().numTensors;
  for (const [task, own] of jobs) {
    const files = [];
    for (const reopen of [false, true]) {
      const options = { max_steps: 3, ...own };
      const { config, tensors } = await trainInMemory(task, world(600, 2), { options, reopen });
      files.push([config, await writeSafetensors(tensors)]);
    }
    assert.deepEqual(files[0], files[1]);
  }
  assert.equal(tf.memory().numTensors, tensorsBefore);
});

Deno.test("an extractor learns from examples that each label only half of what they say", async () => {
  const [firsts, seconds] = [world(400, 3), world(400, 4)];
  const joined = firsts.map((first, i) => {
    const [second, shift] = [seconds[i], first.text.length + 4];
    const moved = second.entities.map(({ start, end, type }) => ({
      start: start + shift,
      end: end + shift,
      type,
    }));
    return {
      text: `${first.text.slice(0, -1)} and ${second.text}`,
      halves: [first, { ...second, entities: moved }],
    };
  });
  const partial = joined.map(({ text, halves }, i) => ({
    ...halves[i % 2],
    text,
    partial: ["entities", "relations"],
  }));
  const model = await trainInMemory(extractRelations, partial, {
    options: { ...SMALL_EXTRACTOR, epochs: 5 },
  });
  const { entities, triples } = await predict(extractRelations, model, {
    text: "Alda lives in Nyby and Corwin was born in Ulvik.",
  });
  assert.deepEqual(entities.map(({ text, type }) => `${text}/${type}`), [
    "Alda/PER",
    "Nyby/LOC",
    "Corwin/PER",
    "Ulvik/LOC",
  ]);
  assert(entities.every(({ score }) => score > 0.7), JSON.stringify(entities));
  const facts = triples.map(({ subject, predicate, object }) =>
    `${subject} ${predicate} ${object}`
  );
  assert(facts.includes("Alda lives Nyby") && facts.includes("Corwin born Ulvik"), `${facts}`);
});

Deno.test("skip-gram vectors put like words together, and are a base for both tasks", async () => {
  const base = await trainInMemory(wordVectors, world(1_500, 5), {
    options: { width: 12, window: 1, epochs: 10 },
  });
  const { neighbours } = await predict(wordVectors, base, { word: "Nyby", neighbours: 5 });
  assert(
    neighbours.every(({ word }) => TOWNS.some((town) => town.toLowerCase() === word)),
    JSON.stringify(neighbours),
  );
  assert.equal((await predict(wordVectors, base, { word: "absent", neighbours: 5 })).vector, null);
  for (
    const [task, own, metric] of [[classifyRelation, SMALL_CNN, "micro_f1"], [
      extractRelations,
      SMALL_EXTRACTOR,
      "f1",
    ]]
  ) {
    const model = await trainInMemory(task, world(200, 6), {
      base,
      options: { ...own, epochs: 6 },
    });
    assert.equal((model.tensors.embedding ?? model.tensors["cnn.words.embedding"]).shape[1], 12);
    assert((await scoreInMemory(task, model, test))[metric] > 0.9, task.name);

    // Going on from it, with a label and a type that it never had.
    const more = PEOPLE.map((person) => sentence(person, "wishes", "Mars", "no_relation"));
    for (const { entities } of more) entities[1].type = "PLANET";
    const next = await trainInMemory(task, [...more, ...world(100, 7)], {
      base: model,
      options: { ...own, epochs: 6 },
    });
    assert((await scoreInMemory(task, next, [...more, ...test]))[metric] > 0.85, task.name);
  }
});

Deno.test("both tasks learn on a pretrained encoder", async () => {
  const few = world(8, 8);
  for (
    const [task, family, tuning, metric] of [[classifyRelation, "bert", "lora", "micro_f1"], [
      extractRelations,
      "xlm-roberta",
      "full",
      "f1",
    ]]
  ) {
    const options = { tuning, epochs: 80, batch_size: 8, learning_rate: 0.01 };
    const model = await trainInMemory(task, few, { base: await tinyModel(family), options });
    assert((await scoreInMemory(task, model, few))[metric] > 0.8, task.name);
    const text = `😀 ${"a\u200b, ".repeat(400)}Alda`;
    await predict(task, model, {
      text,
      head: { start: 0, end: 2 },
      tail: { start: text.length - 4, end: text.length },
    });
  }
});

Deno.test("an extractor on an encoder classifies pairs, and a few examples teach only its heads", async () => {
  const few = world(8, 8);
  const options = { epochs: 60, batch_size: 8, learning_rate: 0.01, encoder_layers: 1 };
  const base = await trainInMemory(extractRelations, few, {
    base: await tinyModel("bert"),
    options,
  });
  const classifier = asClassifier(base);
  assert((await scoreInMemory(classifyRelation, classifier, few)).micro_f1 > 0.8);
  const text = `😀 ${"a\u200b, ".repeat(400)}Alda`;
  const tail = { start: text.length - 4, end: text.length };
  await predict(classifyRelation, classifier, { text, head: { start: 0, end: 2 }, tail });

  const more = [sentence("Alda", "wishes", "Nyby", "no_relation")];
  const adapter = "full/0/encoder.0.feed.up.lora_up";
  for (const [task, own] of [[extractRelations, base], [classifyRelation, classifier]]) {
    const next = await trainInMemory(task, more, { base: own, options: { max_steps: 2 } });
    assert.deepEqual(next.config.labels, [...own.config.labels, "wishes"]);
    assert(!Object.keys(next.tensors).some((name) => /encoder\.1\..*lora/.test(name)));
    const [before, after] = await Promise.all(
      [own, next].map((each) => readWeight(each.tensors, adapter)),
    );
    assertClose(after, before, 1e-3 * Math.max(...before));
  }

  // A slice that starts cold has none of the encoder's states remembered.
  const [tensorsBefore, files] = [tf.memory().numTensors, []];
  for (const reopen of [false, true]) {
    const job = { base, options: { max_steps: 4, batch_size: 4 }, reopen };
    files.push(await writeSafetensors((await trainInMemory(extractRelations, few, job)).tensors));
  }
  assert.deepEqual(files[0], files[1]);
  assert.equal(tf.memory().numTensors, tensorsBefore);
});

Deno.test("unrelated_share multiplies the odds of no relation as Bayes' rule says", async () => {
  const examples = ["born", "lives", "born", "no_relation"].map((label) =>
    sentence("Alda", label, "Nyby")
  );
  const odds = [];
  for (const unrelated_share of [undefined, 0.5]) {
    const model = await trainInMemory(classifyRelation, examples, {
      options: { ...SMALL_CNN, max_steps: 1, unrelated_share },
    });
    const { labels } = await predict(classifyRelation, model, instanceAt(examples[0], 0));
    const { score } = labels.find(({ label }) => label === "no_relation");
    odds.push(score / (1 - score));
  }
  assert(Math.abs(odds[1] / odds[0] - 3) < 1e-3, `${odds}`);
});
