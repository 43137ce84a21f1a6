import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { readValues } from "../../core/compute/backend.ts";
import { embed } from "../../core/compute/ops/embed.ts";
import { linear } from "../../core/compute/ops/linear.ts";
import { freezeMatrix, packMatrix } from "../../core/compute/ops/matrix.ts";
import { dequantiseRows, quantiseRows } from "../../core/compute/quantisation.ts";
import { normalValues, randomStream } from "../../core/compute/random.ts";
import { gradients } from "../../core/nn/optimiser.ts";
import { assertClose, eachFlavour, plainly, random } from "./oracle.ts";

const sizes = [[1, 2, 1], [2, 5, 3], [4, 16, 8], [7, 67, 9], [13, 600, 521], [3, 2100, 70]];

/** Rows that 7 bits hold exactly, so that the int8 multiply has no error of its own. */
function sevenBitRows(rows: number, width: number) {
  const draw = randomStream(rows);
  const level = (column: number) => [0, 127][column] ?? Math.floor(128 * draw());
  const values = Float32Array.from({ length: rows * width }, (_, i) => level(i % width) / 32 - 1.5);
  return tf.tensor(values, [rows, width]);
}

for (const precision of ["f32", "int8"]) {
  Deno.test(`a packed ${precision} matrix multiplies and looks up as its tensor does`, async () => {
    for (const [rows, inputs, outputs] of sizes) {
      const floats = normalValues(outputs * inputs, 1, inputs);
      const bytes = precision === "int8" ? quantiseRows(floats, inputs) : undefined;
      const tensor = tf.tensor(bytes ? dequantiseRows(bytes) : floats, [outputs, inputs]);
      const packed = packMatrix(bytes ?? floats, [outputs, inputs]);
      const x = sevenBitRows(rows, inputs);
      for (const addend of [undefined, random([outputs]), random([rows, outputs])]) {
        const expected = await plainly(() => readValues(linear(x, tensor, addend)));
        await eachFlavour(async (flavour) => {
          assertClose(await readValues(linear(x, packed, addend)), expected, 2e-5, flavour);
        });
      }
      const ids = Int32Array.of(outputs - 1, 0, outputs >> 1, 0);
      const lookUp = (table: typeof packed) =>
        readValues(embed(table, ids, { perToken: 2, scale: 3 }));
      assertClose(await lookUp(packed), await lookUp(tensor), 1e-6);
      packed.dispose();
    }
  });
}

Deno.test("int8 stays near f32 on any input, and does not overflow on the worst", async () => {
  for (const floats of [normalValues(24 * 256, 1, 1), new Float32Array(24 * 256).fill(-2, 256)]) {
    const packed = packMatrix(quantiseRows(floats, 256), [24, 256]);
    const nearlyAllHighest = tf.tensor(new Float32Array(256).fill(1, 1), [1, 256]);
    for (const x of [random([5, 256]), nearlyAllHighest, tf.ones([1, 256]), tf.zeros([1, 256])]) {
      const expected = await readValues(linear(x, tf.tensor(floats, [24, 256])));
      assertClose(await readValues(linear(x, packed)), expected, 0.03);
    }
    const [result] = await readValues(linear(tf.tensor([[...Array(255).keys(), NaN]]), packed));
    assert.ok(Number.isNaN(result));
    packed.dispose();
  }
});

Deno.test("a frozen matrix passes back nearly the gradients that its tensor does", async () => {
  // As in T5, rows of very different sizes, whose outputs' gradients make up for that.
  const sizeOf = (row: number) => 10 ** (row % 4);
  const floats = normalValues(70 * 150, 1, 4).map((x, i) => x * sizeOf(Math.floor(i / 150)));
  const dy = tf.tensor(normalValues(21 * 70, 1e-6, 5).map((x, i) => x / sizeOf(i % 70)), [21, 70]);
  const inputs = { x: random([21, 150]), bias: random([70]) };
  const [frozen, exact] = [freezeMatrix(floats, [70, 150]), tf.tensor(floats, [70, 150])].map((
    weight,
  ) => gradients(inputs, ({ x, bias }) => tf.sum(tf.mul(linear(x, weight, bias), dy))).gradients);
  for (const name of ["x", "bias"]) {
    const [actual, expected] = [frozen, exact].map((of) => readValues(tf.mul(of[name], 1e6)));
    assertClose(await actual, await expected, 0.02, name);
  }
});

Deno.test("a row's product does not depend on the rows beside it", async () => {
  const [x, floats] = [random([11, 150]), normalValues(21 * 150, 1, 2)];
  for (const values of [floats, quantiseRows(floats, 150)]) {
    const weight = packMatrix(values, [21, 150]);
    const alone = await readValues(linear(tf.slice(x, 9, 1), weight));
    assert.deepEqual((await readValues(linear(x, weight))).slice(9 * 21, 10 * 21), alone);
    weight.dispose();
  }
});

Deno.test("int8 keeps its precision beside a few huge inputs, and stays sound beside many", async () => {
  const [outputs, inputs] = [530, 523];
  const bytes = quantiseRows(normalValues(outputs * inputs, 1, 3), inputs);
  const packed = packMatrix(bytes, [outputs, inputs]);
  for (const [count, tolerance] of [[1, 1e-4], [7, 1e-4], [40, 0.03]]) {
    const values = normalValues(5 * inputs, 1, count);
    for (let row = 0; row < 5; row++) {
      for (let i = 0; i < count; i++) {
        values[(row + 1) * inputs - 1 - row - 13 * i] = (i % 2 ? 1e4 : -1e4) + 99 * i;
      }
    }
    const x = tf.tensor(values, [5, inputs]);
    const expected = await readValues(
      linear(x, tf.tensor(dequantiseRows(bytes), [outputs, inputs])),
    );
    await eachFlavour(async () =>
      assertClose(await readValues(linear(x, packed)), expected, tolerance)
    );
  }
  packed.dispose();
});
