/** The neural part of a classifier: the CNN, or a pretrained encoder with a linear head. */
import type * as tf from "@tensorflow/tfjs-core";
import { randomStream } from "../../compute/random.ts";
import type { ModelData } from "../../formats/model.ts";
import { type CnnConfig, TextCnn } from "../../nn/text-cnn.ts";
import type { PackedWeights } from "../../nn/weights.ts";
import { UNKNOWN, windowsOf } from "../../text/pieces/pieces.ts";
import { framedWindows, openEncoder } from "../backbones/encoder.ts";
import { labelLogits } from "../heads/label.ts";
import { firstPool, meanPool, spansOf } from "../heads/pooling.ts";
import type { Network, Use } from "../network.ts";
import { pack } from "../pretrained/sequences.ts";
import { configOf } from "../stored.ts";
import { type LabelledConfig, piecesOf } from "./model.ts";

/** It reads windows of tokens, and gives [windows, labels]. */
export interface TextNetwork extends Network<number[]> {
  windows(text: string): number[][];
}

/** The CNN takes any length; this only bounds the time and memory of a pass. */
const CNN_WINDOW = 2_048;
/** Attention's cost grows with the square of this. An imported head reads all that it was made for. */
const ENCODER_WINDOW = 256;
/** The share of pieces that training hides. */
const PIECE_DROPOUT = 0.1;

export function cnnLogits(
  config: CnnConfig,
  weights: PackedWeights,
  sequences: number[][],
  seed?: number,
): tf.Tensor {
  const { ids, lengths } = pack(sequences);
  const random = seed === undefined ? undefined : randomStream(seed);
  const pieces = random ? ids.map((id) => random() < PIECE_DROPOUT ? UNKNOWN : id) : ids;
  const cnn = new TextCnn(config, weights, seed);
  return cnn.logits(cnn.encode({ lengths, channels: { pieces } }));
}

export async function openNetwork(model: ModelData, use: Use): Promise<TextNetwork> {
  const config = configOf<LabelledConfig>(model);
  const { cnn, pooler } = config;
  if (cnn) {
    const pieces = piecesOf(config);
    return {
      passSize: 4 * CNN_WINDOW,
      windows: (text) => windowsOf(pieces.encode(text), CNN_WINDOW),
      forward: (weights, windows, seed) => cnnLogits(cnn, weights, windows, seed),
    };
  }
  const encoder = await openEncoder(model, use);
  return {
    ...encoder,
    windows: (text) => framedWindows(encoder, text, pooler ? Infinity : ENCODER_WINDOW),
    forward(weights, windows, seed) {
      const [states, spans] = [encoder.forward(weights, windows, seed), spansOf(windows)];
      const vectors = pooler ? firstPool(weights, pooler, states, spans) : meanPool(states, spans);
      return labelLogits(weights, vectors);
    },
  };
}
