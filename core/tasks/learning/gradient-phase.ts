/** Learning by gradients: AdamW on a task's loss, validated as it goes, keeping the best weights. */
import type { Scalar } from "@tensorflow/tfjs-core";
import { tidy } from "@tensorflow/tfjs-core";
import { readValues } from "../../compute/backend.ts";
import { mixSeed } from "../../compute/random.ts";
import type { ModelData, StoredTensors } from "../../formats/model.ts";
import { AdamW } from "../../nn/optimiser.ts";
import { disposeWeights, loadWeights, saveWeights, type Weights } from "../../nn/weights.ts";
import type { Phase, PhaseContext, StepReport } from "../phase.ts";
import type { LearningOptions } from "./options.ts";
import { splitTensors, withPrefix } from "./tensors.ts";

/** A loss summed over `count` things, such as tokens. */
export interface Loss {
  count: number;
  of(weights: Weights): Scalar;
}

export interface Objective<Example> {
  /** How many updates to make, before `max_steps`, and the peak rate. */
  updates: number;
  learningRate: number;
  /** Examples that one forward and backward pass takes. */
  microBatch: number;
  /** `seed` is given for training, and not for validation. Undefined if no example is usable. */
  loss(examples: Example[], seed?: number): Loss | undefined;
  close?(): void;
}

export interface GradientPhase<Example, Options> {
  name: string;
  cost: number;
  /** The state's tensors that this phase changes. The others are passed along unread. */
  isTrained(name: string): boolean;
  open(state: ModelData, context: PhaseContext<Example, Options>): Promise<Objective<Example>>;
}

interface Progress {
  updates: number;
  /** The validation under way: the next position, and the sums so far. */
  validation?: { at: number; loss: number; count: number };
  bestLoss?: number;
  /** Validations since the best one. */
  stale: number;
  done?: boolean;
}

const VALIDATIONS = 20;
const MIN_UPDATES_BETWEEN_VALIDATIONS = 25;
const MAX_VALIDATION_EXAMPLES = 1_000;
const WARM_UP_SHARE = 0.05;

/** Up in a straight line, then down in one. */
function rateAt(update: number, total: number): number {
  return Math.min(
    (update + 1) / (WARM_UP_SHARE * total + 1),
    (total - update) / (total * (1 - WARM_UP_SHARE)),
    1,
  );
}

export function gradientPhase<Example, Options extends LearningOptions>(
  spec: GradientPhase<Example, Options>,
): Phase<Example, Options> {
  return {
    name: spec.name,
    cost: spec.cost,
    async open(state, context) {
      const { options, seed, train, validation } = context;
      const { learning, ...config } = state.config as { learning?: Progress };
      const progress: Progress = structuredClone(learning) ?? { updates: 0, stale: 0 };
      const [moments, unsaved] = splitTensors(state.tensors, "optimiser/");
      const [kept, own] = splitTensors(unsaved, "best/");
      const entries = Object.entries(own);
      const passed = Object.fromEntries(entries.filter(([name]) => !spec.isTrained(name)));
      const objective = await spec.open({ config, tensors: own }, context);
      const weights = await loadWeights(
        Object.fromEntries(entries.filter(([name]) => spec.isTrained(name))),
      );
      const optimiser = await AdamW.open(weights, moments);
      let best: StoredTensors = kept;

      const total = Math.min(objective.updates, options.max_steps ?? Infinity);
      const interval = Math.max(MIN_UPDATES_BETWEEN_VALIDATIONS, Math.ceil(total / VALIDATIONS));
      const validated = Math.min(validation.count, MAX_VALIDATION_EXAMPLES);
      const report = (extra: Partial<StepReport>): StepReport => ({
        done: progress.done === true,
        progress: progress.done ? 1 : progress.updates / total,
        ...extra,
      });

      async function update(): Promise<StepReport> {
        const step = progress.updates++;
        const examples = await train.sample(step * options.batch_size, options.batch_size);
        let [sum, count] = [0, 0];
        for (let start = 0; start < examples.length; start += objective.microBatch) {
          const part = examples.slice(start, start + objective.microBatch);
          const loss = objective.loss(part, mixSeed(seed, step, start));
          if (loss === undefined) continue;
          sum += await optimiser.accumulate(loss.of);
          count += loss.count;
        }
        if (count > 0) {
          const learningRate = objective.learningRate * rateAt(step, total);
          await optimiser.update({ step, learningRate, gradientScale: 1 / count });
        }
        const isLast = progress.updates >= total;
        if (validated > 0 && (isLast || progress.updates % interval === 0)) {
          progress.validation = { at: 0, loss: 0, count: 0 };
        } else progress.done = isLast;
        return report({ examples: examples.length, metrics: count ? { loss: sum / count } : {} });
      }

      async function validate(sums: NonNullable<Progress["validation"]>): Promise<StepReport> {
        const size = Math.min(2 * objective.microBatch, validated - sums.at);
        const loss = objective.loss(await validation.sample(sums.at, size));
        sums.at += size;
        if (loss !== undefined) {
          const value = tidy(() => loss.of(weights));
          sums.loss += (await readValues(value).finally(() => value.dispose()))[0];
          sums.count += loss.count;
        }
        if (sums.at < validated) return report({});
        progress.validation = undefined;
        const mean = sums.loss / sums.count;
        if (mean < (progress.bestLoss ?? Infinity)) {
          Object.assign(progress, { bestLoss: mean, stale: 0 });
          best = await saveWeights(weights);
        } else if (sums.count > 0) progress.stale++;
        progress.done = progress.updates >= total || progress.stale >= options.patience;
        return report({ metrics: sums.count > 0 ? { validation_loss: mean } : {} });
      }

      return {
        step: () => progress.validation ? validate(progress.validation) : update(),
        async save() {
          const tensors = { ...passed, ...await saveWeights(weights) };
          if (progress.done) return { config, tensors: { ...tensors, ...best } };
          return {
            config: { ...config, learning: structuredClone(progress) },
            tensors: {
              ...tensors,
              ...withPrefix(await optimiser.save(), "optimiser/"),
              ...withPrefix(best, "best/"),
            },
          };
        },
        close() {
          optimiser.close();
          disposeWeights(weights);
          objective.close?.();
        },
      };
    },
  };
}
