/** What classifiers and generators store alike. A generator's discriminator is a classifier. */
import type { ExampleOf } from "../../formats/examples.ts";
import type { ModelData, StoredTensors } from "../../formats/model.ts";
import type { CnnConfig } from "../../nn/text-cnn.ts";
import { Pieces } from "../../text/pieces/pieces.ts";
import { InputError } from "../task.ts";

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
  /** What the network's logits and the n-grams' are multiplied by, before they are added. */
  mix?: [number, number];
}

export function configOf<Config = unknown>({ config }: ModelData): LabelledConfig & Config {
  if ((config as LabelledConfig).format === 1) return config as LabelledConfig & Config;
  throw new InputError("This model was stored by a later release of Ieum.");
}

export const piecesOf = ({ pieces, cased }: LabelledConfig) => new Pieces(pieces, cased);

/** Labels that differ only in case, width, spacing or a final full stop are one label. */
export const labelKey = (label: string): string =>
  label.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, " ").replace(/(?<=\p{L})\.$/u, "");

/** Gives a label's number, or -1. */
export function labelNumbers(labels: string[]): (label: string) => number {
  const numbers = new Map(labels.map((label, number) => [labelKey(label), number]));
  return (label) => numbers.get(labelKey(label)) ?? -1;
}

export function tensorsWhere(
  { tensors }: ModelData,
  test: (name: string) => boolean,
): StoredTensors {
  return Object.fromEntries(Object.entries(tensors).filter(([name]) => test(name)));
}

export function softmax(logits: ArrayLike<number>): number[] {
  const values = Array.from(logits);
  const most = Math.max(...values);
  const weights = values.map((value) => Math.exp(value - most));
  const total = weights.reduce((a, b) => a + b);
  if (!Number.isFinite(total)) throw new RangeError("the model's scores are not finite");
  return weights.map((weight) => weight / total);
}
