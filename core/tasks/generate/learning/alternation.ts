/** The paper's three updates in turn: the discriminator's, the generator's and the encoder's. */
import * as tf from "@tensorflow/tfjs-core";
import { readValues } from "../../../compute/backend.ts";
import { mixSeed, normalValues } from "../../../compute/random.ts";
import type { ModelData, StoredTensors } from "../../../formats/model.ts";
import { AdamW } from "../../../nn/optimiser.ts";
import { disposeWeights, loadWeights, saveWeights, type Weights } from "../../../nn/weights.ts";
import { type Context, updatesFor } from "../../classify/learning/options.ts";
import { type Example, tensorsWhere } from "../../classify/model.ts";
import { isNetworkWeight } from "../../classify/network.ts";
import { splitTensors, withPrefix } from "../../../models/fit/tensors.ts";
import type { Metrics, Phase } from "../../../models/phase.ts";
import { generatorConfigOf } from "../model.ts";
import { latentsOf, type Prompt, write } from "../sampling.ts";
import { type Batch, divergence, isEncoderWeight, isGeneratorWeight, Vae } from "../vae.ts";
import { batcher } from "./batches.ts";
import { controlLoss, discriminatorLoss, type Networks, piecesIn, vaeLoss } from "./losses.ts";
import type { VaeOptions } from "./options.ts";

const BATCH = 32;
const ROUNDS = { least: 60, most: 400 };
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

const PLAYERS: {
  name: string;
  owns(name: string): boolean;
  turn(turn: Turn): Promise<Objective>;
}[] = [
  {
    name: "discriminator",
    owns: isNetworkWeight,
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
      const tensor = tf.tidy(() => divergence(new Vae(vae, weights).encode(texts)));
      const [kl] = await readValues(tensor).finally(() => tensor.dispose());
      return { of: (networks) => meanVaeLoss(networks, turn), metrics: { kl: kl / texts.length } };
    },
  },
];

function roundsFor(context: Context<VaeOptions>): number {
  const { rounds, max_steps = Infinity } = context.options;
  const usual = Math.min(ROUNDS.most, Math.max(ROUNDS.least, updatesFor(1, context)));
  return Math.min(rounds ?? usual, max_steps);
}

async function openPlayers(state: ModelData, moments: StoredTensors) {
  const players = [];
  for (const player of PLAYERS) {
    const weights = await loadWeights(tensorsWhere(state, player.owns));
    const optimiser = await AdamW.open(weights, splitTensors(moments, `${player.name}/`)[0]);
    players.push({ ...player, weights, optimiser });
  }
  return players;
}

export const alternationPhase: Phase<Example, VaeOptions> = {
  name: "alternate",
  cost: 20,
  async open(state, context) {
    const { options, train } = context;
    const config = generatorConfigOf(state);
    const [moments, tensors] = splitTensors(state.tensors, MOMENTS);
    const players = await openPlayers(state, moments);
    const [batchOf, rounds] = [batcher(config), roundsFor(context)];
    const networks = (): Networks => {
      const weights: Weights = Object.assign({}, ...players.map((player) => player.weights));
      return { cnn: config.cnn!, vae: config.vae, weights, options };
    };
    let done = false;
    return {
      async step(step) {
        const [round, { name, turn, optimiser }] = [Math.floor(step / 3), players[step % 3]];
        const progress = (step + 1) / (3 * rounds);
        done = progress === 1;
        const seed = mixSeed(context.seed, step, 3);
        const real = batchOf(await train.sample(step * BATCH, BATCH), seed);
        if (!real) return { done, progress };
        const objective = await turn({ networks: networks(), real, seed });
        const loss = await optimiser.accumulate(() => objective.of(networks()));
        const ramp = Math.min((round + 1) / 10, 1 - round / rounds);
        await optimiser.update({ step: round, learningRate: LEARNING_RATE * ramp });
        const metrics = { [`${name}_loss`]: loss, ...objective.metrics };
        return { done, progress, metrics, examples: real.texts.length };
      },
      async save() {
        const saved = { ...tensors, ...await saveWeights(networks().weights) };
        for (const { name, optimiser } of done ? [] : players) {
          Object.assign(saved, withPrefix(await optimiser.save(), `${MOMENTS}${name}/`));
        }
        return { config, tensors: saved };
      },
      close() {
        for (const { optimiser, weights } of players) {
          optimiser.close();
          disposeWeights(weights);
        }
      },
    };
  },
};
