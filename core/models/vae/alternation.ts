/** The paper's three updates in turn: the discriminator's, the generator's and the encoder's. */
import * as tf from "@tensorflow/tfjs-core";
import { mixSeed, normalValues } from "../../compute/random.ts";
import type { ModelData, StoredTensors } from "../../formats/model.ts";
import { AdamW } from "../../nn/optimiser.ts";
import { disposeWeights, loadWeights, saveWeights, type Weights } from "../../nn/weights.ts";
import type { Batch, Example } from "../classifier/model.ts";
import { type Context, drawsFor } from "../classifier/options.ts";
import { updatesFor } from "../fit/budget.ts";
import { steppedPhase } from "../fit/stepped.ts";
import { computeValues } from "../inference.ts";
import type { Metrics, Phase } from "../phase.ts";
import { configOf } from "../stored.ts";
import { splitTensors, tensorsWhere, withPrefix } from "../tensors.ts";
import {
  controlLoss,
  discriminatorLoss,
  type Networks,
  piecesIn,
  vaeBatcher,
  vaeLoss,
} from "./losses.ts";
import type { VaeOptions } from "./options.ts";
import { latentsOf, type Prompt, write } from "./sampling.ts";
import {
  divergence,
  type GeneratorConfig,
  isEncoderWeight,
  isGeneratorWeight,
  Vae,
} from "./vae.ts";

const BATCH = 32;
const ROUNDS = { epochs: 1, min: 60, max: 400 };
/** All three networks are trained already, so the steps are small. */
const LEARNING_RATE = 4e-4;
const MOMENTS = "moments/";

interface Turn {
  networks: Networks;
  real: Batch;
  seed: number;
}

type Objective = { of(networks: Networks): tf.Scalar; metrics?: Metrics };

/** Texts from the prior, under the labels of the real ones. */
async function generate({ networks: { vae, weights }, real: { labels }, seed }: Turn) {
  const prompts = Array.from(labels, (label, index): Prompt => (
    { label, latent: normalValues(vae.latent, 1, mixSeed(seed, index)), seed: mixSeed(index, seed) }
  ));
  const written = await write(new Vae(vae, weights), prompts);
  return { prompts, generated: { texts: written.map(({ ids }) => ids), labels } };
}

const meanVaeLoss = (networks: Networks, { real, seed }: Turn): tf.Scalar =>
  tf.div(vaeLoss(networks, real, seed), piecesIn(real));

const PARTS: {
  name: string;
  owns(name: string): boolean;
  turn(turn: Turn): Promise<Objective>;
}[] = [
  {
    name: "discriminator",
    owns: (name) => name.startsWith("cnn."),
    async turn(turn) {
      const { generated } = await generate(turn);
      return { of: (networks) => discriminatorLoss(networks, turn.real, generated, turn.seed) };
    },
  },
  {
    name: "generator",
    owns: isGeneratorWeight,
    async turn(turn) {
      const { prompts, generated } = await generate(turn);
      return {
        of: (networks) =>
          tf.add(meanVaeLoss(networks, turn), controlLoss(networks, latentsOf(prompts), generated)),
      };
    },
  },
  {
    name: "encoder",
    owns: isEncoderWeight,
    async turn(turn) {
      const { networks: { vae, weights }, real: { texts } } = turn;
      const [kl] = await computeValues(() => divergence(new Vae(vae, weights).encode(texts)));
      return { of: (networks) => meanVaeLoss(networks, turn), metrics: { kl: kl / texts.length } };
    },
  },
];

function roundsFor(context: Context<VaeOptions>): number {
  const { rounds, max_steps = Infinity } = context.options;
  const usual = updatesFor(undefined, { ...ROUNDS, draws: drawsFor(context) }, context);
  return Math.min(rounds ?? usual, max_steps);
}

async function openParts(state: ModelData, moments: StoredTensors) {
  const parts = [];
  for (const part of PARTS) {
    const weights = await loadWeights(tensorsWhere(state, part.owns));
    const optimiser = await AdamW.open(weights, splitTensors(moments, `${part.name}/`)[0]);
    parts.push({ ...part, weights, optimiser });
  }
  return parts;
}

export const alternationPhase: Phase<Example, VaeOptions> = steppedPhase(
  "alternate",
  20,
  async (state, context) => {
    const { options, train } = context;
    const config = configOf<GeneratorConfig>(state);
    const [moments, tensors] = splitTensors(state.tensors, MOMENTS);
    const parts = await openParts(state, moments);
    const [batchOf, rounds] = [vaeBatcher(config), roundsFor(context)];
    const networks = (): Networks => {
      const weights: Weights = Object.assign({}, ...parts.map((part) => part.weights));
      return { cnn: config.cnn!, vae: config.vae, weights, options };
    };
    return {
      steps: 3 * rounds,
      async step(step) {
        const [round, { name, turn, optimiser }] = [Math.floor(step / 3), parts[step % 3]];
        const seed = mixSeed(context.seed, step, 3);
        const real = batchOf(await train.sample(step * BATCH, BATCH), seed);
        if (!real) return;
        const objective = await turn({ networks: networks(), real, seed });
        const loss = await optimiser.accumulate(() => objective.of(networks()));
        const ramp = Math.min((round + 1) / 10, 1 - round / rounds);
        await optimiser.update({ step: round, learningRate: LEARNING_RATE * ramp });
        const metrics = { [`${name}_loss`]: loss, ...objective.metrics };
        return { metrics, examples: real.texts.length };
      },
      async save(done) {
        const saved = { ...tensors, ...await saveWeights(networks().weights) };
        for (const { name, optimiser } of done ? [] : parts) {
          Object.assign(saved, withPrefix(await optimiser.save(), `${MOMENTS}${name}/`));
        }
        return { config, tensors: saved };
      },
      close() {
        for (const { optimiser, weights } of parts) {
          optimiser.close();
          disposeWeights(weights);
        }
      },
    };
  },
);
