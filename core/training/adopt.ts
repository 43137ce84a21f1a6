import { UnreadableFile } from "../formats/errors.ts";
import type { ModelFile } from "../formats/model-file.ts";
import { addVersion, lockModel } from "../store/models.ts";
import { writeSnapshot } from "../store/snapshots.ts";
import { loadTask, requireFreeName } from "../tasks/task.ts";
import type { Workshop } from "./stage.ts";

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
  const draft = await writeSnapshot(database, file);
  await database.transaction(async (tx) => {
    const model = await lockModel(tx, name, task.name);
    live ||= model.live === null;
    await addVersion(tx, model, draft, { origin: "upload", metrics: file.metrics, seen: [], live });
  });
}
