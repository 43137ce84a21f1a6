import type { ModelData } from "../../../formats/model.ts";
import { quantise } from "../../../nn/weights.ts";
import { WORDS } from "../../classify/learning/babble.ts";
import { networkPhase, withCnn } from "../../classify/learning/network-phase.ts";
import { cnnOptions } from "../../classify/learning/options.ts";
import {
  REHEARSAL,
  rehearsalPhase,
  type Rehearser,
  rehearsing,
} from "../../classify/learning/rehearsal.ts";
import { surveyPhases } from "../../classify/learning/survey.ts";
import { type Example, tensorsWhere } from "../../classify/model.ts";
import { singleStep } from "../../../models/fit/single-step.ts";
import type { Phase } from "../../../models/phase.ts";
import type { Training } from "../../task.ts";
import { evaluation } from "../evaluation.ts";
import {
  fingerprint,
  FINGERPRINTS,
  readFingerprints,
  storedFingerprints,
} from "../fingerprints.ts";
import { loadGenerator } from "../generator.ts";
import type { Input, Output } from "../schemas.ts";
import { type VaeOptions, vaeOptions } from "./options.ts";
import { vaePhases, withVae } from "./phases.ts";

const PAGE = 1_000;
const REHEARSED_PER_STEP = 64;

async function rehearser(base: ModelData): Promise<Rehearser> {
  const generator = await loadGenerator(base);
  const count = Math.ceil(REHEARSED_PER_STEP / generator.model.labels.length);
  return {
    steps: 60,
    async make(seed) {
      const [{ texts, labels }] = await generator.predict([{ count, seed, temperature: 1 }]);
      return texts.map((text, index) => ({ text, label: labels[index] }));
    },
    close: generator.close,
  };
}

const fingerprintPhase: Phase<Example, unknown> = {
  name: "fingerprint",
  cost: 1,
  async open(state, { base, fresh }) {
    const hashes = await readFingerprints(state.tensors[FINGERPRINTS] ? state : base);
    return {
      async step(step) {
        for (const { text } of await fresh.read(step * PAGE, PAGE)) hashes.add(fingerprint(text));
        const progress = Math.min(1, (step + 1) * PAGE / fresh.count);
        return { done: progress === 1, progress };
      },
      save: () =>
        Promise.resolve({
          config: state.config,
          tensors: { ...state.tensors, [FINGERPRINTS]: storedFingerprints(hashes) },
        }),
      close() {},
    };
  },
};

export const training: Training<Example, Input, Output, VaeOptions> = {
  corpusKinds: ["labelled-text"],
  options: cnnOptions({ vocabulary: 4_000, embedding: 48, filters: 64 }).extend(vaeOptions.shape),
  phases: [
    ...surveyPhases(true),
    rehearsalPhase(rehearser),
    singleStep("build", async (state, context) => withVae(await withCnn(state, context), context)),
    ...[networkPhase("discriminator"), ...vaePhases].map((phase) => rehearsing<VaeOptions>(phase)),
    fingerprintPhase,
    singleStep("pack", async (state) => ({
      config: state.config,
      tensors: await quantise(tensorsWhere(state, (name) => name !== REHEARSAL && name !== WORDS)),
    })),
  ],
  evaluation,
};
