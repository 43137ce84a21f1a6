/** Model versions to and from files. */
import { z } from "zod";
import { describeIssues, UnreadableFile } from "../formats/errors.ts";
import { exampleSchemas } from "../formats/examples.ts";
import { MAX_PROBES, type ModelFile } from "../formats/model-file.ts";
import { SHARED_ENCODER } from "../formats/names.ts";
import { STARTERS } from "../formats/starters.ts";
import { listExamples } from "../store/browsing.ts";
import { addVersion, getVersion, lockModel, probesOf } from "../store/models.ts";
import { readSnapshot, writeSnapshot } from "../store/snapshots.ts";
import { seedAdapters } from "../store/starters.ts";
import { InputError, loadTask, requireFreeName, type Task, trainingOf } from "../tasks/task.ts";
import type { Workshop } from "./stage.ts";
import { corpusFor } from "./submit.ts";

async function checkedProbes(task: Task, { probes = [] }: ModelFile): Promise<unknown[]> {
  if (!probes.length) return [];
  const { corpusKinds } = await trainingOf(task);
  const { data, error } = z.array(z.union(corpusKinds.map((kind) => exampleSchemas[kind])))
    .safeParse(probes);
  if (error) throw new UnreadableFile(describeIssues(error, ["probes"]));
  return data;
}

/** Adds an exported model as a version. It goes live if asked to, or if none is. */
export async function adoptModelFile(
  { database, tasks }: Workshop,
  name: string,
  file: ModelFile,
  live: boolean,
): Promise<void> {
  const task = await loadTask(tasks, file.task);
  requireFreeName(task, name);
  try {
    (await task.load(file)).close();
  } catch (error) {
    throw new UnreadableFile(`The file is no ${task.name} model: ${(error as Error).message}`);
  }
  const probes = await checkedProbes(task, file);
  const draft = await writeSnapshot(database, file);
  await database.transaction(async (tx) => {
    const model = await lockModel(tx, name, task.name);
    live ||= model.live === null;
    const { metrics } = file;
    await addVersion(tx, model, draft, { origin: "upload", metrics, seen: [], probes, live });
  });
  if (name === SHARED_ENCODER) await seedAdapters(database, STARTERS);
}

/** A user's examples never leave with a model unless they are named here, as a corpus of probes. */
export async function modelFileOf(
  { database, tasks }: Workshop,
  reference: string,
  probeCorpus?: string,
): Promise<ModelFile> {
  const { sql } = database;
  const version = await getVersion(sql, reference);
  const { task, metrics, snapshotId } = version;
  const file = { task, metrics, ...await readSnapshot(database, snapshotId) };
  if (!probeCorpus) return { ...file, probes: await probesOf(sql, version) };

  const corpus = await corpusFor(sql, await loadTask(tasks, task), probeCorpus);
  const rows = await listExamples(sql, corpus, { limit: MAX_PROBES + 1 });
  if (rows.length <= MAX_PROBES) return { ...file, probes: rows.map(({ body }) => body) };
  throw new InputError(`probes: ${probeCorpus} has over ${MAX_PROBES} examples, the limit`);
}
