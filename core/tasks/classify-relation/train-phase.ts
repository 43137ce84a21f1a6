/** Training the classifier by cross-entropy, on the instances that a caller picks. */
import { add } from "@tensorflow/tfjs-core";
import { crossEntropy } from "../../compute/ops/cross-entropy.ts";
import type { ModelData } from "../../formats/model.ts";
import { NO_RELATION, type RelationsExample } from "../../formats/relations/example.ts";
import { updatesFor } from "../../models/fit/budget.ts";
import { isTrainable } from "../../models/fit/fit.ts";
import { gradientPhase, type Loss, sumOfLosses } from "../../models/fit/gradient-phase.ts";
import { knowsMore } from "../../models/fit/replay.ts";
import type { Phase } from "../../models/phase.ts";
import type { Example } from "../../models/relations/made-up-text.ts";
import { budgetOf } from "../../models/relations/survey.ts";
import { configOf } from "../../models/stored.ts";
import { openDistillation } from "./distillation.ts";
import { type Instance, instancesOf } from "./instances.ts";
import { type ClassifierConfig, openNetwork } from "./network.ts";
import { DEFAULTS, type Options } from "./options.ts";

export interface Round {
  name: string;
  cost: number;
  /** Which instances to learn from: by default, all. */
  filter?(state: ModelData): Promise<(instance: Instance) => boolean>;
  /** Shares of a job's usual updates and learning rate. */
  length?: number;
  rate?: number;
  /** Each round draws its examples from its own stretch of the shuffled stream. */
  round?: number;
}

const LABEL_SMOOTHING = 0.05;
/** A model that is held to its base takes smaller steps. */
const DISTILLED_RATE = 0.3;
const SAMPLED_EXAMPLES = 50;

export function trainPhase(spec: Round): Phase<RelationsExample, Options> {
  const { length = 1, rate = 1, round = 0 } = spec;
  return gradientPhase<RelationsExample, Options>({
    ...spec,
    isTrained: isTrainable,
    async open(state, context) {
      const { options, train, base } = context;
      const { labels, unused = [] } = configOf<ClassifierConfig>(state);
      const masked = labels.map((label) => unused.includes(label) ? -1e4 : 0);
      const ids = new Map(labels.map((label, id) => [label, id]));
      const isPicked = await spec.filter?.(state) ?? (() => true);
      const sample = await train.sample(0, SAMPLED_EXAMPLES);
      const perExample = Math.max(1, sample.flatMap(instancesOf).length / (sample.length || 1));
      const network = await openNetwork(state, "training");
      const usual = updatesFor(options.epochs, budgetOf(DEFAULTS.epochs, context), context);
      const updates = Math.ceil(length * usual);
      const distillation = knowsMore(context) ? await openDistillation(base!, network) : undefined;

      function corpusLoss(examples: Example[], seed?: number): Loss | undefined {
        const instances = examples.flatMap(instancesOf)
          .filter((instance) => ids.has(instance.label) && isPicked(instance));
        if (instances.length === 0) return undefined;
        const targets = Int32Array.from(instances, ({ label }) => ids.get(label)!);
        const smoothing = seed === undefined ? 0 : LABEL_SMOOTHING;
        return {
          count: targets.length,
          of(weights) {
            const { logits } = network.forward(weights, instances, seed);
            if (!unused.length) return crossEntropy(logits, targets, smoothing);
            // A pair that the corpus leaves unrelated may have a relation that it never uses.
            const masks = instances.map(({ label }) =>
              label === NO_RELATION ? masked : masked.map(() => 0)
            );
            return crossEntropy(add(logits, masks), targets);
          },
        };
      }

      return {
        updates,
        learningRate: rate *
          (options.learning_rate ?? network.learningRate ??
            DEFAULTS.learning_rate * (distillation ? DISTILLED_RATE : 1)),
        microBatch: Math.ceil(network.passSize / perExample),
        // Validation loss rises, from overconfidence, while F1 is still improving.
        keep: "last",
        sample: (index, size) => train.sample((round * updates + index) * size, size),
        loss: (examples: Example[], seed) =>
          sumOfLosses(
            corpusLoss(examples.filter(({ madeUp }) => !madeUp), seed),
            distillation?.loss(examples.filter(({ madeUp }) => madeUp)),
          ),
        close() {
          network.close?.();
          distillation?.close();
        },
      };
    },
  });
}
