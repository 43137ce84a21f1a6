/** Learning by gradients: AdamW on a task's loss, validated as it goes, keeping the best weights. */
import { add, type Scalar } from "@tensorflow/tfjs-core";
import { mixSeed } from "../../compute/random.ts";
import type { ModelData, StoredTensors } from "../../formats/model.ts";
import { AdamW } from "../../nn/optimiser.ts";
import { disposeWeights, loadWeights, saveWeights, type Weights } from "../../nn/weights.ts";
import { computeValues } from "../inference.ts";
import type { Phase, PhaseContext, Stepper, StepReport } from "../phase.ts";
import { splitTensors, withPrefix } from "../tensors.ts";
import { average } from "./average.ts";
import type { LearningOptions } from "./options.ts";
import { scheduleOf } from "./schedule.ts";

/** A loss summed over `count` things, such as tokens. */
export interface Loss {
  count: number;
  of(weights: Weights): Scalar;
}

export function sumOfLosses(a?: Loss, b?: Loss): Loss | undefined {
  if (!a || !b) return a ?? b;
  return { count: a.count + b.count, of: (weights) => add(a.of(weights), b.of(weights)) };
}

export interface Objective<Example> {
  /** How many updates to make, before `max_steps`, and the peak rate. */
  updates: number;
  learningRate: number;
  /** Examples that one forward and backward pass takes. A pass is one step, so keep it short. */
  microBatch: number;
  /** `seed` is given for training, and not for validation. Undefined if no example is usable. */
  loss(examples: Example[], seed?: number): Loss | undefined;
  /** Batch number `index`, in place of draws from `train`. */
  sample?(index: number, size: number): Promise<Example[]>;
  /** With `last`, the validation loss is only reported: it picks no weights and stops nothing. */
  keep?: "best" | "last";
  close?(): void;
}

export interface GradientPhase<Example, Options> {
  name: string;
  cost: number;
  /** The state's tensors that this phase changes. The others are passed along unread. */
  isTrained(name: string): boolean;
  open(state: ModelData, context: PhaseContext<Example, Options>): Promise<Objective<Example>>;
}

interface Sums {
  loss: number;
  count: number;
}

interface Progress {
  updates: number;
  /** The update under way, whose gradients so far the optimiser holds. */
  batch: Sums & { at: number };
  /** Since the loss was last reported. */
  recent: Sums;
  validation?: Sums & { at: number };
  bestLoss?: number;
  /** Validations since the best one. */
  stale: number;
  done?: boolean;
}

const [OPTIMISER, BEST] = ["optimiser/", "best/"];
const zero = () => ({ at: 0, loss: 0, count: 0 });

function partsOf(tensors: StoredTensors, isTrained: (name: string) => boolean) {
  const [moments, others] = splitTensors(tensors, OPTIMISER);
  const [best, own] = splitTensors(others, BEST);
  const trained = Object.fromEntries(Object.entries(own).filter(([name]) => isTrained(name)));
  return { moments, best, own, trained };
}

export function gradientPhase<Example, Options extends LearningOptions>(
  spec: GradientPhase<Example, Options>,
): Phase<Example, Options> {
  return {
    name: spec.name,
    cost: spec.cost,
    open: (state, context) => openStepper(spec, state, context),
    /** Each worker keeps its own moments; its progress and best weights equal the others'. */
    async merge(states, { worker }) {
      const { config, tensors } = states[worker.index];
      const names = Object.keys(partsOf(tensors, spec.isTrained).trained);
      const means = await average(states.map((state) => state.tensors), names);
      return { config, tensors: { ...tensors, ...means } };
    },
  };
}

async function openStepper<Example, Options extends LearningOptions>(
  spec: GradientPhase<Example, Options>,
  state: ModelData,
  context: PhaseContext<Example, Options>,
): Promise<Stepper> {
  const { options, seed, train, validation, worker } = context;
  const { learning, ...config } = state.config as { learning?: Progress };
  const fresh = { updates: 0, stale: 0, batch: zero(), recent: zero() };
  const progress: Progress = { ...fresh, ...structuredClone(learning) };
  const { moments, own, trained, ...saved } = partsOf(state.tensors, spec.isTrained);
  let { best } = saved;
  const objective = await spec.open({ config, tensors: own }, context);
  const weights = await loadWeights(trained);
  const optimiser = await AdamW.open(weights, moments).catch((error) => {
    disposeWeights(weights);
    throw error;
  });

  const schedule = scheduleOf(objective, options, worker.count);
  const { batchSize } = schedule;
  const validated = Math.min(validation.count, schedule.validationExamples);
  const report = (extra: Partial<StepReport> = {}): StepReport => ({
    done: progress.done === true,
    progress: progress.done ? 1 : progress.updates / schedule.total,
    ...extra,
  });

  /** One micro-batch, and the update if it was the batch's last. */
  async function learn(): Promise<StepReport> {
    const { batch, updates } = progress;
    const index = updates * worker.count + worker.index;
    const examples = await (objective.sample?.(index, batchSize) ??
      train.sample(index * batchSize, batchSize));
    const part = examples.slice(batch.at, batch.at + objective.microBatch);
    const loss = part.length ? objective.loss(part, mixSeed(seed, index, batch.at)) : undefined;
    if (loss) {
      batch.loss += await optimiser.accumulate(loss.of);
      batch.count += loss.count;
    }
    batch.at += part.length;
    return report({ examples: part.length, ...batch.at >= examples.length && await update() });
  }

  async function update(): Promise<Partial<StepReport>> {
    const { batch, recent } = progress;
    const step = progress.updates++;
    if (!Number.isFinite(batch.loss)) {
      throw new RangeError(
        `the loss is ${batch.loss} at update ${step}; try a lower learning rate`,
      );
    }
    if (batch.count > 0) {
      const learningRate = schedule.rateAt(step);
      await optimiser.update({ step, learningRate, gradientScale: 1 / batch.count });
    }
    recent.loss += batch.loss;
    recent.count += batch.count;
    progress.batch = zero();
    // With several workers, it starts once their weights are averaged.
    if (schedule.validatesAfter(progress.updates)) progress.validation = zero();
    const roundOver = schedule.meetsAfter(progress.updates);
    if (!recent.count || !schedule.reportsAfter(progress.updates)) return { roundOver };
    progress.recent = zero();
    return { roundOver, metrics: { loss: recent.loss / recent.count } };
  }

  async function validate(sums: NonNullable<Progress["validation"]>): Promise<StepReport> {
    const size = Math.min(2 * objective.microBatch, validated - sums.at);
    const examples = await validation.sample(sums.at, size);
    const loss = examples.length ? objective.loss(examples) : undefined;
    sums.at += size;
    if (loss) {
      sums.loss += (await computeValues(() => loss.of(weights)))[0];
      sums.count += loss.count;
    }
    if (sums.at < validated) return report();

    progress.validation = undefined;
    const mean = sums.loss / sums.count;
    if (sums.count > 0 && objective.keep !== "last") {
      if (mean < (progress.bestLoss ?? Infinity)) {
        Object.assign(progress, { bestLoss: mean, stale: 0 });
        best = await saveWeights(weights);
      } else progress.stale++;
    }
    progress.done = progress.updates >= schedule.total || progress.stale >= options.patience;
    return report(sums.count > 0 ? { metrics: { validation_loss: mean } } : {});
  }

  const passed = Object.fromEntries(Object.entries(own).filter(([name]) => !spec.isTrained(name)));
  return {
    step: () => progress.validation ? validate(progress.validation) : learn(),
    async save() {
      const tensors = { ...passed, ...await saveWeights(weights) };
      if (progress.done) return { config, tensors: { ...tensors, ...best } };
      return {
        config: { ...config, learning: structuredClone(progress) },
        tensors: {
          ...tensors,
          ...withPrefix(await optimiser.save(), OPTIMISER),
          ...withPrefix(best, BEST),
        },
      };
    },
    close() {
      optimiser.close();
      disposeWeights(weights);
      objective.close?.();
    },
  };
}
