/** A model is a name with numbered versions, one of them live. */
import { and, asc, eq, getTableColumns, gt, inArray, or } from "drizzle-orm";
import type { Database, Sql } from "./database.ts";
import { Conflict, NotFound } from "./errors.ts";
import { deleteUnlessNeeded } from "./needs.ts";
import { requireUnscheduled } from "./schedules.ts";
import { jobNeeds, models, versions } from "./schema.ts";
import { collectGarbage, type Draft, keepSnapshot, weightHash } from "./snapshots.ts";
import type { Page, Seen } from "./types.ts";

export type Model = typeof models.$inferSelect;
export type Version = Omit<typeof versions.$inferSelect, "probes">;
/** A version, with its model's name and task. */
export type NamedVersion = Version & { name: string; task: string };

/** Only the gate and an export need the probes, so serving never reads them. */
const { probes: _, ...versionColumns } = getTableColumns(versions);

export const referenceOf = ({ name, version }: NamedVersion) => `${name}@${version}`;

export async function findModel(db: Sql, name: string): Promise<Model | undefined> {
  return (await db.select().from(models).where(eq(models.name, name)))[0];
}

export async function getModel(db: Sql, name: string): Promise<Model> {
  const model = await findModel(db, name);
  if (!model) throw new NotFound(`There is no model named ${name}.`);
  return model;
}

export function listModels(db: Sql, { after = "", limit }: Page<string>): Promise<Model[]> {
  return db.select().from(models).where(gt(models.name, after))
    .orderBy(asc(models.name)).limit(limit);
}

export function listVersions(db: Sql, modelId: number): Promise<Version[]> {
  return db.select(versionColumns).from(versions).where(eq(versions.modelId, modelId))
    .orderBy(asc(versions.version));
}

/** Takes `name@version`, or `name` for the live version. */
export async function findVersion(db: Sql, reference: string): Promise<NamedVersion | undefined> {
  const [name, number] = reference.split("@");
  const [row] = await db.select({ ...versionColumns, name: models.name, task: models.task })
    .from(models).innerJoin(versions, eq(versions.modelId, models.id))
    .where(and(eq(models.name, name), eq(versions.version, number ? Number(number) : models.live)));
  return row;
}

export async function probesOf(db: Sql, version?: Version): Promise<unknown[]> {
  if (!version) return [];
  const [row] = await db.select({ probes: versions.probes }).from(versions)
    .where(eq(versions.id, version.id));
  return row?.probes ?? [];
}

export async function getVersion(db: Sql, reference: string): Promise<NamedVersion> {
  const version = await findVersion(db, reference);
  if (version) return version;
  const [name, number] = reference.split("@");
  await getModel(db, name);
  throw new NotFound(`Model ${name} has no ${number ? `version ${number}` : "live version"}.`);
}

/** Creates the model if need be, and locks it until the transaction ends. */
export async function lockModel(tx: Sql, name: string, task: string): Promise<Model> {
  const [model] = await tx.insert(models).values({ name, task })
    .onConflictDoUpdate({ target: models.name, set: { task: models.task } }).returning();
  checkTask(model, task);
  return model;
}

export function checkTask({ name, task }: Model, wanted: string): void {
  if (task !== wanted) throw new Conflict(`Model ${name} is for ${task}, not ${wanted}.`);
}

type NewVersion = Pick<Version, "origin" | "metrics" | "seen"> & {
  probes?: unknown[];
  live: boolean;
};

/** `model` must come from `lockModel` in the same transaction. */
export async function addVersion(
  tx: Sql,
  model: Model,
  draft: Draft,
  { live, ...about }: NewVersion,
): Promise<number> {
  const version = model.lastVersion + 1;
  await keepSnapshot(tx, draft);
  await tx.insert(versions).values({
    ...about,
    modelId: model.id,
    version,
    snapshotId: draft.id,
    sha256: weightHash(draft.manifest),
  });
  await tx.update(models).set({ lastVersion: version, ...live && { live: version, chosen: false } })
    .where(eq(models.id, model.id));
  return version;
}

export async function setTried(tx: Sql, { id }: Model, tried: Seen): Promise<void> {
  await tx.update(models).set({ tried }).where(eq(models.id, id));
}

async function lockVersion(tx: Sql, name: string, number: number) {
  const [model] = await tx.select().from(models).where(eq(models.name, name)).for("no key update");
  return { version: await getVersion(tx, `${name}@${number}`), model };
}

export function setLive(database: Database, name: string, live: number): Promise<void> {
  return database.transaction(async (tx) => {
    const { model } = await lockVersion(tx, name, live);
    await tx.update(models).set({ live, chosen: true }).where(eq(models.id, model.id));
  });
}

export async function deleteVersion(database: Database, name: string, number: number) {
  const { id } = await getVersion(database.sql, `${name}@${number}`);
  const subject = `Version ${number} of ${name}`;
  await requireUnscheduled(database.sql, subject, ({ base }) => base === `${name}@${number}`);
  await deleteUnlessNeeded(database, subject, eq(jobNeeds.versionId, id), async (tx) => {
    const { model } = await lockVersion(tx, name, number);
    if (model.live === number) throw new Conflict(`${subject} is live. Make another live first.`);
    await tx.delete(versions).where(eq(versions.id, id));
  });
  await collectGarbage(database.sql);
}

export async function deleteModel(database: Database, name: string): Promise<void> {
  const { id } = await getModel(database.sql, name);
  await requireUnscheduled(
    database.sql,
    `Model ${name}`,
    ({ model, base }) => model === name || base?.split("@")[0] === name,
  );
  const itsVersions = database.sql.select({ id: versions.id }).from(versions)
    .where(eq(versions.modelId, id));
  const need = or(eq(jobNeeds.modelId, id), inArray(jobNeeds.versionId, itsVersions));
  const deletion = (tx: Sql) => tx.delete(models).where(eq(models.id, id));
  await deleteUnlessNeeded(database, `Model ${name}`, need, deletion);
  await collectGarbage(database.sql);
}
