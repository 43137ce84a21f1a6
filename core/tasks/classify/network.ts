/** The neural part of a classifier: the CNN, or a pretrained encoder with a linear head. */
import type * as tf from "@tensorflow/tfjs-core";
import { randomStream } from "../../compute/random.ts";
import type { ModelData } from "../../formats/model.ts";
import { type CnnConfig, TextCnn } from "../../nn/text-cnn.ts";
import type { PackedWeights } from "../../nn/weights.ts";
import { UNKNOWN, windowsOf } from "../../text/pieces/pieces.ts";
import { pack } from "../../models/pretrained/sequences.ts";
import { configOf, piecesOf } from "./model.ts";

export interface Network {
  /** About how many tokens one pass should take. */
  passSize: number;
  /** The usual peak rate, if it is not the task's. */
  learningRate?: number;
  windows(text: string): number[][];
  /** [windows, labels]. A seed turns dropout on. */
  logits(weights: PackedWeights, windows: number[][], seed?: number): tf.Tensor;
  close(): void;
}

/** The CNN takes any length; this only bounds the time and memory of a pass. */
const CNN_WINDOW = 2_048;
/** The share of pieces that training hides. */
const PIECE_DROPOUT = 0.1;

export const isNetworkWeight = (name: string): boolean => /^(cnn|head)\./.test(name);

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

export async function openNetwork(model: ModelData, use: "training" | "serving"): Promise<Network> {
  const config = configOf(model);
  const { cnn } = config;
  if (!cnn) return (await import("./encoder.ts")).openEncoder(model, use);
  const pieces = piecesOf(config);
  return {
    passSize: 4 * CNN_WINDOW,
    windows: (text) => windowsOf(pieces.encode(text), CNN_WINDOW),
    logits: (weights, windows, seed) => cnnLogits(cnn, weights, windows, seed),
    close() {},
  };
}
