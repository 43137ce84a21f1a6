import type { JobResource } from "../library/client.ts";
import { progressBar } from "./progress.ts";
import { table, type Terminal } from "./terminal.ts";

function caption({ status, phase, step, metrics, seconds_left }: JobResource): string {
  const losses = ["loss", "validation_loss"].filter((name) => name in metrics)
    .map((name) => `${name} ${metrics[name].toFixed(3)}`);
  const left = seconds_left ? [`${Math.ceil(seconds_left / 60)} min left`] : [];
  return [status === "running" ? phase : status, `step ${step}`, ...losses, ...left].join(", ");
}

/** Shows a progress bar on standard error until the job ends, then its result. */
export async function watchJob(terminal: Terminal, job: JobResource, wait = true): Promise<void> {
  if (!wait) return terminal.show(job, job.id);
  console.error(`Job ${job.id} goes on even if you stop watching.`);
  const bar = await progressBar({ noTTYOutput: true, notTTYSchedule: 10_000 });
  bar.start(1, job.progress, { caption: caption(job) });
  const ended = await terminal.client
    .finished(job.id, (now) => bar.update(now.progress, { caption: caption(now) }))
    .finally(() => bar.stop());
  if (ended.status !== "succeeded") {
    if (terminal.json) terminal.show(ended);
    throw new Error(ended.error ? `The job failed: ${ended.error}` : "The job was cancelled.");
  }
  const { model, version, promoted, reason, metrics } = ended;
  const verdict = version ? `${model}@${version} is ${promoted ? "" : "not "}live: ${reason}.` : "";
  terminal.show(ended, `${table(Object.entries(metrics))}\n${verdict}`.trim());
}
