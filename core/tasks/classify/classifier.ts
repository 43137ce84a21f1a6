/** A trained classifier: the opinions of its network and its n-grams, and the choice between labels. */
import type { ModelData } from "../../formats/model.ts";
import { openLayerMeans } from "../../models/backbones/layer-means.ts";
import type { LabelledConfig, Mix } from "../../models/classifier/model.ts";
import { openNetwork } from "../../models/classifier/network.ts";
import { loadOwnWeights, meanOverWindows, passesOf, rowsOf } from "../../models/inference.ts";
import { labelNumbers, rankLabels, sigmoid, softmax } from "../../models/labels.ts";
import { configOf } from "../../models/stored.ts";
import { readStored } from "../../nn/weights.ts";
import { InputError, type Predictor } from "../task.ts";
import { fitOf, loadKernelHead } from "./kernel/head.ts";
import { hasTunedHead, tunedHeadOf } from "./kernel/tuned-head.ts";
import { NGRAMS, NgramTable } from "./ngrams.ts";
import { type Input, nameOf, type Output } from "./schemas.ts";

/** A text's logits by the network and by the n-grams. Either is empty if it was not asked. */
export type Logits = [network: number[], ngrams: number[]];

export interface Opinions {
  opinions: Logits;
  /** With a kernel head: the text's cosine to the nearest training text. */
  nearest?: number;
  /** With two kernel heads: the logits of the one on the frozen encoder, which judges the fit. */
  frozen?: number[];
}

export interface Classifier extends Predictor<Input, Output> {
  opinions(texts: string[], signal?: AbortSignal): Promise<Opinions[]>;
}

/** The probability that a label needs to be chosen, if no kernel head judges the text's fit. */
const LEAST_PROBABILITY = { single: 0.6, multi: 0.4 };
const CHARACTERS_PER_PASS = 20_000;

export function probabilities([network, ngrams]: Logits, mix: Mix, multiLabel?: boolean): number[] {
  const logits = (network.length ? network : ngrams).map((_, label) =>
    mix[0] * (network[label] ?? 0) + mix[1] * (ngrams[label] ?? 0) + (mix[2] ?? 0)
  );
  return multiLabel ? logits.map(sigmoid) : softmax(logits);
}

type Reading = Omit<Opinions, "opinions"> & { logits: number[] };

interface Reader {
  read(texts: string[], signal?: AbortSignal): Promise<Reading[]>;
  close(): void;
}

async function linearReader(model: ModelData): Promise<Reader> {
  const network = await openNetwork(model, "serving");
  const { weights, compute, close } = await loadOwnWeights(model, network);
  const read = async (windows: number[][]) =>
    rowsOf(await compute(() => network.forward(weights, windows)), windows.length);
  return {
    read: async (texts, signal) =>
      (await meanOverWindows(texts.values().map(network.windows), network.passSize, read, signal))
        .map((logits) => ({ logits })),
    close,
  };
}

async function kernelReader(model: ModelData): Promise<Reader> {
  using stack = new DisposableStack();
  const encoder = stack.adopt(await openLayerMeans(model), (each) => each.close());
  const head = stack.adopt(await loadKernelHead(model), (each) => each.close());
  const open = stack.move();
  return {
    read: async (texts, signal) =>
      (await head.read(await encoder.embed(texts, signal)))
        .map((row) => ({ logits: [...row.subarray(0, -1)], nearest: row.at(-1) })),
    close: () => open.dispose(),
  };
}

/** The mean of the heads on the frozen encoder and on the tuned one. */
async function pairReader(model: ModelData): Promise<Reader> {
  using stack = new DisposableStack();
  const frozen = stack.adopt(await kernelReader(model), (each) => each.close());
  const tuned = stack.adopt(await kernelReader(tunedHeadOf(model)), (each) => each.close());
  const open = stack.move();
  return {
    async read(texts, signal) {
      const others = await tuned.read(texts, signal);
      return (await frozen.read(texts, signal)).map(({ logits, nearest }, at) => ({
        logits: logits.map((logit, label) => (logit + others[at].logits[label]) / 2),
        nearest,
        frozen: logits,
      }));
    },
    close: () => open.dispose(),
  };
}

export async function loadClassifier(model: ModelData): Promise<Classifier> {
  const config = configOf<LabelledConfig>(model);
  const { labels, mix = [1, 0], multiLabel, kernel, leastFit, leastProbability = 0, shortcut } =
    config;
  const table = model.tensors[NGRAMS] &&
    new NgramTable(await readStored(model.tensors, NGRAMS), labels.length);
  const reader = await (hasTunedHead(model) ? pairReader : kernel ? kernelReader : linearReader)(
    model,
  );
  const numberOf = labelNumbers(labels);

  const needsNetwork = ({ opinions }: Opinions) =>
    !shortcut || Math.max(...probabilities(opinions, shortcut.mix)) < shortcut.probability;

  async function opinionsOf(texts: string[], signal?: AbortSignal, asks = (_: Opinions) => true) {
    const all: Opinions[] = [];
    for await (const pass of passesOf(texts, CHARACTERS_PER_PASS, (text) => text.length, signal)) {
      const each = pass.map((text): Opinions => (
        { opinions: [[], table ? table.logits(table.features(text)) : []] }
      ));
      const asked = [...pass.keys()].filter((index) => asks(each[index]));
      const rows = asked.length ? await reader.read(asked.map((index) => pass[index]), signal) : [];
      rows.forEach(({ logits, ...rest }, at) => {
        Object.assign(each[asked[at]], rest).opinions[0] = logits;
      });
      all.push(...each);
    }
    return all;
  }

  /** The numbers of the labels that a request asks about. */
  function askedBy({ labels: given }: Input): number[] {
    const unknown = given?.map(nameOf).find((name) => numberOf(name) < 0);
    if (unknown === undefined) return given?.map(nameOf).map(numberOf) ?? [...labels.keys()];
    throw new InputError(
      `labels: the model was not trained on ${JSON.stringify(unknown)}; ` +
        "leave `model` out to choose among labels of your own",
    );
  }

  function resultOf({ opinions, nearest, frozen }: Opinions, asked: number[]): Output {
    const narrowed = (logits: number[]) => logits.length ? asked.map((i) => logits[i]) : [];
    const own = opinions.map(narrowed) as Logits;
    const scores = probabilities(own, own[0].length ? mix : shortcut!.mix, multiLabel);
    const ranked = rankLabels(asked.map((number) => labels[number]), scores);
    const chosen = multiLabel
      ? ranked.filter(({ score }) => score >= LEAST_PROBABILITY.multi)
      : ranked.slice(0, 1).filter(({ score }) =>
        kernel
          ? fitOf(narrowed(frozen ?? opinions[0]), nearest!) >= leastFit!
          : score >= Math.max(LEAST_PROBABILITY.single, leastProbability)
      );
    return { labels: ranked, chosen: chosen.map(({ label }) => label) };
  }

  return {
    opinions: opinionsOf,
    async predict(inputs, signal) {
      const asked = inputs.map(askedBy);
      return (await opinionsOf(inputs.map(({ text }) => text), signal, needsNetwork))
        .map((each, index) => resultOf(each, asked[index]));
    },
    close: reader.close,
  };
}
