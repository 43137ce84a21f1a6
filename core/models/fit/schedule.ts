/** When a run of gradient descent reports, validates and meets its other workers, and at what rate. */
import type { LearningOptions } from "./options.ts";

const VALIDATIONS = 20;
const MIN_UPDATES_BETWEEN_VALIDATIONS = 25;
const VALIDATION_EXAMPLES = { least: 64, most: 1_000, shareOfTrained: 0.25 };
/** Workers that go apart for longer average into a worse model. */
const MAX_UPDATES_PER_ROUND = 200;
const MAX_LOSS_REPORTS = 1_000;
const WARM_UP_SHARE = 0.05;

/** Several workers make as many updates as one would, each on its share of every batch. */
export function scheduleOf(
  { updates, learningRate }: { updates: number; learningRate: number },
  options: LearningOptions,
  workers: number,
) {
  const total = Math.min(updates, options.max_steps ?? Infinity);
  const interval = Math.max(MIN_UPDATES_BETWEEN_VALIDATIONS, Math.ceil(total / VALIDATIONS));
  const round = Math.ceil(interval / Math.ceil(interval / MAX_UPDATES_PER_ROUND));
  const validatesAfter = (done: number) => done >= total || done % interval === 0;
  const { least, most, shareOfTrained } = VALIDATION_EXAMPLES;
  const affordable = Math.ceil(shareOfTrained * interval * options.batch_size);
  // Adam divides by the gradient's noise, which smaller batches raise by √workers. Averaging then
  // smooths the weights, which makes room for steps larger again, by √2.
  const peak = learningRate * (workers > 1 ? Math.sqrt(2 * workers) : 1);
  return {
    total,
    batchSize: Math.ceil(options.batch_size / workers),
    validationExamples: Math.min(most, Math.max(least, affordable)),
    validatesAfter,
    meetsAfter: (done: number) =>
      workers > 1 && (validatesAfter(done) || done % interval % round === 0),
    reportsAfter: (done: number) =>
      done >= total || done % Math.ceil(total / MAX_LOSS_REPORTS) === 0,
    /** Up in a straight line, then down in one. */
    rateAt: (update: number) =>
      peak * Math.min(
        (update + 1) / (WARM_UP_SHARE * total + 1),
        (total - update) / (total * (1 - WARM_UP_SHARE)),
        1,
      ),
  };
}
