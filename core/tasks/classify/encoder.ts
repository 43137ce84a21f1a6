import * as tf from "@tensorflow/tfjs-core";
import { positionsPerPass } from "../../compute/backend.ts";
import { linear } from "../../compute/ops/linear.ts";
import type { ModelData } from "../../formats/model.ts";
import { windowsOf } from "../../text/pieces/pieces.ts";
import { pack } from "../../models/pretrained/sequences.ts";
import { openPretrained, type Use } from "../../models/pretrained/encoder.ts";
import type { Network } from "./network.ts";

/** Attention's cost grows with the square of this. */
const MAX_WINDOW = 256;

/** [sequences, positions]: the matrix that takes the mean of each sequence's rows. */
function averaging(lengths: number[]): tf.Tensor {
  const positions = lengths.reduce((a, b) => a + b);
  const shares = new Float32Array(lengths.length * positions);
  let start = 0;
  lengths.forEach((length, row) => {
    shares.fill(1 / length, row * positions + start, row * positions + (start += length));
  });
  return tf.tensor(shares, [lengths.length, positions]);
}

/** A linear head on the mean of a pretrained encoder's outputs. */
export async function openEncoder(model: ModelData, use: Use): Promise<Network> {
  const encoder = await openPretrained(model, use);
  const { tokeniser } = encoder;
  const room = Math.min(MAX_WINDOW, encoder.maxLength) - tokeniser.framed([]).length;
  return {
    passSize: positionsPerPass(),
    learningRate: encoder.learningRate,
    windows: (text) => windowsOf(tokeniser.ids(text), room).map((ids) => tokeniser.framed(ids)),
    logits(weights, windows, seed) {
      const packed = pack(windows);
      const means = tf.matMul(
        averaging(packed.lengths),
        encoder.model(weights, seed).encode(packed),
      );
      return linear(means, weights["head.output"], weights["head.output.bias"] as tf.Tensor);
    },
    close: encoder.close,
  };
}
