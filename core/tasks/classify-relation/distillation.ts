/** Distillation: on pairs in made-up texts, a classifier is held to its base's probabilities. */
import { mul, softmax } from "@tensorflow/tfjs-core";
import { mixSeed } from "../../compute/random.ts";
import { untaped } from "../../compute/untaped.ts";
import type { ModelData } from "../../formats/model.ts";
import type { Loss } from "../../models/fit/gradient-phase.ts";
import type { ReplaySource } from "../../models/fit/replay.ts";
import { openTeacher, softCrossEntropy, widened } from "../../models/fit/teacher.ts";
import { type Example, sampledByLabel, textMaker } from "../../models/relations/made-up-text.ts";
import { configOf } from "../../models/stored.ts";
import { loadClassifier } from "./classifier.ts";
import { instancesOf } from "./instances.ts";
import { type ClassifierConfig, openNetwork } from "./network.ts";
import type { Context } from "./options.ts";

/** How much a made-up pair counts beside a real one. */
const WEIGHT = 4;

export async function madeUpExamples(
  base: ModelData,
  { train }: Context,
): Promise<ReplaySource<Example>> {
  const { cnn } = configOf<ClassifierConfig>(base);
  const [makeTexts, classifier] = [await textMaker(base, train), await loadClassifier(base)];
  return {
    steps: 80,
    async sample(seed) {
      const pairs = makeTexts(cnn ? 200 : 16, seed).map(({ text, names }, index) => {
        const [head, tail] = mixSeed(seed, index) % 3 ? names : names.toReversed();
        return { text, head, tail };
      });
      const outputs = await classifier.predict(pairs);
      return sampledByLabel(pairs.map(({ text, head, tail }, index) => ({
        text,
        entities: [head, tail],
        relations: [{ head: 0, tail: 1, label: outputs[index].labels[0].label }],
        partial: ["relations"],
      })));
    },
    close: classifier.close,
  };
}

export async function openDistillation(
  base: ModelData,
  student: Awaited<ReturnType<typeof openNetwork>>,
) {
  const teacher = await openTeacher(base, await openNetwork(base, "training"));
  function loss(examples: Example[]): Loss | undefined {
    const instances = examples.flatMap(instancesOf);
    if (!instances.length) return undefined;
    return {
      count: instances.length,
      of(weights) {
        const { logits } = student.forward(weights, instances);
        const targets = untaped(() =>
          mul(
            widened(softmax(teacher.network.forward(teacher.weights, instances).logits), logits),
            WEIGHT,
          )
        );
        return softCrossEntropy(logits, targets);
      },
    };
  }
  return { loss, close: teacher.close };
}
