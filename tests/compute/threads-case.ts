/** Prints a hash of every op's value and gradients, on as many threads as IEUM_THREADS says. */
import { createHash } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import * as tf from "@tensorflow/tfjs-core";
import { backendStatus } from "../../core/compute/backend.ts";
import { activate } from "../../core/compute/ops/activate.ts";
import { adamUpdate, sumOfSquares } from "../../core/compute/ops/adamw.ts";
import { attention, cachedAttention } from "../../core/compute/ops/attention.ts";
import { convolveAndPool } from "../../core/compute/ops/convolve.ts";
import { crossEntropy, logSoftmax } from "../../core/compute/ops/cross-entropy.ts";
import { dropout } from "../../core/compute/ops/dropout.ts";
import { gru } from "../../core/compute/ops/gru.ts";
import { linear } from "../../core/compute/ops/linear.ts";
import { lowRank } from "../../core/compute/ops/low-rank.ts";
import { freezeMatrix, packMatrix } from "../../core/compute/ops/matrix.ts";
import { normalise } from "../../core/compute/ops/normalise.ts";
import { rotate } from "../../core/compute/ops/rotate.ts";
import { quantiseRows } from "../../core/compute/quantisation.ts";
import { normalValues } from "../../core/compute/random.ts";
import { governor } from "../../core/compute/threads/governor.ts";
import { opsHelped, wouldSpread } from "../../core/compute/threads/pool.ts";
import { heapThreads } from "../../core/compute/wasm/heap.ts";
import { gradients } from "../../core/nn/optimiser.ts";
import { random } from "./oracle.ts";

// However busy the machine is, every op is cut into parts.
governor.allows = () => true;
while (heapThreads() > 1 && !wouldSpread(Infinity)) await setTimeout(5);

const hashes: Record<string, string> = {};
function note(name: string, ...tensors: tf.Tensor[]) {
  const hash = createHash("sha256");
  for (const tensor of tensors) hash.update(new Uint8Array(tensor.dataSync().buffer));
  hashes[name] = hash.digest("hex").slice(0, 16);
}

function noteWithGradients(name: string, shapes: number[][], op: (x: tf.Tensor[]) => tf.Tensor) {
  const inputs = shapes.map((shape) => random(shape));
  const value = op(inputs);
  const dy = random(value.shape);
  const pass = gradients({ ...inputs as object }, () => tf.sum(tf.mul(op(inputs), dy)));
  note(name, value, ...Object.values(pass.gradients));
}

for (const [rows, inputs, outputs] of [[1, 700, 1_101], [9, 130, 1_030], [203, 333, 530]]) {
  const shapes = [[rows, inputs], [outputs, inputs], [outputs]];
  noteWithGradients(`linear ${rows}`, shapes, ([x, weight, bias]) => linear(x, weight, bias));
  const floats = normalValues(outputs * inputs, 1, rows);
  for (const [kind, values] of Object.entries({ floats, bytes: quantiseRows(floats, inputs) })) {
    const packed = packMatrix(values, [outputs, inputs]);
    note(`${kind} ${rows}`, linear(random([rows, inputs]), packed, random([rows, outputs])));
  }
}
// The heap grows under the helpers' feet.
tf.keep(tf.zeros([2 ** 24]));

const rows = [301, 259];
noteWithGradients("activate", [rows, rows], ([x, factor]) => activate({ x, factor }, "gelu"));
noteWithGradients("normalise", [rows, [259], [259]], ([x, gain, bias]) => {
  return normalise({ x, gain, bias }, 1e-6);
});
noteWithGradients("dropout", [rows, rows], ([x, residual]) => {
  return dropout({ x, residual }, { rate: 0.6, seed: 0xfedcba98 });
});
noteWithGradients(
  "low rank",
  [rows, [8, 259], [259, 8], rows],
  (t) => lowRank(t[0], t[1], t[2], t[3]),
);
const frozen = freezeMatrix(normalValues(259 * 259, 1, 1), [259, 259]);
noteWithGradients("frozen", [rows], ([x]) => linear(x, frozen, x));
const labels = Int32Array.from({ length: 301 }, (_, i) => i % 260 - 1);
noteWithGradients("cross-entropy", [rows], ([logits]) => crossEntropy(logits, labels, 0.1));
note("log-softmax", logSoftmax({ logits: random(rows) }));
note("sum of squares", sumOfSquares({ x: random(rows) }));
const moments = { weight: random(rows), mean: random(rows), square: tf.abs(random(rows)) };
const step = { gradientScale: 2, beta1: 0.9, beta2: 0.9, stepSize: 1, epsilon: 1, retained: 0.9 };
note("adam", ...Object.values(adamUpdate(moments, random(rows), step)));
const rotation = random([301, 16]);
noteWithGradients("rotate", [[301, 256]], ([x]) => rotate({ x }, rotation));

const lengths = [70, 3, 41];
const heads = { heads: 12, scale: 0.2, buckets: Int32Array.from({ length: 139 }, (_, i) => i % 5) };
const attended = [[114, 192], [114, 96], [114, 96], [5, 12]];
noteWithGradients("attention", attended, ([queries, keys, values, bias]) => {
  const settings = { ...heads, queryLengths: lengths, keyLengths: lengths, causal: true };
  return attention({ queries, keys, values, bias }, settings);
});
for (const counts of [[70], [70, 3, 41, 66, 52]]) {
  const [queries, keys, values, bias] = attended.with(0, [counts.length, 192]).map((s) =>
    random(s)
  );
  const lists = { rows: labels.slice(1, 115), starts: counts.map((_, i) => i), counts };
  const value = cachedAttention({ queries, keys, values, bias }, { ...heads, ...lists });
  note(`cached attention ${counts.length}`, value);
}
noteWithGradients("gru", [[150, 384], [60, 128], [384, 128]], ([x, initial, weight]) => {
  return gru(x, initial, weight, [60, 60, 30]);
});
noteWithGradients("convolve", [[115, 64], [700, 64], [200]], ([rows, filters, bias]) => {
  const channel = { rows, filters, ids: labels.slice(1, 115) };
  return convolveAndPool([channel], bias, { lengths, widths: [3, 4] });
});

const square = random([512, 512]);
while (heapThreads() > 1 && opsHelped() === 0) tf.tidy(() => void linear(square, square));
console.log(JSON.stringify({ hashes, reason: (await backendStatus()).reason }));
