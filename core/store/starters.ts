/** Puts the shipped models into the store. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { and, eq } from "drizzle-orm";
import { type ModelFile, readModelFile } from "../formats/model-file.ts";
import type { Database, Sql } from "./database.ts";
import { addVersion, findModel, listVersions, lockModel } from "./models.ts";
import { snapshots, starters, versions } from "./schema.ts";
import { discardSnapshot, type Draft, writeSnapshot } from "./snapshots.ts";

const [EXTENSION, PROBES] = [".safetensors", "probes.json"];

/**
 * Each `NAME.safetensors` becomes model `NAME`, with the probes in the file that `probes.json`
 * gives for it. A model that has changed since it was seeded becomes a new version.
 */
export async function seedStarters(database: Database, folder: URL): Promise<void> {
  if (!existsSync(folder)) return;
  const seeded = await database.sql.select().from(starters);
  const read = (file: string) => Deno.readTextFile(new URL(file, folder));
  const probeFiles: Record<string, string> = existsSync(new URL(PROBES, folder))
    ? JSON.parse(await read(PROBES))
    : {};
  for await (const entry of Deno.readDir(folder)) {
    if (!entry.name.endsWith(EXTENSION)) continue;
    const name = entry.name.slice(0, -EXTENSION.length);
    const bytes = await Deno.readFile(new URL(entry.name, folder));
    const lines = probeFiles[name] ? await read(probeFiles[name]) : "";
    const sha256 = createHash("sha256").update(bytes).update(lines).digest("hex");
    if (seeded.some((each) => each.name === name && each.sha256 === sha256)) continue;

    const probes = lines.split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
    const file = { ...await readModelFile(bytes), probes };
    const draft = await writeSnapshot(database, file);
    await database.transaction(async (tx) => {
      // Hosts that start together take turns here.
      const first = await tx.insert(starters).values({ name, sha256 }).onConflictDoNothing();
      await tx.update(starters).set({ sha256 }).where(eq(starters.name, name));
      if (!await add(tx, name, file, draft, first.rowCount === 1)) await discardSnapshot(tx, draft);
    });
  }
}

/** Adds nothing where the user has deleted the starter, or has a model of their own by its name. */
async function add(tx: Sql, name: string, file: ModelFile, draft: Draft, isFirst: boolean) {
  const { task, metrics, probes } = file;
  const found = await findModel(tx, name);
  if (found ? found.task !== task : !isFirst) return false;
  const model = await lockModel(tx, name, task);
  const isShipped = and(eq(versions.modelId, model.id), eq(versions.origin, "starter"));
  const shipped = await tx.select({ manifest: snapshots.manifest }).from(versions)
    .innerJoin(snapshots, eq(snapshots.id, versions.snapshotId)).where(isShipped);
  if (found && !shipped.length) return false;

  await tx.update(versions).set({ probes }).where(isShipped);
  if (shipped.some(({ manifest }) => isDeepStrictEqual(manifest, draft.manifest))) return false;
  const live = !model.chosen && shipped.length === (await listVersions(tx, model.id)).length;
  await addVersion(tx, model, draft, { origin: "starter", metrics, seen: [], probes, live });
  return true;
}
