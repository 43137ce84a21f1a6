/** Puts the shipped models into the store. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { and, eq } from "drizzle-orm";
import { joinAdapter, withTwin } from "../formats/adapter-file.ts";
import { type ModelFile, readModelFile } from "../formats/model-file.ts";
import type { ModelData } from "../formats/model.ts";
import { SHARED_ENCODER } from "../formats/names.ts";
import type { Database, Sql } from "./database.ts";
import { addVersion, findModel, findVersion, listVersions, lockModel } from "./models.ts";
import { models, snapshots, starters, versions } from "./schema.ts";
import { discardSnapshot, type Draft, readSnapshot, writeSnapshot } from "./snapshots.ts";

const [EXTENSION, PROBES, ADAPTERS] = [".safetensors", "probes.json", "adapters/"];

interface Shipped {
  name: string;
  bytes: Uint8Array;
  /** As JSON Lines. */
  probes: string;
}

async function* shippedIn(folder: URL, part = ""): AsyncGenerator<Shipped> {
  if (!existsSync(new URL(part, folder))) return;
  const read = (file: string) => Deno.readTextFile(new URL(file, folder));
  const probeFiles: Record<string, string> = existsSync(new URL(PROBES, folder))
    ? JSON.parse(await read(PROBES))
    : {};
  for await (const entry of Deno.readDir(new URL(part, folder))) {
    if (!entry.name.endsWith(EXTENSION)) continue;
    const name = entry.name.slice(0, -EXTENSION.length);
    const bytes = await Deno.readFile(new URL(part + entry.name, folder));
    yield { name, bytes, probes: probeFiles[name] ? await read(probeFiles[name]) : "" };
  }
}

const hashOf = (...parts: (string | Uint8Array)[]) =>
  parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");

const seededIn = async ({ sql }: Database) =>
  new Map((await sql.select().from(starters)).map(({ name, sha256 }) => [name, sha256]));

/**
 * Each `NAME.safetensors` becomes model `NAME`, with the probes in the file that `probes.json`
 * gives for it. A model that has changed since it was seeded becomes a new version.
 */
export async function seedStarters(database: Database, folder: URL): Promise<void> {
  const seeded = await seededIn(database);
  for await (const shipped of shippedIn(folder)) {
    const record = { name: shipped.name, sha256: hashOf(shipped.bytes, shipped.probes) };
    if (seeded.get(record.name) === record.sha256) continue;
    await seed(database, shipped, await readModelFile(shipped.bytes), record);
  }
  await seedAdapters(database, folder);
}

/**
 * Each `adapters/NAME.safetensors` is joined to the shared encoder, and becomes the next version of
 * starter `NAME`, or its first. `arriving` is an encoder that is stored, and about to go live.
 */
export async function seedAdapters(database: Database, folder: URL, arriving?: ModelData) {
  const live = await findVersion(database.sql, SHARED_ENCODER);
  const encoder = arriving ?? (live && await readSnapshot(database, live.snapshotId));
  if (!encoder) return;
  const tensors = Object.values(encoder.tensors).map(({ hash }) => hash).sort().join();
  const seeded = await seededIn(database);
  const read = async (path: string) =>
    readModelFile(await Deno.readFile(new URL(path + EXTENSION, folder)));
  for await (const shipped of shippedIn(folder, ADAPTERS)) {
    const { name, bytes } = shipped;
    const record = { name: ADAPTERS + name, sha256: hashOf(bytes, tensors, `${seeded.get(name)}`) };
    const isAlone = !existsSync(new URL(name + EXTENSION, folder));
    if (!isAlone && !seeded.has(name) || seeded.get(record.name) === record.sha256) continue;
    const adapter = await withTwin(await readModelFile(bytes), (twin) => read(ADAPTERS + twin));
    const model = await joinAdapter(adapter, isAlone ? undefined : await read(name), encoder);
    if (model) await seed(database, shipped, model, record, isAlone);
  }
}

async function seed(
  database: Database,
  { name, probes: lines }: Shipped,
  model: ModelFile,
  record: typeof starters.$inferSelect,
  createsModel = true,
): Promise<void> {
  const probes = lines.split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
  const draft = await writeSnapshot(database, model);
  await database.transaction(async (tx) => {
    // Hosts that start together take turns here.
    const first = await tx.insert(starters).values(record).onConflictDoNothing();
    await tx.update(starters).set(record).where(eq(starters.name, record.name));
    const isFirst = first.rowCount === 1 && createsModel;
    if (!await add(tx, name, { ...model, probes }, draft, isFirst)) {
      await discardSnapshot(tx, draft);
    }
  });
}

/** Adds nothing where the user has deleted the starter, or has a model of their own by its name. */
async function add(tx: Sql, name: string, file: ModelFile, draft: Draft, isFirst: boolean) {
  const { task, metrics, probes } = file;
  const found = await findModel(tx, name);
  if (found ? found.task !== task : !isFirst) return false;
  const model = await lockModel(tx, name, task);
  const isShipped = and(eq(versions.modelId, model.id), eq(versions.origin, "starter"));
  const shipped = await tx.select({ manifest: snapshots.manifest, version: versions.version })
    .from(versions).innerJoin(snapshots, eq(snapshots.id, versions.snapshotId)).where(isShipped);
  if (found && !shipped.length) return false;

  await tx.update(versions).set({ probes }).where(isShipped);
  const live = !model.chosen && shipped.length === (await listVersions(tx, model.id)).length;
  const same = shipped.find(({ manifest }) => isDeepStrictEqual(manifest, draft.manifest));
  if (!same) {
    await addVersion(tx, model, draft, { origin: "starter", metrics, seen: [], probes, live });
  } else if (live) {
    // A changed starter has just gone live, and its unchanged adapter takes over again.
    await tx.update(models).set({ live: same.version }).where(eq(models.id, model.id));
  }
  return !same;
}
