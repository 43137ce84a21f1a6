import { z } from "zod";

/** The options of every task that learns by gradients, with the task's own defaults. */
export function learningOptions(
  defaults: { epochs: number; batch_size: number; learning_rate: number },
) {
  return z.strictObject({
    max_steps: z.int().min(1).optional().describe("The most updates that any phase makes."),
    epochs: z.number().positive().max(1_000).optional()
      .describe(
        `Passes over the examples. By default ${defaults.epochs}, or more for a small corpus.`,
      ),
    batch_size: z.int().min(1).max(4_096).default(defaults.batch_size),
    learning_rate: z.number().positive().optional()
      .describe(`The peak rate. By default ${defaults.learning_rate}, and less from a base.`),
    patience: z.int().min(1).default(5)
      .describe("Stop after this many validations in a row that are no better than the best."),
  });
}

export type LearningOptions = z.infer<ReturnType<typeof learningOptions>>;
