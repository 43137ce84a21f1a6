/**
 * Generative replay. A job that continues a model without that model's corpus would make it forget,
 * so the base makes up examples, and the phases that learn draw half of theirs from those.
 */
import { mixSeed } from "../../compute/random.ts";
import { jsonTensor, readJsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData } from "../../formats/model.ts";
import type { Examples, Phase, PhaseContext } from "../phase.ts";
import { continued } from "../stored.ts";
import { withTensors } from "../tensors.ts";
import { balanced } from "./balance.ts";
import { steppedPhase } from "./stepped.ts";

/** The tensor that holds the examples. Checkpoints depend on its name, and on the phase's. */
export const REPLAYED = "rehearsal";

export interface ReplaySource<Example> {
  /** How many times to call `sample`. */
  steps: number;
  sample(seed: number): Promise<Example[]>;
  close(): void;
}

async function replayedOf<Example>(state: ModelData): Promise<Example[]> {
  return state.tensors[REPLAYED] ? await readJsonTensor(state, REPLAYED) : [];
}

/** Whether the base learned from examples that the job does not have, itself or through its own base. */
export function knowsMore({ base, old }: PhaseContext<unknown, unknown>): boolean {
  const config = continued<{ inherits?: boolean }>(base);
  return config !== undefined && (!old?.isWhole || config.inherits === true);
}

export function replayPhase<Example, Options extends { max_steps?: number }>(
  open: (
    base: ModelData,
    context: PhaseContext<Example, Options>,
  ) => Promise<ReplaySource<Example>>,
): Phase<Example, Options> {
  return steppedPhase("rehearse", 0, async (state, context) => {
    const { base, seed, options } = context;
    const source = knowsMore(context) ? await open(base!, context) : undefined;
    const examples = await replayedOf<Example>(state);
    return {
      steps: Math.min(source?.steps ?? 1, options.max_steps ?? Infinity),
      step: async (step) => void examples.push(...await source?.sample(mixSeed(seed, step)) ?? []),
      save: () => withTensors(state, { [REPLAYED]: jsonTensor(examples) }),
      close: source?.close,
    };
  });
}

/** Even draws are the corpus's, and odd ones are replayed. */
function alternating<Example>(train: Examples<Example>, replayed: Example[]): Examples<Example> {
  return {
    ...train,
    async sample(start, count) {
      const first = Math.ceil(start / 2);
      const real = await train.sample(first, Math.ceil((start + count) / 2) - first);
      return Array.from({ length: count }, (_, index) => start + index).flatMap((draw) =>
        draw % 2 ? replayed[(draw >> 1) % replayed.length] : real[draw / 2 - first] ?? []
      );
    },
  };
}

export function withReplay<Example, Options>(
  phase: Phase<Example, Options>,
  labelOf?: (example: Example) => string,
): Phase<Example, Options> {
  return {
    ...phase,
    async open(state, context) {
      const replayed = await replayedOf<Example>(state);
      const real = labelOf ? balanced(context, labelOf) : context.train;
      const train = replayed.length > 0 ? alternating(real, replayed) : real;
      return phase.open(state, { ...context, train });
    },
  };
}
