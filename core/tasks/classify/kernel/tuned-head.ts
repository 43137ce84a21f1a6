/**
 * Contrastive tuning leaves a second kernel head, on the encoder with adapters. The first stays, since
 * the two err differently, and only its encoder has not seen the examples that calibrate it.
 */
import type { ModelData } from "../../../formats/model.ts";
import type { Kernel, LabelledConfig } from "../../../models/classifier/model.ts";
import { settingsOf, weightOf } from "../../../models/pretrained/model.ts";
import { configOf, isPretrainedTensor } from "../../../models/stored.ts";
import { splitTensors, tensorsWhere, withPrefix, withTensors } from "../../../models/tensors.ts";
import { isAdapter } from "../../../nn/lora.ts";

/** Its adapters, prototypes and coefficients are stored under this. */
const PREFIX = "head.tuned/";
/** It goes mostly by the last layer, which is what was tuned for. Stored models depend on this. */
const KERNEL: Kernel = [
  { weight: 0.1, sharpness: 1.5 },
  { weight: 0.1, sharpness: 1.5 },
  { weight: 0.8, sharpness: 3 },
];

export const hasTunedHead = ({ tensors }: ModelData): boolean =>
  Object.keys(tensors).some((name) => name.startsWith(PREFIX));

export const isAdapterTensor = (name: string): boolean => isAdapter(weightOf(name) ?? "");

/** The second head as a model of its own. */
export function tunedHeadOf(model: ModelData): ModelData {
  const pretrained = { ...settingsOf(model), format: 2 };
  const [own] = splitTensors(model.tensors, PREFIX);
  return {
    config: { ...configOf<LabelledConfig>(model), kernel: KERNEL, pretrained },
    tensors: { ...tensorsWhere(model, isPretrainedTensor), ...own },
  };
}

export function withTunedHead(model: ModelData, head: ModelData): ModelData {
  const own = tensorsWhere(head, (name) => !isPretrainedTensor(name) || isAdapterTensor(name));
  return withTensors(model, withPrefix(own, PREFIX));
}
