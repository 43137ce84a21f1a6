/** Fetches the shared encoder at a first start, and tells the user how it goes. */
import { setTimeout as sleep } from "node:timers/promises";
import { isHubOffline } from "../../core/models/pretrained/request.ts";
import { plainError } from "../../core/store/errors.ts";
import { getJob, type Job } from "../../core/store/jobs.ts";
import {
  ENCODER_MEGABYTES,
  ENCODER_SOURCE,
  fetchEncoder,
} from "../../core/training/shared-encoder.ts";
import { aboutToFetch } from "./health.ts";
import type { Training } from "./training.ts";

const POLL_MS = 500;
const BAR = {
  format: "{bar} {percentage}% {caption}",
  barsize: 24,
  clearOnComplete: true,
  // Otherwise a killed process leaves the terminal with wrapping off.
  linewrap: true,
};

const isMoving = ({ status }: Job) => status === "queued" || status === "running";

async function follow({ database }: Training, job: Job, signal?: AbortSignal): Promise<Job> {
  const bar = Deno.stderr.isTerminal()
    ? new (await import("cli-progress")).SingleBar(BAR)
    : undefined;
  bar?.start(1, 0, { caption: job.phase });
  try {
    while (isMoving(job)) {
      await sleep(POLL_MS, undefined, { signal });
      job = await getJob(database.sql, job.id);
      bar?.update(job.progress, { caption: job.phase });
    }
    return job;
  } finally {
    bar?.stop();
  }
}

/** `work` sets the job going, and without it outside ticks do. Never rejects. */
export async function provideEncoder(
  training: Training,
  work?: () => unknown,
  request = ENCODER_SOURCE,
  stopping?: AbortSignal,
): Promise<void> {
  try {
    if (!isHubOffline()) aboutToFetch.add(training.database);
    const job = await fetchEncoder(training, request)
      .finally(() => aboutToFetch.delete(training.database));
    if (!job) return;
    console.error(
      `${
        job.progress > 0 ? "Going on to fetch" : "Fetching"
      } the shared encoder, ${request.source} (${ENCODER_MEGABYTES} MB), as job ${job.id}. ` +
        "The starter models serve meanwhile.",
    );
    if (!work) return;
    work();
    const { status, error } = await follow(training, job, stopping);
    if (status !== "succeeded") throw new Error(error ?? `Its job is ${status}.`);
    console.error("The shared encoder is ready.");
  } catch (error) {
    if (stopping?.aborted) return;
    const cause = plainError(error).message.replace(/^source: /, "");
    console.error(`Going on with the starter models, without the shared encoder: ${cause}`);
  }
}
