/** What the exports of Label Studio and Prodigy have in common, whatever was annotated. */
import { z } from "zod";
import { describeIssues } from "./errors.ts";

/** Throws if Prodigy's annotator did not accept the row. */
export function requireAccepted(row: unknown): void {
  const { answer } = Object(row);
  if (answer === "reject" || answer === "ignore") {
    throw new RangeError(`its answer is "${answer}", so the annotator did not accept it`);
  }
}

const names = z.array(z.string()).optional();
const resultSchema = z.object({
  type: z.string(),
  id: z.string().optional(),
  value: z.object({ choices: names, rating: z.number().optional(), labels: names }).loose()
    .optional(),
  ...{ from_id: z.string().optional(), to_id: z.string().optional() },
  ...{ direction: z.string().optional(), labels: names },
});
const taskSchema = z.object({
  data: z.record(z.string(), z.unknown()),
  annotations: z.array(z.object({
    result: z.array(resultSchema).max(12_000),
    was_cancelled: z.boolean().nullish(),
    ground_truth: z.boolean().nullish(),
  })),
});

export function isLabelStudioTask(row: unknown): boolean {
  const { data, annotations } = Object(row);
  return data instanceof Object && Array.isArray(annotations);
}

/** The task's data, and the results of each annotation that counts. Predictions never do. */
export function labelStudioTask(row: unknown) {
  const { data: task, error } = taskSchema.safeParse(row);
  if (error) throw new RangeError(`as Label Studio, ${describeIssues(error)}`);
  const done = task.annotations.filter((each) => !each.was_cancelled);
  if (!done.length) throw new RangeError("the task was skipped, or has no annotation yet");
  const truths = done.filter((each) => each.ground_truth);
  const texts = Object.values(task.data).filter((value) => typeof value === "string");
  return {
    // A project calls its text what it likes.
    data: texts.length === 1 ? { ...task.data, text: texts[0] } : task.data,
    annotations: (truths.length ? truths : done).map(({ result }) => result),
  };
}
