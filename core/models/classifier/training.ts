/** Training the network on the labelled examples: the paper's equation 1. */
import { crossEntropy } from "../../compute/ops/cross-entropy.ts";
import { mixSeed } from "../../compute/random.ts";
import type { ModelData } from "../../formats/model.ts";
import { initialise } from "../../nn/initialise.ts";
import { cnnBlueprint, type CnnConfig } from "../../nn/text-cnn.ts";
import { updatesFor, updatesIn } from "../fit/budget.ts";
import { gradientPhase } from "../fit/gradient-phase.ts";
import { labelNumbers } from "../labels.ts";
import { isTuned } from "../pretrained/tuning.ts";
import { configOf, continued } from "../stored.ts";
import type { Batch, Example, LabelledConfig } from "./model.ts";
import { openNetwork } from "./network.ts";
import { type CnnOptions, type Context, DEFAULTS, drawsFor } from "./options.ts";

/** A small corpus gets this many updates, unless they would be more passes than `MAX_EPOCHS`. */
const MIN_UPDATES = { cnn: 600, encoder: 40 };
const MAX_EPOCHS = 100;
const MAX_UPDATES = 30_000;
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
  const numberOf = labelNumbers(labels);
  return (examples: Example[], seed = 0): Batch | undefined => {
    const known = examples.filter(({ label }) => numberOf(label) >= 0);
    if (known.length === 0) return undefined;
    return {
      texts: known.map(({ text }) => windowsOf(text))
        .map((windows, index) => windows[mixSeed(seed, index) % windows.length]),
      labels: Int32Array.from(known, ({ label }) => numberOf(label)),
    };
  };
}

export const networkPhase = (name: string) =>
  gradientPhase<Example, CnnOptions>({
    name,
    cost: 12,
    isTrained: (name) => /^(cnn|head)\./.test(name) || isTuned(name),
    async open(state, context) {
      const { options, base, validation } = context;
      const { labels, meanLength, cnn } = configOf<LabelledConfig>(state);
      const network = await openNetwork(state, "training");
      const [batchOf, draws] = [batcher(labels, network.windows), drawsFor(context)];
      const min = Math.min(
        MIN_UPDATES[cnn ? "cnn" : "encoder"],
        updatesIn(draws * MAX_EPOCHS, context),
      );
      const rate = network.learningRate ?? DEFAULTS.learning_rate;
      return {
        updates: updatesFor(options.epochs, { ...DEFAULTS, min, max: MAX_UPDATES, draws }, context),
        learningRate: options.learning_rate ?? rate * (continued(base) ? CONTINUED_RATE : 1),
        microBatch: Math.min(256, Math.ceil(network.passSize * CHARACTERS_PER_TOKEN / meanLength)),
        keep: validation.count < ENOUGH_TO_CHOOSE ? "last" : undefined,
        loss(examples, seed) {
          const batch = batchOf(examples, seed);
          return batch && {
            count: batch.texts.length,
            of: (weights) =>
              crossEntropy(network.forward(weights, batch.texts, seed), batch.labels),
          };
        },
        close: network.close,
      };
    },
  });
