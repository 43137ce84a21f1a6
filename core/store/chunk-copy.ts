/**
 * Reads chunks by binary COPY. The driver's own rows are text, twice the size and slow to collect.
 * pg-copy-streams insists on being the socket's only reader, and `WatchedClient` is another.
 */
import type { Buffer } from "node:buffer";
import { release } from "../formats/model.ts";
import type { Database } from "./database.ts";

/** The driver gathers a row larger than one read of its socket in buffers that it then drops. */
const ROW_BYTES = 16_384;
/** A row is a chunk's hash, its length, the offset of the bytes that follow, and those. */
const [HASH_BYTES, PLACE_BYTES] = [64, 8];
/** Before the first row: a signature, flags and an empty extension. */
const FILE_HEADER_BYTES = 19;
/** Before a row's one field: the number of fields, and its length. */
const ROW_HEADER_BYTES = 6;

/** Each chunk that exists, in a buffer that is the caller's own. */
export async function copyChunks(
  database: Database,
  hashes: string[],
): Promise<Map<string, Uint8Array>> {
  // COPY takes no parameters, so these go into the text.
  if (!hashes.every((hash) => /^[0-9a-f]{64}$/.test(hash))) throw new RangeError("Not a SHA-256.");
  const text = `copy (
    select convert_to(sha256, 'utf8') || int4send(length(bytes)) || int4send(start) ||
      substring(bytes from start + 1 for ${ROW_BYTES})
    from ieum.chunks, generate_series(0, length(bytes) - 1, ${ROW_BYTES}) as start
    where sha256 = any('{${hashes}}')
  ) to stdout (format binary)`;
  const found = new Map<string, Uint8Array>();
  let reply: Buffer | undefined;
  let hasRows = false;
  const collect = ({ chunk }: { chunk: Buffer }) => {
    const row = chunk.subarray((reply ? 0 : FILE_HEADER_BYTES) + ROW_HEADER_BYTES);
    [reply, hasRows] = [chunk, true];
    if (row.length === 0) return;
    const hash = row.toString("latin1", 0, HASH_BYTES);
    if (!found.has(hash)) found.set(hash, new Uint8Array(row.readInt32BE(HASH_BYTES)));
    found.get(hash)!.set(row.subarray(HASH_BYTES + PLACE_BYTES), row.readInt32BE(HASH_BYTES + 4));
  };
  // A read that the driver has copied would wait for the collector, with tens of megabytes more.
  const releaseIfCopied = (read: Buffer) => {
    const isOwn = read.length === read.buffer.byteLength;
    if (hasRows && isOwn && reply!.buffer !== read.buffer) release(read);
    hasRows = false;
  };
  await database.pool.use(async (client) => {
    const { connection } = client;
    connection.on("copyData", collect).stream.on("data", releaseIfCopied);
    await client.query(text).finally(() =>
      connection.off("copyData", collect).stream.off("data", releaseIfCopied)
    );
  });
  // The embedded database answers in one buffer, which nothing else reads.
  if (database.embedded && reply) release(reply);
  return found;
}
