import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { readValues } from "../../core/compute/backend.ts";
import { activate } from "../../core/compute/ops/activate.ts";
import { sumOfSquares } from "../../core/compute/ops/adamw.ts";
import { attention, cachedAttention } from "../../core/compute/ops/attention.ts";
import { crossEntropy, logSoftmax } from "../../core/compute/ops/cross-entropy.ts";
import { dropout } from "../../core/compute/ops/dropout.ts";
import { embed } from "../../core/compute/ops/embed.ts";
import { linear } from "../../core/compute/ops/linear.ts";
import { lowRank } from "../../core/compute/ops/low-rank.ts";
import { normalise } from "../../core/compute/ops/normalise.ts";
import { rotate } from "../../core/compute/ops/rotate.ts";
import { RowCache } from "../../core/compute/ops/row-cache.ts";
import { gradients } from "../../core/nn/optimiser.ts";
import { assertClose, checkOp, random } from "./oracle.ts";

const shapes = [[1, 1], [3, 7], [5, 16], [9, 131]];
const sum = (values: number[]) => values.reduce((a, b) => a + b);

Deno.test("linear matches its definition across tile, slab and block edges", async () => {
  const sizes = [[1, 1, 1], [2, 3, 5], [6, 64, 8], [7, 65, 9], [17, 130, 263], [140, 515, 521]];
  for (const [rows, inputs, outputs] of sizes) {
    const operands = () => ({ x: random([rows, inputs]), weight: random([outputs, inputs]) });
    await checkOp(operands(), ({ x, weight }) => linear(x, weight));
    for (const shape of [[outputs], [rows, outputs]]) {
      await checkOp(
        { ...operands(), addend: random(shape) },
        (t) => linear(t.x, t.weight, t.addend),
      );
    }
  }
});

Deno.test("an adapter's product matches its definition, over one run of rows or many", async () => {
  for (const [rows, inputs, rank, outputs] of [[1, 3, 1, 2], [13, 70, 8, 9], [500, 33, 19, 530]]) {
    const [x, addend] = [random([rows, inputs]), random([rows, outputs])];
    await checkOp(
      { x, addend, down: random([rank, inputs]), up: random([outputs, rank]) },
      (t) => lowRank(t.x, t.down, t.up, t.addend),
    );
  }
});

Deno.test("layer and RMS normalisation match their definitions", async () => {
  for (const shape of shapes.slice(1)) {
    const inputs = () => ({ x: random(shape, 3), gain: random([shape[1]]) });
    await checkOp(inputs(), (t) => normalise(t, 1e-6));
    await checkOp({ ...inputs(), bias: random([shape[1]]) }, (t) => normalise(t, 1e-2));
  }
});

Deno.test("activations match their definitions, gated or not, out to large inputs", async () => {
  for (const activation of ["relu", "gelu", "gelu-tanh", "silu"] as const) {
    for (const deviation of [2, 100]) {
      await checkOp({ x: random([9, 31], deviation) }, (t) => activate(t, activation));
    }
    await checkOp({ x: random([3, 7]), factor: random([3, 7]) }, (t) => activate(t, activation));
  }
});

Deno.test("dropout matches its definition", async () => {
  for (const shape of shapes) {
    for (const rate of [0, 0.1, 0.7]) {
      const settings = { rate, seed: 0xfedcba98 };
      await checkOp({ x: random(shape) }, (t) => dropout(t, settings));
      await checkOp({ x: random(shape), residual: random(shape) }, (t) => dropout(t, settings));
    }
  }
});

Deno.test("dropout drops its share, and different elements for each seed", async () => {
  const [first, second] = await Promise.all(
    [1, 2].map((seed) => readValues(dropout({ x: tf.ones([100, 400]) }, { rate: 0.25, seed }))),
  );
  assertClose([first.filter((x) => x === 0).length], [10_000], 0.03);
  assertClose([first.filter((x, i) => x === 0 && second[i] === 0).length], [2_500], 0.06);
});

Deno.test("embedding matches its definition", async () => {
  const ids = Int32Array.of(3, 3, 5, 0, 6, 3);
  for (const [width, perToken] of [[1, 1], [7, 2], [36, 3]]) {
    await checkOp(
      { table: random([7, width]) },
      (t) => embed(t.table, ids, { perToken, scale: 1.5 }),
    );
  }
  assert.throws(() => embed(tf.zeros([6, 2]), ids), /id 6 is outside a table of 6 rows/);
});

Deno.test("a row looked up twice gets twice the gradient", async () => {
  const pass = gradients(
    { table: random([6, 1]) },
    (t) => tf.sum(embed(t.table, Int32Array.of(3, 3, 5))),
  );
  assert.deepEqual([...await readValues(pass.gradients.table)], [0, 0, 0, 2, 0, 1]);
});

Deno.test("cross-entropy and log-softmax match their definitions", async () => {
  for (const [rows, classes] of [...shapes, [2, 1501]]) {
    const labels = Int32Array.from(
      { length: rows },
      (_, i) => i === 1 ? -1 : (5 * i + 3) % classes,
    );
    const inputs = (deviation: number) => ({ logits: random([rows, classes], deviation) });
    await checkOp(inputs(40), (t) => crossEntropy(t.logits, labels));
    await checkOp(inputs(2), (t) => crossEntropy(t.logits, labels, 0.1));
    await checkOp(inputs(9), (t) => logSoftmax(t), { differentiable: false });
  }
});

Deno.test("a NaN logit makes the loss NaN", async () => {
  const logits = tf.tensor([[1, 2, NaN, 4, 5]]);
  assert.ok(Number.isNaN((await readValues(crossEntropy(logits, Int32Array.of(0))))[0]));
});

Deno.test("attention matches its definition on packed sequences", async () => {
  const lengths = [1, 5, 70, 8];
  const buckets = Int32Array.from({ length: 139 }, (_, i) => i * i % 6);
  for (const [heads, headSize] of [[1, 1], [3, 5], [2, 32]]) {
    const inputs = (keyLengths: number[]) => ({
      queries: random([sum(lengths), heads * headSize]),
      keys: random([sum(keyLengths), heads * headSize]),
      values: random([sum(keyLengths), heads * headSize]),
    });
    const settings = {
      heads,
      scale: 0.4,
      queryLengths: lengths,
      keyLengths: lengths,
      causal: false,
    };
    const keyLengths = [4, 1, 13, 67];
    await checkOp(inputs(keyLengths), (t) => attention(t, { ...settings, keyLengths }));
    const longer = { ...settings, keyLengths: [3, 5, 70, 30], causal: true, buckets };
    await checkOp(
      { ...inputs(longer.keyLengths), bias: random([6, heads]) },
      (t) => attention(t, longer),
    );
    for (const causal of [false, true]) {
      await checkOp(inputs(lengths), (t) => attention(t, { ...settings, causal }));
      await checkOp(
        { ...inputs(lengths), bias: random([6, heads]) },
        (t) => attention(t, { ...settings, causal, buckets }),
      );
    }
  }
});

Deno.test("cached attention matches its definition on shared, unordered rows", async () => {
  const lists = {
    rows: Int32Array.of(4, 0, 8, 2, 2, 7, 1, 3),
    starts: [0, 0, 1, 5],
    counts: [1, 7, 4, 3],
  };
  const buckets = Int32Array.from({ length: 13 }, (_, i) => i % 5);
  for (const [heads, headSize] of [[1, 1], [3, 7], [2, 64]]) {
    const rows = (count: number) => random([count, heads * headSize]);
    const inputs = () => ({ queries: rows(4), keys: rows(9), values: rows(9) });
    const settings = { heads, scale: 0.3, ...lists };
    const options = { differentiable: false };
    await checkOp(inputs(), (t) => cachedAttention(t, settings), options);
    await checkOp(
      { ...inputs(), bias: random([5, heads]) },
      (t) => cachedAttention(t, { ...settings, buckets }),
      options,
    );
  }
});

Deno.test("attention, cached or not, matches its definition when heads share keys", async () => {
  const lengths = [1, 9, 4];
  for (const [heads, keyHeads, headSize] of [[2, 1, 3], [6, 2, 16]]) {
    const rows = (count: number) => random([sum(lengths), count * headSize]);
    const inputs = () => ({ queries: rows(heads), keys: rows(keyHeads), values: rows(keyHeads) });
    const settings = { heads, scale: 0.4, queryLengths: lengths, keyLengths: lengths };
    await checkOp(inputs(), (t) => attention(t, { ...settings, causal: true }));
    const counts = Array.from({ length: sum(lengths) }, (_, i) => 1 + i % 5);
    const lists = { rows: Int32Array.of(4, 0, 13, 2, 7), starts: counts.map(() => 0), counts };
    await checkOp(inputs(), (t) => cachedAttention(t, { ...settings, ...lists }), {
      differentiable: false,
    });
  }
});

Deno.test("rotation matches its definition", async () => {
  for (const [rows, heads, headSize] of [[1, 1, 2], [3, 2, 14], [5, 3, 64]]) {
    const rotation = random([rows, headSize]);
    await checkOp({ x: random([rows, heads * headSize]) }, (t) => rotate(t, rotation));
  }
});

Deno.test("the sum of squares matches its definition", async () => {
  for (const shape of [...shapes, [70, 301]]) {
    await checkOp({ x: random(shape) }, (t) => sumOfSquares(t), { differentiable: false });
  }
});

Deno.test("a row cache keeps its rows as it grows", async () => {
  const parts = [1, 70, 3, 200].map((rows) => random([rows, 5]));
  const cache = new RowCache();
  const all = parts.map((part) => tf.tidy(() => cache.append(part))).at(-1)!;
  assert.deepEqual(
    (await readValues(all)).subarray(0, 274 * 5),
    await readValues(tf.concat(parts)),
  );
  cache.dispose();
});

Deno.test("a tensor too large for the WASM heap is an error that harms no other", {
  ignore: tf.getBackend() !== "wasm",
}, async () => {
  const [tall, small] = [tf.ones([40_000, 1]), tf.tensor([[2, 3]])];
  assert.throws(() => linear(tall, tall), /out of memory.*6400000000 more bytes/);
  assert.deepEqual([...await readValues(linear(small, small))], [13]);
});
