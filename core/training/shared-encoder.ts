/** The job that brings the shared encoder from the hub. */
import { embedders, SHARED_ENCODER } from "../models/loaders.ts";
import type { ImportOptions } from "../models/pretrained/request.ts";
import { type Job, unfinishedJobFor } from "../store/jobs.ts";
import { findVersion, lockModel } from "../store/models.ts";
import type { Workshop } from "./stage.ts";
import { queueImport } from "./submit.ts";

export const ENCODER_SOURCE: ImportOptions = {
  source: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
  languages: ["ko", "en"],
};
export const ENCODER_MEGABYTES = 480;

/** The job under way, or a new one, or none if the encoder is there. Hosts may call it at once. */
export async function fetchEncoder(
  workshop: Workshop,
  request = ENCODER_SOURCE,
): Promise<Job | undefined> {
  const { database } = workshop;
  if (await findVersion(database.sql, SHARED_ENCODER)) return;
  const begun = await unfinishedJobFor(database.sql, SHARED_ENCODER);
  if (begun) return begun;
  // Asking first means that a host with no hub in reach is left with no failed job.
  const { pinRevision } = await import("../models/pretrained/hub.ts");
  const options = { ...request, revision: await pinRevision(request.source, request.revision) };
  return await database.transaction(async (tx) => {
    await lockModel(tx, SHARED_ENCODER, embedders.name);
    return await unfinishedJobFor(tx, SHARED_ENCODER) ??
      await queueImport(workshop, tx, SHARED_ENCODER, embedders.name, options);
  });
}
