import type { ModelData } from "../../formats/model.ts";
import { type Example, type LabelledConfig, WORDS } from "../../models/classifier/model.ts";
import { cnnOptions, type Context } from "../../models/classifier/options.ts";
import { surveyPhases } from "../../models/classifier/survey.ts";
import { networkPhase, withCnn } from "../../models/classifier/training.ts";
import { fit } from "../../models/fit/fit.ts";
import type { ReplaySource } from "../../models/fit/replay.ts";
import { steppedPhase } from "../../models/fit/stepped.ts";
import { labelKey } from "../../models/labels.ts";
import { configOf } from "../../models/stored.ts";
import { tensorsWhere, withTensors } from "../../models/tensors.ts";
import { VAE_JOB_OPTIONS, type VaeOptions, vaeOptions } from "../../models/vae/options.ts";
import { vaePhases, withVae } from "../../models/vae/training.ts";
import { InputError, type Training } from "../task.ts";
import { evaluation } from "./evaluation.ts";
import { fingerprint, FINGERPRINTS, readHashes, storedHashes } from "./fingerprints.ts";
import { loadGenerator } from "./generator.ts";
import type { Input, Output } from "./schemas.ts";
import { countPairs, WORD_PAIRS } from "./word-pairs.ts";

/** Every pair of words so far, which the finished model does without. */
const SEEN_PAIRS = "seen_pairs";
const PAGE = 1_000;
const REPLAYED_PER_STEP = 64;

async function textSampler(base: ModelData): Promise<ReplaySource<Example>> {
  // Kept to its known pairs, the base would replay only a narrow part of what it learned.
  const tensors = tensorsWhere(base, (name) => name !== WORD_PAIRS);
  const generator = await loadGenerator({ ...base, tensors });
  const count = Math.ceil(REPLAYED_PER_STEP / generator.model.labels.length);
  return {
    steps: 60,
    async sample(seed) {
      const [{ texts, labels }] = await generator.predict([{ count, seed, temperature: 1 }]);
      return texts.map((text, index) => ({ text, label: labels[index] }));
    },
    close: generator.close,
  };
}

const fingerprintPhase = steppedPhase("fingerprint", 1, async (state, { base, fresh }: Context) => {
  const names = [FINGERPRINTS, SEEN_PAIRS, WORD_PAIRS];
  const sets = await Promise.all(
    names.map((name) => readHashes(state.tensors[name] ? state : base, name)),
  );
  const [texts, seen, known] = sets;
  return {
    steps: fresh.count / PAGE,
    async step(step) {
      for (const { text } of await fresh.read(step * PAGE, PAGE)) {
        // A text that is repeated does not make its pairs recur.
        if (texts.size !== texts.add(fingerprint(text)).size) countPairs(text, seen, known);
      }
    },
    save: () =>
      withTensors(
        state,
        Object.fromEntries(names.map((name, at) => [name, storedHashes(sets[at])])),
      ),
  };
});

export const training: Training<Example, Input, Output, VaeOptions> = {
  corpusKinds: ["labelled-text"],
  options: cnnOptions({ vocabulary: 4_000, embedding: 48, filters: 64 }).extend(vaeOptions.shape),
  evaluation,
  ...fit<Example, VaeOptions, LabelledConfig>({
    task: "generate",
    survey: surveyPhases(true),
    replay: textSampler,
    labelOf: ({ label }) => labelKey(label),
    configure(surveyed) {
      const config = configOf<LabelledConfig>(surveyed);
      if (!config.multiLabel) return config;
      throw new InputError("A generator needs exactly one label for each text.");
    },
    fromScratch: async (config, surveyed, context) =>
      withVae(await withCnn(config, surveyed, context), context),
    train: [networkPhase("discriminator"), ...vaePhases, fingerprintPhase],
    pack: (trained) => ({
      ...trained,
      tensors: tensorsWhere(trained, (name) => name !== WORDS && name !== SEEN_PAIRS),
    }),
    jobOptions: [...VAE_JOB_OPTIONS],
    settingsOf: (base) => ({ dropout: configOf<LabelledConfig>(base).cnn?.dropout }),
  }),
};
