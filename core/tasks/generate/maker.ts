/** A synthetic corpus of generated texts, all distinct and passed by the discriminator. */
import { z } from "zod";
import { mixSeed } from "../../compute/random.ts";
import { steppedPhase } from "../../models/fit/stepped.ts";
import type { Maker } from "../maker.ts";
import { InputError } from "../task.ts";
import { FINGERPRINTS, readHashes, storedHashes } from "./fingerprints.ts";
import { labelsFor, priorLatent } from "./generator.ts";
import { loadModel } from "./model.ts";
import { inputSchema, temperatureSchema } from "./schemas.ts";
import { choose } from "./selection.ts";

const PER_STEP = 64;

const options = z.strictObject({
  count: z.int().min(1).max(1_000_000).default(1_000)
    .describe("How many to try for. Those that never pass the checks are left out."),
  label: inputSchema.shape.label.describe("By default every label, in equal shares."),
  temperature: temperatureSchema.optional(),
});

export const generated: Maker<z.infer<typeof options>> = {
  summary: "Write new labelled texts with a generator",
  baseTasks: ["generate"],
  synthetic: true,
  options,
  kindOf(sources) {
    if (sources.length > 0) throw new InputError("corpora: generate needs a base, and no corpus");
    return "labelled-text";
  },
  phases: [steppedPhase("generate", 1, async (state, { base, options, seed }) => {
    const taken = await readHashes(state, FINGERPRINTS);
    const model = await loadModel(base!);
    return {
      steps: options.count / PER_STEP,
      async step(step) {
        const labels = labelsFor(model, options.label);
        const first = step * PER_STEP;
        const length = Math.min(PER_STEP, options.count - first);
        const prompts = Array.from({ length }, (_, i) => first + i).map((index) => ({
          latent: priorLatent(model, seed, index),
          label: labels[index % labels.length],
          seed: mixSeed(seed, index, 1),
        }));
        const emit =
          (await choose(model, [{ prompts, temperature: options.temperature, taken }]))[0]
            .filter(({ isSound }) => isSound)
            .map(({ text, label }) => ({ text, label: model.labels[label] }));
        return { emit, examples: length };
      },
      save: () => ({ config: {}, tensors: { [FINGERPRINTS]: storedHashes(taken) } }),
      close: model.close,
    };
  })],
};
