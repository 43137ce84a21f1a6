/** Fetches the shared encoder at a first start, and tells the user how it goes. */
import { setTimeout as sleep } from "node:timers/promises";
import { plainError } from "../../core/store/errors.ts";
import { getJob, type Job } from "../../core/store/jobs.ts";
import {
  ENCODER_MEGABYTES,
  ENCODER_SOURCE,
  fetchEncoder,
} from "../../core/training/shared-encoder.ts";
import type { Training } from "./training.ts";

const POLL_MS = 500;
const BAR = { format: "{bar} {percentage}% {caption}", barsize: 24, clearOnComplete: true };

const isMoving = ({ status }: Job) => status === "queued" || status === "running";

async function follow({ database }: Training, job: Job): Promise<Job> {
  const bar = Deno.stderr.isTerminal()
    ? new (await import("cli-progress")).SingleBar(BAR)
    : undefined;
  bar?.start(1, 0, { caption: job.phase });
  try {
    while (isMoving(job)) {
      await sleep(POLL_MS);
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
): Promise<void> {
  try {
    const job = await fetchEncoder(training, request);
    if (!job) return;
    console.error(
      `Fetching the shared encoder, ${request.source} (${ENCODER_MEGABYTES} MB), as job ${job.id}. ` +
        "The starter models serve meanwhile.",
    );
    if (!work) return;
    work();
    const { status, error } = await follow(training, job);
    if (status !== "succeeded") throw new Error(error ?? `Its job is ${status}.`);
    console.error("The shared encoder is ready.");
  } catch (error) {
    const cause = plainError(error).message.replace(/^source: /, "");
    console.error(`Going on with the starter models, without the shared encoder: ${cause}`);
  }
}
