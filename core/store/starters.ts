/** Puts the shipped models into the store. */
import { existsSync } from "node:fs";
import { readModelFile } from "../formats/model-file.ts";
import type { Database } from "./database.ts";
import { addVersion, findModel, lockModel } from "./models.ts";
import { discardSnapshot, writeSnapshot } from "./snapshots.ts";

const EXTENSION = ".safetensors";

/** Each `NAME.safetensors` becomes model `NAME`. A model that exists is left as it is. */
export async function seedStarters(database: Database, folder: URL): Promise<void> {
  if (!existsSync(folder)) return;
  for await (const entry of Deno.readDir(folder)) {
    const name = entry.name.slice(0, -EXTENSION.length);
    if (!entry.name.endsWith(EXTENSION) || await findModel(database.sql, name)) continue;
    const file = await readModelFile(await Deno.readFile(new URL(entry.name, folder)));
    const draft = await writeSnapshot(database, file);
    await database.transaction(async (tx) => {
      const model = await lockModel(tx, name, file.task);
      // Another host got there first.
      if (model.lastVersion) return await discardSnapshot(tx, draft);
      await addVersion(tx, model, draft, {
        origin: "starter",
        metrics: file.metrics,
        seen: [],
        live: true,
      });
    });
  }
}
