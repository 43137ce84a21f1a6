import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { parseQuestion } from "../../../core/formats/questions/parse.ts";
import { Transformer } from "../../../core/nn/transformer/model.ts";
import { wilson } from "../../../core/metrics/interval.ts";
import { answer } from "../../../core/tasks/answer/index.ts";
import { readingOf } from "../../../core/tasks/answer/model.ts";
import { overlapScores } from "../../../core/tasks/answer/overlap.ts";
import { Template } from "../../../core/tasks/answer/template.ts";
import { importFolder } from "../../../core/models/pretrained/import.ts";
import { settingsOf, tokenisersOf } from "../../../core/models/pretrained/model.ts";
import { openTuning } from "../../../core/models/pretrained/tuning.ts";
import { tinyFolder, tinyModel } from "../../pretrained/tiny.ts";
import { madeUp } from "../../../fixtures/recipes/reading/made-up.ts";
import { scoreInMemory, trainInMemory } from "../../support/phases.ts";

const ferry = {
  question: "ferry at",
  passages: [{ text: "Mina leaves at noon." }],
  options: ["noon", "ten or so", "one"],
};

async function ask(model, ...inputs) {
  const predictor = await answer.load(model);
  return await predictor.predict(inputs).finally(() => predictor.close());
}

const t5 = async (n_positions = 200) =>
  importFolder(await tinyFolder("t5", { "config.json": { n_positions } }), { precision: "f32" });

Deno.test("an encoder-decoder's scores are its options' likelihoods, from one encoder pass", async () => {
  const model = await t5();
  const { encode } = Transformer.prototype;
  let passes = 0;
  Transformer.prototype.encode = function (source) {
    passes++;
    return encode.call(this, source);
  };
  // Enough options for several passes of the decoder.
  const input = {
    ...ferry,
    options: [...ferry.options, "harbour ".repeat(9), "rain ".repeat(9), "sail"],
  };
  const [{ scores }] = await ask(model, input).finally(() => Transformer.prototype.encode = encode);
  assert.equal(passes, 1);

  // The training loss runs the whole model on each pair, with no cache.
  const tuning = await openTuning(model);
  const { ids } = new Template(tuning.tokeniser, readingOf(model), settingsOf(model)).fit(
    parseQuestion(input),
  );
  const losses = input.options.map((option) =>
    tf.tidy(() => tuning.loss([{ input: ids, output: option.trim() }]).of({}).dataSync()[0])
  );
  tuning.close();
  losses.forEach((loss, at) =>
    assert(Math.abs(Math.log(scores[at] / scores[0]) - (losses[0] - loss)) < 1e-2)
  );
});

Deno.test("a decoder's scores are its options' likelihoods after the question, in a chat turn or not", async () => {
  const chat_template = "<|im_start|>{{ messages[-1].content }}<|im_end|>";
  for (const files of [{}, { "tokenizer_config.json": { chat_template } }]) {
    const model = await importFolder(await tinyFolder("qwen2", files), { precision: "f32" });
    const [{ scores }] = await ask(model, ferry);
    const tuning = await openTuning(model);
    const template = new Template(tuning.tokeniser, readingOf(model), settingsOf(model));
    const input = template.fit(parseQuestion(ferry)).ids;
    const losses = ferry.options.map((output) =>
      tf.tidy(() => tuning.loss([{ input, output }]).of({}).dataSync()[0])
    );
    tuning.close();
    losses.forEach((loss, at) =>
      assert(Math.abs(Math.log(scores[at] / scores[0]) - (losses[0] - loss)) < 1e-2)
    );
  }
});

Deno.test("a long passage is reduced, and the question, its options and late evidence stay", async () => {
  const model = await t5();
  const filler = Array.from({ length: 600 }, (_, at) => `Page ${at} is plain.`).join(" ");
  const text =
    `${filler}\n\n| Boat | Time |\n| raft | six |\n| ferry | noon |\n\n${filler} The ferry is at noon.`;
  const input = { ...ferry, passages: [{ text }] };
  const [{ evidence, reduced }] = await ask(model, input);
  const read = evidence.map(({ start, end }) => text.slice(start, end));
  assert(reduced);
  for (const wanted of ["The ferry is at noon.", "ferry | noon", "Boat | Time"]) {
    assert(read.includes(wanted), wanted);
  }
  const { tokeniser } = await tokenisersOf(model);
  const { ids } = new Template(tokeniser, readingOf(model), settingsOf(model)).fit(
    parseQuestion(input),
  );
  assert(ids.length < 200);
  assert.match(tokeniser.decode(ids), /ferry at.*noon.*one.*ten or so$/);
  await assert.rejects(
    ask(model, { ...ferry, question: "rain ".repeat(99) }),
    /question: .* at most 199/,
  );
});

Deno.test("special tokens take spare ids, which no text can spell", async () => {
  const { tokeniser } = await tokenisersOf(await t5());
  const texts = [...tokeniser.texts, "<extra_id_1>", "<extra_id_0>"];
  const spare = { texts, ids: (text) => tokeniser.ids(text), framed: (ids) => ids };
  const reading = { template: "tagged", typePrefix: true, window: 512 };
  const { ids } = new Template(spare, reading, settingsOf(await t5(512))).fit(
    parseQuestion({ ...ferry, question: "<q> <extra_id_1> </q>" }),
  );
  assert.deepEqual(ids.filter((id) => id >= tokeniser.texts.length), [
    texts.length - 2,
    texts.length - 1,
  ]);
});

Deno.test("a base that cannot spell the script is refused", async () => {
  const base = await t5();
  const korean = { ...ferry, options: ["noon", "저녁 일곱 시"] };
  await assert.rejects(ask(base, korean), /options\[1\]: this model cannot spell Hangul/);
  await assert.rejects(
    ask(base, { ...ferry, passages: [{ text: "Паром уходит." }] }),
    /passages: .*its script/,
  );
  await assert.rejects(
    trainInMemory(answer, [{ ...korean, answer: 0 }], { base }),
    /base: .*Hangul/,
  );
  const scores = await scoreInMemory(answer, base, [{ ...korean, answer: 0 }]);
  assert.deepEqual([scores.refused, scores.accuracy], [1, 0]);
});

for (const family of ["t5", "bart", "bert", "qwen3"]) {
  Deno.test(`a ${family} base learns, whatever the order of the options`, async () => {
    const base = family === "t5" ? await t5() : await tinyModel(family);
    const input = { question: "at", passages: [{ text: "in" }], options: ["a", "o", "i"] };
    const options = {
      epochs: 30,
      max_steps: 30,
      batch_size: 1,
      learning_rate: 0.02,
      tuning: "full",
      // So small a corpus has BART on the plain prompt.
      template: family === "t5" ? "tagged" : undefined,
    };
    for (const right of [0, 2]) {
      const model = await trainInMemory(answer, [{ ...input, answer: right }], { base, options });
      const [one, other] = await ask(model, input, {
        ...input,
        options: input.options.toReversed(),
      });
      assert.equal(one.answer, right);
      assert.deepEqual(other.scores, one.scores.toReversed());
      if (family !== "bert") continue;
      assert((await model.tensors["head.passages"].read()).some((byte) => byte !== 0));
    }
  });
}

Deno.test("the matching network learns tables, blanks and underlines, and beats overlap", async () => {
  const examples = madeUp("ko", 140, 1).map((example, at) =>
    at % 2 ? example : { ...example, options: [...example.options, "모름"] }
  );
  const model = await trainInMemory(answer, examples, { options: { max_steps: 120 } });
  const { accuracy, overlap, chance } = await scoreInMemory(answer, model, madeUp("ko", 70, 2));
  assert(accuracy > 0.9 && overlap < 0.5 && chance === 0.25, `${accuracy} ${overlap}`);
});

Deno.test("slices do not change the weights, and training leaks no tensor", async () => {
  const before = tf.memory().numTensors;
  const weights = await Promise.all([false, true].map(async (reopen) => {
    const { tensors } = await trainInMemory(answer, madeUp("en", 14, 1), {
      options: { max_steps: 4 },
      reopen,
    });
    return await tensors["match.hidden"].read();
  }));
  assert.deepEqual(weights[0], weights[1]);
  assert.equal(tf.memory().numTensors, before);
});

Deno.test("the baselines agree with figures worked out by hand", () => {
  // Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263.
  assert.deepEqual(wilson(81, 263).map((bound) => bound.toFixed(4)), ["0.2553", "0.3662"]);
  const passages = [{ text: "Al naps. Bo rows. Al eats." }];
  const [al, bo] = overlapScores(
    parseQuestion({ question: "rows?", passages, options: ["Al", "Bo"] }),
  );
  assert.deepEqual([al, bo], [Math.log(2) + Math.log(1.5), 2 * Math.log(2)].map(Math.fround));
});
