import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { readValues } from "../../core/compute/backend.ts";
import { completionFor } from "../../core/tasks/complete/completion.ts";
import { complete } from "../../core/tasks/complete/index.ts";
import { embed } from "../../core/tasks/embed/index.ts";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { pack } from "../../core/models/pretrained/sequences.ts";
import { loadPretrained } from "../../core/models/pretrained/serving.ts";
import { write } from "../../core/models/pretrained/writer.ts";
import { assertClose } from "../compute/oracle.ts";
import { tinyFolder, tinyModel, WRITERS } from "./tiny.ts";

async function sentenceModel(pooling: object, ...after: string[]) {
  const modules = ["Transformer", "Pooling", ...after].map((kind, i) => ({
    path: `${i}_${kind}`,
    type: `models.${kind}`,
  }));
  const files = {
    "modules.json": modules,
    "1_Pooling/config.json": pooling,
    "sentence_bert_config.json": { max_seq_length: 16 },
  };
  return await importFolder(await tinyFolder("bert", files), { precision: "f32" });
}

Deno.test("embed pools as the model's own files say", async () => {
  const text = "Mina lives.";
  const { serving, tokeniser } = await loadPretrained(
    await tinyModel("bert", { precision: "f32" }),
  );
  const states = serving.model.encode(pack([tokeniser.framed(tokeniser.ids(text))]));
  const [count] = states.shape;
  const mean = tf.mean(states, 0);
  const places = tf.reshape(tf.range(1, count + 1), [count, 1]);
  const cases: [object, tf.Tensor, ...string[]][] = [
    [{ pooling_mode_mean_tokens: true }, mean],
    [{ pooling_mode: "mean" }, tf.div(mean, tf.norm(mean)), "Normalize"],
    [
      { pooling_mode_max_tokens: true, pooling_mode_cls_token: true },
      tf.concat([tf.unstack(states)[0], tf.max(states, 0)]),
    ],
    [{ pooling_mode_mean_sqrt_len_tokens: true }, tf.mul(mean, Math.sqrt(count))],
    [
      { pooling_mode_weightedmean_tokens: true },
      tf.div(tf.sum(tf.mul(states, places), 0), tf.sum(places)),
    ],
    [{ pooling_mode_lasttoken: true }, tf.unstack(states)[count - 1]],
  ];
  for (const [pooling, expected, ...after] of cases) {
    const embedder = await embed.load(await sentenceModel(pooling, ...after));
    assertClose(
      (await embedder.predict([{ text }]))[0].embedding,
      await readValues(expected),
      1e-5,
    );
    embedder.close();
  }
});

Deno.test("embed reads all of a long text, and ignores batching and decomposition", async () => {
  const embedder = await embed.load(await sentenceModel({ pooling_mode: "mean" }));
  const long = "The ferry leaves. ".repeat(60);
  const texts = [
    `${long}Oslo`,
    `${long}noon`,
    "부산에 산다",
    "부산에 산다".normalize("NFD"),
    "\u200b",
  ];
  const together = await embedder.predict(texts.map((text) => ({ text })));
  assert.notDeepEqual(together[0], together[1]);
  assert.deepEqual(together[2], together[3]);
  for (const [i, text] of texts.entries()) {
    assert.deepEqual([together[i]], await embedder.predict([{ text }]));
  }
  embedder.close();
});

for (const family of WRITERS) {
  Deno.test(`complete with ${family} gives one text alone, in a batch and streamed`, async () => {
    const completer = await complete.load(await tinyModel(family));
    const inputs = [
      { text: "the ferry leaves, the ferry leaves", max_tokens: 9 },
      { text: "민수는 산다", max_tokens: 9 },
      { text: "Oslo", max_tokens: 5, beam: 3 },
      { text: "Oslo", max_tokens: 12, sampling: { seed: 4, top_p: 0.9 } },
      { text: "Oslo", max_tokens: 12, sampling: { seed: 4, top_p: 0.9 } },
      { text: "Oslo", choices: ["Zürich  ✓", "noon"] },
    ];
    const together = await completer.predict(inputs);
    assert.ok(inputs[5].choices!.includes(together[5].text));
    for (const [i, input] of inputs.entries()) {
      assert.deepEqual(await completer.predict([input]), [together[i]]);
      assert.equal((await Array.fromAsync(completer.stream!(input))).join(""), together[i].text);
    }
    completer.close();
  });
}

Deno.test("a choice that goes on from a text is cut as it would be within that text", async () => {
  for (const family of ["gpt2", "llama"]) {
    const model = await loadPretrained(await tinyModel(family));
    for (
      const [text, choice, whole] of [
        ["Mina lives in", "Oslo", "Mina lives in Oslo"],
        ["Mina lives in ", "Oslo", "Mina lives in Oslo"],
        ["Mina lives in", " Oslo", "Mina lives in Oslo"],
        ["late (", "again", "late (again"],
        ["at noon", ", and", "at noon, and"],
      ]
    ) {
      const { request } = completionFor(model, undefined, { text, choices: [choice] });
      const tokens = [];
      while (tokens.at(-1) !== model.settings.tokens.end) tokens.push(request.allowed(tokens)[0]);
      const ids = [...model.tokeniser.ids(request.text), ...tokens.slice(0, -1)];
      assert.deepEqual(ids, model.tokeniser.ids(whole), `${family}: ${text}|${choice}`);
    }
    model.serving.close();
  }
});

Deno.test("a prompt that is read over several steps gives what one pass over it gives", async () => {
  const model = await loadPretrained(await tinyModel("qwen3", { precision: "f32" }));
  const ids = Array.from({ length: 400 }, (_, i) => 5 + 7 * i * i % 200);
  const [[{ tokens, logProbability }]] = await write(model, [{ text: ids }], {
    beam: 1,
    maxLength: 1,
  });
  const { model: net } = model.serving;
  const last = (await readValues(tf.logSoftmax(net.logits(net.decode(pack([ids]))))))
    .subarray(-net.config.vocabulary);
  assert.deepEqual(tokens, [last.indexOf(Math.max(...last))]);
  assertClose([logProbability], [last[tokens[0]]], 1e-5);
  model.serving.close();
});

Deno.test("complete names its limit, stops at the model's last position, and stops when left", async () => {
  const completer = await complete.load(await tinyModel("gpt2"));
  const tensorsBefore = tf.memory().numTensors;
  await assert.rejects(
    completer.predict([{ text: "q".repeat(129) }]),
    /130 tokens; this model takes at most 128/,
  );
  await assert.rejects(
    completer.predict([{ text: "q", beam: 2, sampling: {} }]),
    /beam: must be 1/,
  );
  assert.equal((await completer.predict([{ text: "q".repeat(126) }]))[0].stop, "length");
  const stream = completer.stream!({ text: "q", max_tokens: 100, sampling: { seed: 1 } });
  assert.ok((await stream.next()).value);
  await stream.return(undefined as never);
  assert.equal(tf.memory().numTensors, tensorsBefore);
  completer.close();
});
