import * as tf from "@tensorflow/tfjs-core";
import { readValues } from "../../core/compute/backend.ts";
import { gru } from "../../core/compute/ops/gru.ts";
import { packMatrix } from "../../core/compute/ops/matrix.ts";
import { runGru } from "../../core/nn/gru.ts";
import { assertClose, checkOp, random } from "./oracle.ts";

Deno.test("the GRU matches its definition as sequences end, across slab edges", async () => {
  for (const [hidden, counts] of [[1, [1]], [7, [4, 4, 2, 1, 1]], [90, [9, 3, 3]]] as const) {
    await checkOp(
      {
        fromInput: random([counts.reduce((a: number, b) => a + b, 0), 3 * hidden], 2),
        initial: random([counts[0], hidden]),
        weight: random([3 * hidden, hidden], hidden ** -0.5),
      },
      (t) => gru(t.fromInput, t.initial, t.weight, [...counts]),
    );
  }
});

Deno.test("a GRU layer gives each packed sequence what the equations give it alone", async () => {
  const [hidden, lengths, ids] = [3, [2, 4, 1], Int32Array.of(0, 1, 1, 2, 0, 2, 1)];
  const tensors = [[3, 2], [9, 2], [9], [9, 3], [3, 3], [3, 9]].map((shape) => random(shape));
  const [rows, input, bias, recurrent, initial, steering] = tensors;
  const [x, w, b, u, h0, s] = await Promise.all(tensors.map(readValues));
  const dot = (matrix: Float32Array, row: number, vector: Float32Array) =>
    vector.reduce((sum, value, i) => sum + value * matrix[row * vector.length + i], 0);
  const sigmoid = (value: number) => 1 / (1 + Math.exp(-value));
  let position = 0;
  const expected = lengths.flatMap((length, sequence) => {
    let h = h0.slice(sequence * hidden, (sequence + 1) * hidden);
    return Array.from({ length }, () => {
      const own = x.subarray(2 * ids[position], 2 * ids[position++] + 2);
      const fed = (row: number) => dot(w, row, own) + b[row] + s[9 * sequence + row];
      h = h.map((old, i) => {
        const [reset, update] = [i, i + 3].map((row) => sigmoid(fed(row) + dot(u, row, h)));
        return update * old + (1 - update) * Math.tanh(fed(i + 6) + reset * dot(u, i + 6, h));
      });
      return [...h];
    }).flat();
  });
  for (const matrix of [recurrent, packMatrix(u, [9, 3])]) {
    const weights = { "g.input": input, "g.input.bias": bias, "g.recurrent": matrix };
    const states = tf.tidy(() => runGru(weights, "g", { rows, ids, lengths, initial, steering }));
    assertClose(await readValues(states), expected, 1e-5);
  }
});
