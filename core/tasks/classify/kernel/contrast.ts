/**
 * Contrastive tuning, with a proxy for each label (Movshovitz-Attias et al. 2017): a text is drawn to
 * its label's proxy and pushed from all the others. So one pass over a text does the work of the
 * dozens of pairs that SetFit would put it in.
 */
import * as tf from "@tensorflow/tfjs-core";
import { randomStream } from "../../../compute/random.ts";
import { type ModelData, storedTensor } from "../../../formats/model.ts";
import { framedWindows, openEncoder } from "../../../models/backbones/encoder.ts";
import { lastOf, WINDOW } from "../../../models/backbones/layer-means.ts";
import type { Labelled, LabelledConfig } from "../../../models/classifier/model.ts";
import type { CnnOptions, Context } from "../../../models/classifier/options.ts";
import { batcher, labelLoss, textsPerPass } from "../../../models/classifier/training.ts";
import { gradientPhase } from "../../../models/fit/gradient-phase.ts";
import { onlyIf } from "../../../models/fit/only-if.ts";
import { knowsMore } from "../../../models/fit/replay.ts";
import { singleStep } from "../../../models/fit/single-step.ts";
import { cosines } from "../../../models/heads/cosine.ts";
import { meanPool, spansOf } from "../../../models/heads/pooling.ts";
import type { Phase } from "../../../models/phase.ts";
import { isTuned, mergeTuned, startTuning } from "../../../models/pretrained/tuning.ts";
import { configOf } from "../../../models/stored.ts";
import { tensorsWhere, withTensors } from "../../../models/tensors.ts";
import { dot } from "../../../models/vectors.ts";
import { storedRows } from "./head.ts";
import { inheritedPrototypes, namesOf, prototypePhase, readPrototypes } from "./prototypes.ts";
import { solve, storedSolution } from "./solve.ts";
import { hasTunedHead, isAdapterTensor, tunedHeadOf, withTunedHead } from "./tuned-head.ts";

type Options = CnnOptions & { tuning?: string; lora_rank: number };

const [PROXIES, THRESHOLDS] = ["proxies", "proxies.thresholds"];
/** It pays for a corpus of this size. A larger one would take minutes. */
const PAYS = { least: 150, most: 2_048, characters: 200_000 };
/** By default there are so many passes, or as many as read so many characters. */
const BUDGET = { epochs: 5, characters: 400_000 };
const [BATCH_SIZE, LEARNING_RATE] = [32, 0.003];
/** Cosines are logits at this scale. */
const SCALE = 13;
/** The share of tokens that training leaves out. */
const TOKEN_DROPOUT = 0.15;
/** Adam's steps have one size, so a longer proxy turns more slowly. */
const PROXY_LENGTH = 3;
/** The cosine from which a text at first has a label, if it may have several. */
const FIRST_THRESHOLD = 0.6;
/** The second head is surer than it is right, so the first one's calibration is scaled by this. */
const TEMPERING = 0.87;

/** A job that lacks its base's corpus has too few of the texts, and a tuned embedder has adapters. */
function contrasts(state: ModelData, context: Context<Options>): boolean {
  const { kernel, meanLength } = configOf<LabelledConfig>(state);
  const { options: { tuning }, train: { count } } = context;
  if (!kernel || knowsMore(context) || Object.keys(state.tensors).some(isAdapterTensor)) {
    return false;
  }
  if (tuning) return tuning === "contrastive";
  return count >= PAYS.least && count <= PAYS.most && count * meanLength <= PAYS.characters;
}

/** Each proxy starts in the direction of its label's examples. */
async function withProxies(state: ModelData, { options, seed }: Context<Options>) {
  const { labels } = configOf<LabelledConfig>(state);
  const prototypes = await readPrototypes(state);
  const proxies = labels.map((_, label) => {
    const sum = new Float32Array(lastOf(prototypes[0].vector).length);
    for (const { vector, labels: { [label]: count } } of prototypes) {
      if (count) lastOf(vector).forEach((value, i) => sum[i] += count * value);
    }
    const length = Math.sqrt(dot(sum, sum)) || 1;
    return sum.map((value) => PROXY_LENGTH * value / length);
  });
  const thresholds = new Float32Array(labels.length).fill(FIRST_THRESHOLD);
  return withTensors(startTuning(state, { ...options, tuning: "lora" }, seed), {
    [PROXIES]: storedRows(proxies),
    [THRESHOLDS]: storedTensor("F32", [labels.length], thresholds),
  });
}

const isTrained = (name: string) => isTuned(name) || name.startsWith(PROXIES);

/** The first and last tokens are the frame. */
function thinned(windows: number[][], seed: number): number[][] {
  const random = randomStream(seed);
  return windows.map((ids) =>
    ids.filter((_, at) => at === 0 || at === ids.length - 1 || random() >= TOKEN_DROPOUT)
  );
}

const tunePhase = gradientPhase<Labelled, Options>({
  name: "contrast",
  cost: 12,
  isTrained,
  async open(state, { train, options }) {
    const { labels, meanLength, multiLabel } = configOf<LabelledConfig>(state);
    const encoder = await openEncoder(state, "training");
    const batchOf = batcher(labels, (text) => framedWindows(encoder, text, WINDOW));
    const names = namesOf(labels);
    const texts = train.count + names.length;
    const draws = options.epochs
      ? options.epochs * texts
      : Math.min(BUDGET.epochs * texts, BUDGET.characters / meanLength);
    return {
      updates: Math.ceil(draws / BATCH_SIZE),
      learningRate: options.learning_rate ?? LEARNING_RATE,
      microBatch: textsPerPass(encoder, meanLength),
      keep: "last",
      // Each label's name is drawn as often as any example.
      async sample(index, size) {
        const [from, to] = [index, index + 1].map((at) =>
          Math.floor(at * size * names.length / texts)
        );
        const named = Array.from(
          { length: to - from },
          (_, at) => names[(from + at) % names.length],
        );
        return [...await train.sample(index * size - from, size - named.length), ...named];
      },
      loss(examples, seed) {
        const batch = batchOf(examples, seed);
        if (!batch) return;
        const windows = seed === undefined ? batch.texts : thinned(batch.texts, seed);
        return {
          count: windows.length,
          of(weights) {
            const means = meanPool(encoder.forward(weights, windows, seed), spansOf(windows));
            const near = cosines(means, weights[PROXIES]);
            const leads = multiLabel ? tf.sub(near, weights[THRESHOLDS]) : near;
            return labelLoss(tf.mul(leads, SCALE), batch, multiLabel);
          },
        };
      },
      close: encoder.close,
    };
  },
});

/** A job's `batch_size` is the n-grams' too, and its default is too large for so few updates. */
const inSmallBatches: Phase<Labelled, Options> = {
  ...tunePhase,
  open: (state, context) =>
    tunePhase.open(state, { ...context, options: { ...context.options, batch_size: BATCH_SIZE } }),
};

/** The second head starts from the adapters just tuned, or else from the base's, with its prototypes. */
async function startHead(state: ModelData, context: Context<Options>): Promise<ModelData> {
  const adaptersOf = (model: ModelData) => tensorsWhere(model, isAdapterTensor);
  if (PROXIES in state.tensors) {
    const frozen = { ...state, tensors: tensorsWhere(state, (name) => !isTrained(name)) };
    return withTunedHead(frozen, { ...state, tensors: adaptersOf(mergeTuned(state)) });
  }
  const { base, options } = context;
  const isKernel = configOf<LabelledConfig>(state).kernel !== undefined;
  if (!isKernel || !knowsMore(context) || !hasTunedHead(base!) || options.tuning === "none") {
    return state;
  }
  const old = tunedHeadOf(base!);
  const prototypes = await inheritedPrototypes({ ...context, base: old });
  return withTunedHead(state, { ...old, tensors: { ...adaptersOf(old), ...prototypes } });
}

const embedPhase: Phase<Labelled, Options> = {
  ...prototypePhase,
  name: "embed-tuned",
  cost: 2,
  async open(state, context) {
    const stepper = await prototypePhase.open(tunedHeadOf(state), context);
    return { ...stepper, save: async () => withTunedHead(state, await stepper.save()) };
  },
};

async function solveHead(state: ModelData): Promise<ModelData> {
  const head = tunedHeadOf(state);
  const { kernel, labels } = configOf<LabelledConfig>(head);
  const solution = await solve(kernel!, await readPrototypes(head), labels.length);
  const config = configOf<LabelledConfig>(state);
  const mix = config.multiLabel ? config.mix : config.mix!.map((weight) => TEMPERING * weight);
  const { tensors } = withTunedHead(state, withTensors(head, storedSolution(solution)));
  return { config: { ...config, mix }, tensors };
}

export const contrastPhases: Phase<Labelled, Options>[] = [
  onlyIf(contrasts, singleStep("proxies", withProxies)),
  onlyIf((state) => PROXIES in state.tensors, inSmallBatches),
  singleStep("start-tuned", startHead),
  onlyIf(hasTunedHead, embedPhase),
  onlyIf(hasTunedHead, singleStep("solve-tuned", solveHead)),
];
