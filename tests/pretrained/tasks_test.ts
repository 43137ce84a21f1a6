import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { readValues } from "../../core/compute/backend.ts";
import { complete } from "../../core/tasks/complete/index.ts";
import { embed } from "../../core/tasks/embed/index.ts";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { pack } from "../../core/models/pretrained/sequences.ts";
import { loadPretrained } from "../../core/models/pretrained/serving.ts";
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
