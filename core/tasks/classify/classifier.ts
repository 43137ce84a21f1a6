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
import { NGRAMS, NgramTable } from "./ngrams.ts";
import { type Input, nameOf, type Output } from "./schemas.ts";

/** A text's logits by the network and by the n-grams. Either is empty if it was not asked. */
export type Logits = [network: number[], ngrams: number[]];

export interface Opinions {
  opinions: Logits;
  /** With a kernel head: the text's cosine to the nearest training text. */
  nearest?: number;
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

interface Reader {
  /** For each text, a logit for each label; and after those, from a kernel head, `nearest`. */
  read(texts: string[], signal?: AbortSignal): Promise<ArrayLike<number>[]>;
  close(): void;
}

async function linearReader(model: ModelData): Promise<Reader> {
  const network = await openNetwork(model, "serving");
  const { weights, compute, close } = await loadOwnWeights(model, network);
  const read = async (windows: number[][]) =>
    rowsOf(await compute(() => network.forward(weights, windows)), windows.length);
  return {
    read: (texts, signal) =>
      meanOverWindows(texts.values().map(network.windows), network.passSize, read, signal),
    close,
  };
}

async function kernelReader(model: ModelData): Promise<Reader> {
  using stack = new DisposableStack();
  const encoder = stack.adopt(await openLayerMeans(model), (each) => each.close());
  const head = stack.adopt(await loadKernelHead(model), (each) => each.close());
  const open = stack.move();
  return {
    read: async (texts, signal) => await head.read(await encoder.embed(texts, signal)),
    close: () => open.dispose(),
  };
}

export async function loadClassifier(model: ModelData): Promise<Classifier> {
  const config = configOf<LabelledConfig>(model);
  const { labels, mix = [1, 0], multiLabel, kernel, leastFit, shortcut } = config;
  const table = model.tensors[NGRAMS] &&
    new NgramTable(await readStored(model.tensors, NGRAMS), labels.length);
  const reader = await (kernel ? kernelReader : linearReader)(model);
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
      rows.forEach((row, at) => {
        each[asked[at]].opinions[0] = Array.from(row).slice(0, labels.length);
        each[asked[at]].nearest = row[labels.length];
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

  function resultOf({ opinions, nearest }: Opinions, asked: number[]): Output {
    const own = opinions.map((logits) =>
      logits.length ? asked.map((i) => logits[i]) : []
    ) as Logits;
    const scores = probabilities(own, own[0].length ? mix : shortcut!.mix, multiLabel);
    const ranked = rankLabels(asked.map((number) => labels[number]), scores);
    const chosen = multiLabel
      ? ranked.filter(({ score }) => score >= LEAST_PROBABILITY.multi)
      : ranked.slice(0, 1).filter(({ score }) =>
        kernel ? fitOf(own[0], nearest!) >= leastFit! : score >= LEAST_PROBABILITY.single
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
