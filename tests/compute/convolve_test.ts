import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { readValues } from "../../core/compute/backend.ts";
import { convolveAndPool } from "../../core/compute/ops/convolve.ts";
import { packMatrix } from "../../core/compute/ops/matrix.ts";
import { assertClose, checkOp, random } from "./oracle.ts";

const cycle = (length: number, rows: number) =>
  Int32Array.from({ length }, (_, i) => (i * i + (i >> 1)) % rows);

Deno.test("convolution with pooling matches its definition, ties and short sequences too", async () => {
  const lengths = [1, 7, 2, 30];
  for (
    const [widths, filters] of [[[1], 1], [[2, 3, 5], 7], [[1, 4], 16]] as [number[], number][]
  ) {
    const taps = filters * widths.reduce((a, b) => a + b);
    await checkOp(
      {
        words: random([6, 9]),
        wordFilters: random([taps, 9]),
        distances: random([2, 4]),
        distanceFilters: random([taps, 4]),
        bias: random([widths.length * filters]),
      },
      (t) =>
        convolveAndPool(
          [
            { rows: t.words, ids: cycle(40, 6), filters: t.wordFilters },
            { rows: t.distances, ids: cycle(40, 2), filters: t.distanceFilters },
          ],
          t.bias,
          { lengths, widths },
        ),
    );
  }
});

Deno.test("convolution agrees with conv1d on each padded sequence, with packed filters too", async () => {
  const [rows, filters, bias] = [random([5, 6]), random([3 * 4, 6]), random([4])];
  const ids = cycle(11, 5);
  const expected = tf.concat([ids.subarray(0, 2), ids.subarray(2)].map((own) => {
    const x = tf.pad(tf.gather(rows, tf.tensor1d(own.slice(), "int32")), [[2, 2], [0, 0]]);
    const kernel = tf.transpose(tf.reshape(filters, [3, 4, 6]), [0, 2, 1]);
    return tf.add(tf.max(tf.conv1d(x as tf.Tensor2D, kernel as tf.Tensor3D, 1, "valid"), 0), bias);
  }));
  const windows = { lengths: [2, 9], widths: [3] };
  for (const matrix of [filters, packMatrix(await readValues(filters), [12, 6])]) {
    const pooled = convolveAndPool([{ rows, ids, filters: matrix }], bias, windows);
    assertClose(await readValues(pooled), await readValues(expected), 1e-5);
  }
  const outside = [{ rows, ids: ids.map(() => 5), filters }];
  assert.throws(() => convolveAndPool(outside, bias, windows), /ids from 0 to 4/);
});
