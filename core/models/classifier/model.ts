/** What classifiers and generators store alike. A generator's discriminator is a classifier. */
import type { ExampleOf } from "../../formats/examples.ts";
import { readJsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData } from "../../formats/model.ts";
import type { CnnConfig } from "../../nn/text-cnn.ts";
import type { Counted } from "../../text/pieces/learn.ts";
import { Pieces } from "../../text/pieces/pieces.ts";
import type { Pooler } from "../heads/pooling.ts";

export type Example = ExampleOf<"labelled-text">;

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
  /** What the network's logits and the n-grams' are multiplied by, before they are added. */
  mix?: [number, number];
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
