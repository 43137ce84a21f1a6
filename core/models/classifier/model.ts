/** What classifiers and generators store alike. A generator's discriminator is a classifier. */
import type { ExampleOf } from "../../formats/examples.ts";
import { readJsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData } from "../../formats/model.ts";
import type { CnnConfig } from "../../nn/text-cnn.ts";
import type { Counted } from "../../text/pieces/learn.ts";
import { Pieces } from "../../text/pieces/pieces.ts";
import type { Pooler } from "../heads/pooling.ts";
import { labelNumbers } from "../labels.ts";

/** A text with any number of labels, and one with a single label. */
export type Labelled = ExampleOf<"labelled-text">;
export type Example = { text: string; label: string };

export const labelsOf = ({ label, labels }: Labelled): string[] => labels ?? [label!];

/** Gives the numbers of an example's labels, or nothing if one of them is unknown. */
export function targeter(labels: string[]): (example: Labelled) => number[] | undefined {
  const numberOf = labelNumbers(labels);
  return (example) => {
    const numbers = new Set(labelsOf(example).map(numberOf));
    return numbers.has(-1) ? undefined : [...numbers];
  };
}

/** What the network's logits and the n-grams' are multiplied by; and a multi-label model's bias. */
export type Mix = number[];
/** What each of the encoder's depths adds to the likeness of two texts. */
export type Kernel = { weight: number; sharpness: number }[];

export interface LabelledConfig {
  format: 1;
  labels: string[];
  pieces: string[];
  cased: boolean;
  /** Of the training texts, in characters. It sizes the steps of a job. */
  meanLength: number;
  /** Missing when the network is a pretrained encoder. */
  cnn?: CnnConfig;
  /** For an encoder that came with its head. Without one, its states are averaged. */
  pooler?: Pooler;
  /** Each label has a probability of its own, and they need not add up to 1. */
  multiLabel?: boolean;
  mix?: Mix;
  /** For a kernel head on a frozen encoder. It is empty until the head is solved. */
  kernel?: Kernel;
  /** A kernel head chooses no label for a text whose fit is under this. */
  leastFit?: number;
  /** Another network chooses none under this probability, if that is more than the usual bar. */
  leastProbability?: number;
  /** The n-grams answer alone when, under this mix, they give a label this probability. */
  shortcut?: { mix: Mix; probability: number };
}

/** The tensor of the corpus's commonest words, with their counts. */
export const WORDS = "words";

export async function wordsOf(model?: ModelData): Promise<Counted> {
  return model?.tensors[WORDS] ? await readJsonTensor(model, WORDS) : [];
}

/** Windows of tokens, with the number of each one's label. */
export interface Batch {
  texts: number[][];
  labels: Int32Array;
}

export const piecesOf = ({ pieces, cased }: LabelledConfig) => new Pieces(pieces, cased);
