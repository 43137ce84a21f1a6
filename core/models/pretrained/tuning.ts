/**
 * Fine-tuning a pretrained model. A job runs `startTuning`, then a gradient phase that trains
 * what `isTuned` picks on the loss from `openTuning`, then `finishPhases`.
 */
import type { Scalar } from "@tensorflow/tfjs-core";
import { z } from "zod";
import { positionsPerPass } from "../../compute/backend.ts";
import type { ModelData } from "../../formats/model.ts";
import { initAdapters, isAdapter, mergeAdapters } from "../../nn/lora.ts";
import { sequenceLoss, Transformer } from "../../nn/transformer/model.ts";
import {
  disposeWeights,
  loadFrozenWeights,
  loadWeights,
  type PackedWeights,
  type Weights,
} from "../../nn/weights.ts";
import type { Tokeniser } from "../../text/tokenisers/tokeniser.ts";
import { singleStep } from "../fit/single-step.ts";
import { splitTensors, withPrefix } from "../tensors.ts";
import type { Phase } from "../phase.ts";
import { quantisePhase } from "./filling.ts";
import {
  matrixOf,
  networkOf,
  type Pretrained,
  settingsOf,
  tokenisersOf,
  weightOf,
  weightsOf,
  withWeights,
} from "./model.ts";
import { byRows } from "./rows.ts";
import { packPairs, promptFor, type Text } from "./sequences.ts";

export const tuningOptions = z.object({
  tuning: z.enum(["lora", "full"]).default("lora")
    .describe("With a pretrained base: train small adapters, or every weight."),
  lora_rank: z.int().min(1).max(128).default(8),
});
export type TuningOptions = z.infer<typeof tuningOptions>;

const TUNED = "tuned/";
export const isTuned = (name: string): boolean => name.startsWith(TUNED);

/** Adds the tensors to train. A base that has adapters goes on with them, at their own rank. */
export function startTuning(
  base: ModelData,
  { tuning, lora_rank }: TuningOptions,
  seed: number,
): ModelData {
  const [settings, full] = [settingsOf(base), weightsOf(base, "full")];
  const adapters = Object.entries(full).filter(([name]) => isAdapter(name));
  const tuned = tuning === "full"
    ? mergeAdapters(full)
    : adapters.length > 0
    ? Object.fromEntries(adapters)
    : initAdapters(networkOf(settings), lora_rank, seed);
  const isReplaced = (weight?: string) => weight && (tuning === "full" || isAdapter(weight));
  // An int8 matrix that has an adapter merged in is made again without it.
  const merged = new Set(settings.format === 1 ? adapters.map(([name]) => matrixOf(name)) : []);
  const frozen = Object.entries(base.tensors).filter(([key]) =>
    !isReplaced(weightOf(key)) && !(key.startsWith("int8/") && merged.has(matrixOf(weightOf(key))))
  );
  const pretrained: Pretrained = { ...settings, format: tuning === "lora" ? 2 : 1 };
  return {
    config: { ...base.config as object, pretrained },
    tensors: { ...Object.fromEntries(frozen), ...withPrefix(tuned, TUNED) },
  };
}

export interface TextPair {
  input: Text;
  output: string;
}

export interface Tuning {
  tokeniser: Tokeniser;
  learningRate: number;
  /** Pairs that one pass should take. */
  microBatch: number;
  /**
   * Summed over `count` tokens. Pairs too long for the model are left out; a seed turns dropout on.
   */
  loss(pairs: TextPair[], seed?: number): { count: number; of(tuned: Weights): Scalar } | undefined;
  /** The model for one pass, for a task that has a head and a loss of its own. */
  model(trained: Weights, dropoutSeed?: number): Transformer;
  close(): void;
}

const TYPICAL_PAIR_POSITIONS = 96;
/** Half a gigabyte, which a GPU can hold in one buffer. */
const MAX_LOGITS = 2 ** 27;

export async function openTuning(state: ModelData): Promise<Tuning> {
  const settings = settingsOf(state);
  const { tokeniser, outputTokeniser } = await tokenisersOf(state);
  const loadFrozen = settings.precision === "int8" ? loadFrozenWeights : loadWeights;
  const frozen = await loadFrozen(weightsOf(state, "full"));
  function withFrozen(trained: Weights): PackedWeights {
    const weights: PackedWeights = { ...frozen };
    for (const name of Object.keys(trained).filter(isTuned)) {
      weights[name.slice(TUNED.length)] = trained[name];
    }
    return weights;
  }
  return {
    tokeniser,
    model: (trained, seed) => new Transformer(networkOf(settings), withFrozen(trained), seed),
    learningRate: "embedding" in frozen ? 2e-3 : 2e-4,
    microBatch: Math.ceil(
      Math.min(positionsPerPass(), MAX_LOGITS / settings.transformer.vocabulary) /
        TYPICAL_PAIR_POSITIONS,
    ),
    loss(pairs, dropoutSeed) {
      const usable = pairs
        .map(({ input, output }) => ({
          ...promptFor(settings, tokeniser, input),
          output: [...outputTokeniser.ids(output), settings.tokens!.end],
        }))
        .filter(({ output, room }) => output.length <= room);
      if (usable.length === 0) return undefined;
      const batch = packPairs(usable);
      return {
        count: usable.reduce((sum, { output }) => sum + output.length, 0),
        of: (tuned) =>
          sequenceLoss(settings.transformer, withFrozen(tuned), batch, { dropoutSeed }),
      };
    },
    close: () => disposeWeights(frozen),
  };
}

/** The trained tensors take their place among the model's weights. */
export function mergeTuned({ config, tensors }: ModelData): ModelData {
  const [tuned, rest] = splitTensors(tensors, TUNED);
  const weights = Object.entries(tuned).map(([name, tensor]) => [name, byRows(tensor)]);
  return withWeights({ config, tensors: rest }, Object.fromEntries(weights));
}

/** Merges them, and quantises them for serving. */
export const finishPhases: Phase<unknown, unknown>[] = [
  singleStep("merge", mergeTuned),
  quantisePhase,
];
