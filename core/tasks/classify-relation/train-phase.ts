/** Training the classifier by cross-entropy, on the instances that a caller picks. */
import { crossEntropy } from "../../compute/ops/cross-entropy.ts";
import type { ModelData } from "../../formats/model.ts";
import type { RelationsExample } from "../../formats/relations/example.ts";
import { updatesFor } from "../../models/fit/budget.ts";
import { isTrainable } from "../../models/fit/fit.ts";
import { gradientPhase } from "../../models/fit/gradient-phase.ts";
import type { Phase } from "../../models/phase.ts";
import { budgetOf } from "../../models/relations/survey.ts";
import { configOf } from "../../models/stored.ts";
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
const SAMPLED_EXAMPLES = 50;

export function trainPhase(spec: Round): Phase<RelationsExample, Options> {
  const { length = 1, rate = 1, round = 0 } = spec;
  return gradientPhase<RelationsExample, Options>({
    ...spec,
    isTrained: isTrainable,
    async open(state, context) {
      const { options, train, base } = context;
      const ids = new Map(configOf<ClassifierConfig>(state).labels.map((label, id) => [label, id]));
      const isPicked = await spec.filter?.(state) ?? (() => true);
      const sample = await train.sample(0, SAMPLED_EXAMPLES);
      const perExample = Math.max(1, sample.flatMap(instancesOf).length / (sample.length || 1));
      const network = await openNetwork(state, "training");
      const usual = updatesFor(options.epochs, budgetOf(DEFAULTS.epochs, base), context);
      const updates = Math.ceil(length * usual);
      return {
        updates,
        learningRate: rate *
          (options.learning_rate ?? network.learningRate ?? DEFAULTS.learning_rate),
        microBatch: Math.ceil(network.passSize / perExample),
        // Validation loss rises, from overconfidence, while F1 is still improving.
        keep: "last",
        sample: (index, size) => train.sample((round * updates + index) * size, size),
        loss(examples, seed) {
          const instances = examples.flatMap(instancesOf)
            .filter((instance) => ids.has(instance.label) && isPicked(instance));
          if (instances.length === 0) return undefined;
          const labels = Int32Array.from(instances, ({ label }) => ids.get(label)!);
          const smoothing = seed === undefined ? 0 : LABEL_SMOOTHING;
          return {
            count: labels.length,
            of: (weights) =>
              crossEntropy(network.forward(weights, instances, seed).logits, labels, smoothing),
          };
        },
        close: network.close,
      };
    },
  });
}
