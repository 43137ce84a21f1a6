/** Phases that add tensors to a model, a few megabytes a step. */
import type { ModelData, StoredTensors } from "../../formats/model.ts";
import { byteLength } from "../../formats/safetensors.ts";
import { isAdapter, mergeAdapters } from "../../nn/lora.ts";
import { isMatrix, quantise } from "../../nn/weights.ts";
import type { Phase, Stepper } from "../phase.ts";
import { inParts, settingsOf, weightsOf } from "./model.ts";
import { byRows } from "./rows.ts";

const PARTS_PER_STEP = 12;
const BYTES_PER_STEP = 8 * 2 ** 20;

/** Each step makes the next few of `parts` that the model lacks, so it can resume anywhere. */
export function filling(
  model: ModelData,
  parts: StoredTensors,
  make: (part: StoredTensors) => Promise<StoredTensors>,
): Stepper {
  const tensors = { ...model.tensors };
  const keys = Object.keys(parts);
  const lacking = keys.filter((key) => !(key in tensors));
  return {
    async step() {
      let bytes = 0;
      const next = lacking.slice(0, PARTS_PER_STEP).filter((key, i) =>
        (bytes += byteLength(parts[key])) <= BYTES_PER_STEP || i === 0
      );
      Object.assign(tensors, await make(Object.fromEntries(next.map((key) => [key, parts[key]]))));
      lacking.splice(0, next.length);
      return { done: lacking.length === 0, progress: 1 - lacking.length / (keys.length || 1) };
    },
    save: () => Promise.resolve({ config: model.config, tensors: { ...tensors } }),
    close() {},
  };
}

/** Makes the int8 copy of each matrix that has none. */
export const quantisePhase: Phase<unknown, unknown> = {
  name: "quantise",
  cost: 1,
  open(model) {
    const full = weightsOf(model, "full");
    const { format, precision } = settingsOf(model);
    const matrices = Object.entries(format === 1 ? mergeAdapters(full) : full)
      .filter(([name, tensor]) =>
        precision === "int8" && isMatrix(name, tensor) && !isAdapter(name)
      )
      .map(([name, tensor]) => [name, tensor === full[name] ? full[name] : byRows(tensor)]);
    return Promise.resolve(filling(model, inParts("int8", Object.fromEntries(matrices)), quantise));
  },
};

/** Runs a phase that reads no examples from start to end. */
export async function runThrough<Options>(
  phase: Phase<unknown, Options>,
  model: ModelData,
  context: { options?: Options } = {},
): Promise<ModelData> {
  const stepper = await phase.open(model, context as never);
  for (let step = 0; !(await stepper.step(step)).done; step++);
  return await stepper.save();
}
