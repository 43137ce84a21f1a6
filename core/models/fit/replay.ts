/**
 * Generative replay. A job that continues a model without that model's corpus would make it forget,
 * so the base makes up examples, and the phases that learn draw half of theirs from those.
 */
import { mixSeed } from "../../compute/random.ts";
import { jsonTensor, readJsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData } from "../../formats/model.ts";
import type { Examples, Phase } from "../phase.ts";
import { continued } from "../stored.ts";
import { withTensors } from "../tensors.ts";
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

export function replayPhase<Example, Options extends { max_steps?: number }>(
  open: (base: ModelData) => Promise<ReplaySource<Example>>,
): Phase<Example, Options> {
  return steppedPhase("rehearse", 0, async (state, { base, train, fresh, seed, options }) => {
    const source = continued(base) && train.count === fresh.count ? await open(base!) : undefined;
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
): Phase<Example, Options> {
  return {
    ...phase,
    async open(state, context) {
      const replayed = await replayedOf<Example>(state);
      const train = replayed.length > 0 ? alternating(context.train, replayed) : context.train;
      return phase.open(state, { ...context, train });
    },
  };
}
