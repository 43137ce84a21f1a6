/**
 * A job that continues a model without that model's corpus would make it forget. So the base makes up
 * examples of its own, and the phases that learn draw half of theirs from those.
 */
import { mixSeed } from "../../../compute/random.ts";
import { jsonTensor, readJsonTensor } from "../../../formats/json-tensor.ts";
import type { ModelData } from "../../../formats/model.ts";
import type { Examples, Phase } from "../../../models/phase.ts";
import type { Example } from "../model.ts";
import { type CnnOptions, continued } from "./options.ts";

export const REHEARSAL = "rehearsal";

export interface Rehearser {
  /** How many times to call `make`. */
  steps: number;
  make(seed: number): Promise<Example[]>;
  close(): void;
}

async function rehearsalOf(state: ModelData): Promise<Example[]> {
  return state.tensors[REHEARSAL] ? await readJsonTensor(state, REHEARSAL) : [];
}

export function rehearsalPhase(
  open: (base: ModelData) => Promise<Rehearser>,
): Phase<Example, CnnOptions> {
  return {
    name: "rehearse",
    cost: 0,
    async open(state, { base, train, fresh, seed, options }) {
      const lacksCorpus = continued(base) && train.count === fresh.count;
      const rehearser = lacksCorpus ? await open(base!) : undefined;
      const steps = Math.min(rehearser?.steps ?? 1, options.max_steps ?? Infinity);
      const examples = await rehearsalOf(state);
      return {
        async step(step) {
          examples.push(...await rehearser?.make(mixSeed(seed, step)) ?? []);
          return { done: step + 1 >= steps, progress: (step + 1) / steps };
        },
        save: () =>
          Promise.resolve({
            config: state.config,
            tensors: { ...state.tensors, [REHEARSAL]: jsonTensor(examples) },
          }),
        close: () => rehearser?.close(),
      };
    },
  };
}

/** Even draws are the corpus's, and odd ones the rehearsal's. */
function alternating(train: Examples<Example>, rehearsal: Example[]): Examples<Example> {
  return {
    ...train,
    async sample(start, count) {
      const first = Math.ceil(start / 2);
      const real = await train.sample(first, Math.ceil((start + count) / 2) - first);
      return Array.from({ length: count }, (_, index) => start + index).flatMap((draw) =>
        draw % 2 ? rehearsal[(draw >> 1) % rehearsal.length] : real[draw / 2 - first] ?? []
      );
    },
  };
}

export function rehearsing<Options>(phase: Phase<Example, Options>): Phase<Example, Options> {
  return {
    ...phase,
    async open(state, context) {
      const rehearsal = await rehearsalOf(state);
      const train = rehearsal.length > 0 ? alternating(context.train, rehearsal) : context.train;
      return phase.open(state, { ...context, train });
    },
  };
}
