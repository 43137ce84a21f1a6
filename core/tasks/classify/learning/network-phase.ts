/** Training the network on the labelled examples: the paper's equation 1. */
import { crossEntropy } from "../../../compute/ops/cross-entropy.ts";
import { mixSeed } from "../../../compute/random.ts";
import type { ModelData } from "../../../formats/model.ts";
import { initialise } from "../../../nn/initialise.ts";
import { cnnBlueprint, type CnnConfig } from "../../../nn/text-cnn.ts";
import { gradientPhase } from "../../../models/fit/gradient-phase.ts";
import { isTuned } from "../../../models/pretrained/tuning.ts";
import { configOf, type Example, labelNumbers } from "../model.ts";
import { isNetworkWeight, openNetwork } from "../network.ts";
import { type CnnOptions, type Context, continued, DEFAULTS, updatesFor } from "./options.ts";

/** A small corpus gets this many updates, unless they would be more passes than `MAX_EPOCHS`. */
const MIN_UPDATES = { cnn: 600, encoder: 40 };
const MAX_EPOCHS = 100;
const MAX_UPDATES = 30_000;
/** A model that has labels already takes smaller steps. */
const CONTINUED_RATE = 0.3;
/** With fewer held-out examples than this, the best validation is the luckiest one. */
const ENOUGH_TO_CHOOSE = 200;
const CHARACTERS_PER_TOKEN = 2.5;

export async function withCnn(state: ModelData, { base, options, seed }: Context) {
  const config = configOf(state);
  const inherited = continued(base)?.cnn;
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

export const networkPhase = (name: string) =>
  gradientPhase<Example, CnnOptions>({
    name,
    cost: 12,
    isTrained: (name) => isNetworkWeight(name) || isTuned(name),
    async open(state, context) {
      const { options, base, validation } = context;
      const { labels, meanLength, cnn } = configOf(state);
      const numberOf = labelNumbers(labels);
      const network = await openNetwork(state, "training");
      const least = Math.min(MIN_UPDATES[cnn ? "cnn" : "encoder"], updatesFor(MAX_EPOCHS, context));
      const usual = Math.max(least, updatesFor(DEFAULTS.epochs, context));
      const rate = network.learningRate ?? DEFAULTS.learning_rate;
      return {
        updates: options.epochs
          ? updatesFor(options.epochs, context)
          : Math.min(usual, MAX_UPDATES),
        learningRate: options.learning_rate ?? rate * (continued(base) ? CONTINUED_RATE : 1),
        microBatch: Math.min(256, Math.ceil(network.passSize * CHARACTERS_PER_TOKEN / meanLength)),
        keep: validation.count < ENOUGH_TO_CHOOSE ? "last" : undefined,
        loss(examples, seed) {
          const known = examples.filter(({ label }) => numberOf(label) >= 0);
          if (known.length === 0) return undefined;
          // A long text shows another of its windows each time that it is drawn.
          const windows = known.map(({ text }, index) => {
            const all = network.windows(text);
            return all[mixSeed(seed ?? 0, index) % all.length];
          });
          const targets = Int32Array.from(known, ({ label }) => numberOf(label));
          return {
            count: known.length,
            of: (weights) => crossEntropy(network.logits(weights, windows, seed), targets),
          };
        },
        close: network.close,
      };
    },
  });
