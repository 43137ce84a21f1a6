/** Training the network on the labelled examples: the paper's equation 1. */
import * as tf from "@tensorflow/tfjs-core";
import { crossEntropy } from "../../compute/ops/cross-entropy.ts";
import { mixSeed } from "../../compute/random.ts";
import type { ModelData } from "../../formats/model.ts";
import { initialise } from "../../nn/initialise.ts";
import { cnnBlueprint, type CnnConfig } from "../../nn/text-cnn.ts";
import { updatesFor, updatesIn } from "../fit/budget.ts";
import { gradientPhase } from "../fit/gradient-phase.ts";
import { isTuned } from "../pretrained/tuning.ts";
import { configOf, continued } from "../stored.ts";
import { type Batch, type Labelled, type LabelledConfig, targeter } from "./model.ts";
import { openNetwork } from "./network.ts";
import { type CnnOptions, type Context, DEFAULTS, drawsFor } from "./options.ts";

/** A small corpus gets this many updates, unless they would be more passes than `MAX_EPOCHS`. */
const MIN_UPDATES = { cnn: 600, encoder: 40 };
const MAX_EPOCHS = 100;
/** A job that did not ask for tuning should end in minutes. */
const MAX_UPDATES = { asked: 30_000, unasked: 400 };
/** A model that has labels already takes smaller steps. */
const CONTINUED_RATE = 0.3;
/** With fewer held-out examples than this, the best validation is the luckiest one. */
const ENOUGH_TO_CHOOSE = 200;
const CHARACTERS_PER_TOKEN = 2.5;

export async function withCnn(config: LabelledConfig, state: ModelData, context: Context) {
  const { base, options, seed } = context;
  const inherited = continued<LabelledConfig>(base)?.cnn;
  const size = inherited?.channels.pieces.size ?? options.embedding;
  const cnn: CnnConfig = {
    channels: { pieces: { vocabulary: config.pieces.length, size } },
    widths: inherited?.widths ?? options.filter_widths,
    filters: inherited?.filters ?? options.filters,
    classes: config.labels.length,
    dropout: options.dropout,
    embeddingDropout: options.dropout / 2,
  };
  const weights = await initialise(cnnBlueprint(cnn), seed, base?.tensors);
  return { config: { ...config, cnn }, tensors: { ...state.tensors, ...weights } };
}

/** Leaves out unknown labels. A long text shows another of its windows each time that it is drawn. */
export function batcher(labels: string[], windowsOf: (text: string) => number[][]) {
  const numbersOf = targeter(labels);
  return (examples: Labelled[], seed = 0): Batch & { sets: number[][] } | undefined => {
    const known = examples.filter(numbersOf);
    if (known.length === 0) return undefined;
    const sets = known.map((example) => numbersOf(example)!);
    return {
      texts: known.map(({ text }) => windowsOf(text))
        .map((windows, index) => windows[mixSeed(seed, index) % windows.length]),
      labels: Int32Array.from(sets, ([label = -1]) => label),
      sets,
    };
  };
}

/** Each label is a question of its own. Summed over the rows and the labels. */
function binaryCrossEntropy(logits: tf.Tensor, sets: number[][]): tf.Scalar {
  const signs = new Float32Array(logits.size).fill(1);
  sets.forEach((set, row) => set.forEach((label) => signs[row * logits.shape[1]! + label] = -1));
  return tf.sum(tf.softplus(tf.mul(logits, tf.tensor(signs, logits.shape))));
}

export function labelLoss(
  logits: tf.Tensor,
  { labels, sets }: { labels: Int32Array; sets: number[][] },
  multiLabel?: boolean,
): tf.Scalar {
  return multiLabel ? binaryCrossEntropy(logits, sets) : crossEntropy(logits, labels);
}

export const textsPerPass = ({ passSize }: { passSize: number }, meanLength: number): number =>
  Math.min(256, Math.ceil(passSize * CHARACTERS_PER_TOKEN / meanLength));

export const networkPhase = (name: string) =>
  gradientPhase<Labelled, CnnOptions & { tuning?: string }>({
    name,
    cost: 12,
    isTrained: (name) => /^(cnn|head)\./.test(name) || isTuned(name),
    async open(state, context) {
      const { options, base, validation } = context;
      const { labels, meanLength, cnn, multiLabel } = configOf<LabelledConfig>(state);
      const network = await openNetwork(state, "training");
      const [batchOf, draws] = [batcher(labels, network.windows), drawsFor(context)];
      const min = Math.min(
        MIN_UPDATES[cnn ? "cnn" : "encoder"],
        updatesIn(draws * MAX_EPOCHS, context),
      );
      const max = MAX_UPDATES[cnn || options.tuning ? "asked" : "unasked"];
      const rate = network.learningRate ?? DEFAULTS.learning_rate;
      return {
        updates: updatesFor(options.epochs, { ...DEFAULTS, min, max, draws }, context),
        learningRate: options.learning_rate ?? rate * (continued(base) ? CONTINUED_RATE : 1),
        microBatch: textsPerPass(network, meanLength),
        keep: validation.count < ENOUGH_TO_CHOOSE ? "last" : undefined,
        loss(examples, seed) {
          const batch = batchOf(examples, seed);
          return batch && {
            count: batch.texts.length,
            of: (weights) =>
              labelLoss(network.forward(weights, batch.texts, seed), batch, multiLabel),
          };
        },
        close: network.close,
      };
    },
  });
