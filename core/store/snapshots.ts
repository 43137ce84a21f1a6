/** Stores `ModelData` as immutable, content-addressed chunks that snapshots share. */
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { and, eq, inArray, isNotNull, isNull, lt, notExists, sql } from "drizzle-orm";
import { type ModelData, release, type StoredTensor } from "../formats/model.ts";
import { byteLength } from "../formats/safetensors.ts";
import { copyChunks } from "./chunk-copy.ts";
import type { Database, Sql } from "./database.ts";
import { isStillReferenced, NotFound } from "./errors.ts";
import { checkpoints, chunks, snapshotChunks, snapshots, versions } from "./schema.ts";
import type { Manifest } from "./types.ts";

/** Part of the stored format: a model's hash is the hash of its chunks' hashes. */
const CHUNK_BYTES = 2 ** 20;
const BATCH_BYTES = 2 * CHUNK_BYTES;
const BATCH_CHUNKS = 1_000;
/** Larger chunks are not read ahead: they may be weights that the reader has no use for. */
const SMALL_CHUNK_BYTES = CHUNK_BYTES / 4;

/** Written, but collected as garbage unless a transaction passes it to `keepSnapshot`. */
export interface Draft {
  id: number;
  manifest: Manifest;
}

const chunksOfHandle = new WeakMap<StoredTensor, { from: Database; chunks: string[] }>();

const sha256 = (data: Uint8Array | string) => createHash("sha256").update(data).digest("hex");

/** Covers the weights alone, whatever their order. */
export function weightHash({ tensors }: Manifest): string {
  const byName = tensors.toSorted((a, b) => a.name < b.name ? -1 : 1);
  return sha256(JSON.stringify(byName.map((t) => [t.name, t.dtype, t.shape, t.chunks])));
}

/** Holds one tensor in memory at a time, and never reads or rewrites the store's own handles. */
export async function writeSnapshot(database: Database, data: ModelData): Promise<Draft> {
  const [{ id }] = await database.sql.insert(snapshots).values({}).returning({ id: snapshots.id });
  const batch = new Map<string, Uint8Array | undefined>();
  let batchBytes = 0;
  const flush = async () => {
    if (batch.size) await database.transaction((tx) => attach(tx, id, batch));
    batch.clear();
    batchBytes = 0;
  };
  const add = async (hash: string, bytes?: Uint8Array) => {
    batch.set(hash, bytes ?? batch.get(hash));
    batchBytes += bytes?.length ?? 0;
    if (batchBytes >= 2 * BATCH_BYTES || batch.size >= BATCH_CHUNKS) await flush();
  };
  const split = async (bytes: Uint8Array) => {
    const hashes: string[] = [];
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
      const chunk = bytes.subarray(start, start + CHUNK_BYTES);
      hashes.push(sha256(chunk));
      await add(hashes.at(-1)!, chunk);
    }
    return hashes;
  };
  const store = async (name: string, tensor: StoredTensor) => {
    const known = chunksOfHandle.get(tensor);
    if (known?.from === database) {
      for (const hash of known.chunks) await add(hash);
      return known.chunks;
    }
    const bytes = await tensor.read();
    if (bytes.length === byteLength(tensor)) return await split(bytes);
    throw new RangeError(`Tensor ${name} holds ${bytes.length} bytes, not ${byteLength(tensor)}.`);
  };

  const config = await split(Buffer.from(JSON.stringify(data.config)));
  const manifest: Manifest = { format: 1, config, tensors: [] };
  for (const [name, tensor] of Object.entries(data.tensors)) {
    const { dtype, shape } = tensor;
    manifest.tensors.push({ name, dtype, shape, chunks: await store(name, tensor) });
  }
  await flush();
  return { id, manifest };
}

async function attach(tx: Sql, snapshotId: number, batch: Map<string, Uint8Array | undefined>) {
  // The commit that keeps the snapshot flushes the log up to itself, and so these rows too.
  await tx.execute(sql`set local synchronous_commit = off`);
  await tx.update(snapshots).set({ touchedAt: sql`now()` }).where(eq(snapshots.id, snapshotId));
  // Sorted, so that two writers of the same chunks cannot deadlock.
  const hashes = [...batch.keys()].sort();
  const present = await tx.select({ hash: chunks.sha256 }).from(chunks)
    .where(sql`${chunks.sha256} = any(${sql.param(hashes)})`).for("key share");
  const stored = new Set(present.map(({ hash }) => hash));
  const missing = hashes.flatMap((hash) => {
    const bytes = stored.has(hash) ? undefined : batch.get(hash);
    if (!bytes) return [];
    return { sha256: hash, bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) };
  });
  if (missing.length) await tx.insert(chunks).values(missing).onConflictDoNothing();
  await tx.execute(sql`
    insert into ${snapshotChunks} select ${snapshotId}, unnest(${sql.param(hashes)}::text[])
    on conflict do nothing`);
}

/** Call it in the transaction that makes a checkpoint or a version refer to the snapshot. */
export async function keepSnapshot(tx: Sql, { id, manifest }: Draft): Promise<void> {
  const kept = await tx.update(snapshots).set({ manifest }).where(eq(snapshots.id, id));
  if (!kept.rowCount) throw new NotFound(`Snapshot ${id} was collected before it was kept.`);
}

/** Keeps every chunk now in use from being collected, until it is discarded or a day has passed. */
export async function pinChunks(tx: Sql): Promise<{ id: number; hashes: string[] }> {
  const [{ id }] = await tx.insert(snapshots).values({ touchedAt: sql`now() + '1 day'` })
    .returning({ id: snapshots.id });
  const { rows } = await tx.execute<{ sha256: string }>(sql`
    insert into ${snapshotChunks} select distinct ${id}::integer, sha256 from ${snapshotChunks}
    returning sha256`);
  return { id, hashes: rows.map(({ sha256 }) => sha256) };
}

export async function discardSnapshot(db: Sql, { id }: Pick<Draft, "id">): Promise<void> {
  await db.delete(snapshots).where(eq(snapshots.id, id));
}

export async function readSnapshot(database: Database, id: number): Promise<ModelData> {
  const [row] = await database.sql.select().from(snapshots).where(eq(snapshots.id, id));
  if (!row?.manifest) throw new NotFound(`Snapshot ${id} has been deleted.`);
  const { manifest } = row;
  const readChunk = chunkReader(database, manifest);
  const configChunks = [];
  for (const hash of manifest.config) configChunks.push(await readChunk(hash));

  const tensors = manifest.tensors.map(({ name, dtype, shape, chunks }) => {
    const read = async (bytes: Uint8Array = new Uint8Array(byteLength({ dtype, shape }))) => {
      for (const [index, hash] of chunks.entries()) {
        const chunk = await readChunk(hash);
        bytes.set(chunk, index * CHUNK_BYTES);
        release(chunk);
      }
      return bytes;
    };
    const handle: StoredTensor = { dtype, shape, hash: chunks.join(), read };
    chunksOfHandle.set(handle, { from: database, chunks });
    return [name, handle];
  });
  const config = JSON.parse(Buffer.concat(configChunks).toString());
  return { config, tensors: Object.fromEntries(tensors) };
}

/**
 * Gives a chunk to keep. A model has hundreds of small tensors, mostly read in order, so each query
 * also fetches the small chunks that follow, which wait here until they are asked for.
 */
function chunkReader(
  database: Database,
  manifest: Manifest,
): (hash: string) => Promise<Uint8Array> {
  const order = manifest.tensors.flatMap((tensor) =>
    tensor.chunks.map((hash, index) => (
      { hash, size: Math.min(CHUNK_BYTES, byteLength(tensor) - index * CHUNK_BYTES) }
    ))
  ).filter(({ size }) => size <= SMALL_CHUNK_BYTES);
  const position = new Map(order.map(({ hash }, index) => [hash, index] as const).reverse());
  const requested = new Set<string>();
  const ahead = new Map<string, Promise<Map<string, Uint8Array>>>();

  return async (hash) => {
    if (!ahead.has(hash)) {
      const wanted = [hash];
      let next = position.get(hash) ?? order.length;
      for (let size = 0; next < order.length && wanted.length < BATCH_CHUNKS; next++) {
        if (requested.has(order[next].hash)) continue;
        if ((size += order[next].size) > BATCH_BYTES) break;
        wanted.push(order[next].hash);
      }
      const rows = copyChunks(database, wanted);
      for (const each of wanted) {
        requested.add(each);
        ahead.set(each, rows);
      }
    }
    const rows = ahead.get(hash)!;
    ahead.delete(hash);
    const chunk = (await rows).get(hash);
    if (chunk === undefined) throw new NotFound(`Chunk ${hash} has been deleted.`);
    return chunk;
  };
}

/** Deletes what nothing refers to. The foreign keys make it impossible to delete a chunk in use. */
export async function collectGarbage(db: Sql): Promise<void> {
  const abandoned = lt(snapshots.touchedAt, sql`now() - interval '15 minutes'`);
  await db.delete(snapshots).where(and(isNull(snapshots.manifest), abandoned));
  await db.delete(snapshots).where(and(
    isNotNull(snapshots.manifest),
    notExists(db.select().from(versions).where(eq(versions.snapshotId, snapshots.id))),
    notExists(
      db.select().from(checkpoints).where(sql`${snapshots.id} = any(${checkpoints.snapshotIds})`),
    ),
  ));
  const unused = db.select({ hash: chunks.sha256 }).from(chunks)
    .where(
      notExists(db.select().from(snapshotChunks).where(eq(snapshotChunks.sha256, chunks.sha256))),
    )
    .for("update", { skipLocked: true });
  await db.delete(chunks).where(inArray(chunks.sha256, unused)).catch((error) => {
    // A writer took one up meanwhile; the rest go next time.
    if (!isStillReferenced(error)) throw error;
  });
}
