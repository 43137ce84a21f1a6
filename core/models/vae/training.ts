/** What a VAE adds to a job that has trained a CNN: learning alone, and then all three in turn. */
import type { ModelData } from "../../formats/model.ts";
import { initialise } from "../../nn/initialise.ts";
import type { Example, LabelledConfig } from "../classifier/model.ts";
import { type Context, drawsFor } from "../classifier/options.ts";
import { updatesFor } from "../fit/budget.ts";
import { gradientPhase } from "../fit/gradient-phase.ts";
import { configOf, continued } from "../stored.ts";
import { alternationPhase } from "./alternation.ts";
import { piecesIn, vaeBatcher, vaeLoss } from "./losses.ts";
import type { VaeOptions } from "./options.ts";
import { type GeneratorConfig, isVaeWeight, vaeBlueprint, type VaeConfig } from "./vae.ts";

const EMBEDDING = 96;
const [EPOCHS, MIN_UPDATES, MAX_UPDATES] = [2, 800, 20_000];
const LEARNING_RATE = 0.005;
/** A model that writes already needs fewer and smaller steps. */
const CONTINUED = 0.3;

export async function withVae(state: ModelData, { base, options, seed }: Context<VaeOptions>) {
  const config = configOf<LabelledConfig>(state);
  const { hidden, latent, max_length: maxLength } = options;
  const vae = continued<{ vae?: VaeConfig }>(base)?.vae ??
    { embedding: Math.min(EMBEDDING, hidden), hidden, latent, maxLength };
  const blueprint = vaeBlueprint(vae, config.pieces.length, config.labels.length);
  const weights = await initialise(blueprint, seed, base?.tensors);
  return { config: { ...config, vae }, tensors: { ...state.tensors, ...weights } };
}

const vaePhase = gradientPhase<Example, VaeOptions>({
  name: "vae",
  cost: 100,
  isTrained: isVaeWeight,
  open(state, context) {
    const { options, base } = context;
    const config = configOf<GeneratorConfig>(state);
    const batchOf = vaeBatcher(config);
    const scale = continued<{ vae?: VaeConfig }>(base)?.vae ? CONTINUED : 1;
    const [min, draws] = [Math.ceil(scale * MIN_UPDATES), drawsFor(context)];
    const budget = { epochs: EPOCHS, min, max: MAX_UPDATES, draws };
    return Promise.resolve({
      updates: updatesFor(options.vae_epochs, budget, context),
      learningRate: scale * LEARNING_RATE,
      microBatch: 32,
      keep: "last",
      loss(examples, seed) {
        const batch = batchOf(examples, seed);
        return batch && {
          count: piecesIn(batch),
          of: (weights) => vaeLoss({ vae: config.vae, weights, options }, batch, seed),
        };
      },
    });
  },
});

/** The VAE learns more from many small batches than from the CNN's. */
const inSmallBatches: typeof vaePhase = {
  ...vaePhase,
  open(state, context) {
    const options = { ...context.options, batch_size: context.options.vae_batch_size };
    return vaePhase.open(state, { ...context, options });
  },
};

export const vaePhases = [inSmallBatches, alternationPhase];
