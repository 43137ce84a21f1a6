/**
 * Reads chunks by binary COPY. The driver's own rows are text, twice the size and slow to collect.
 */
import type { Buffer } from "node:buffer";
import { release } from "../formats/model.ts";
import type { Database } from "./database.ts";

const HASH_BYTES = 64;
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
    select convert_to(sha256, 'utf8') || bytes from ieum.chunks where sha256 = any('{${hashes}}')
  ) to stdout (format binary)`;
  const found = new Map<string, Uint8Array>();
  let reply: Buffer | undefined;
  const collect = ({ chunk }: { chunk: Buffer }) => {
    const row = chunk.subarray((reply ? 0 : FILE_HEADER_BYTES) + ROW_HEADER_BYTES);
    reply = chunk;
    if (row.length) {
      found.set(row.toString("latin1", 0, HASH_BYTES), new Uint8Array(row.subarray(HASH_BYTES)));
    }
  };
  await database.pool.use(async (client) => {
    client.connection.on("copyData", collect);
    await client.query(text).finally(() => client.connection.off("copyData", collect));
  });
  // The embedded database answers in one buffer, which nothing else reads.
  if (database.embedded && reply) release(reply);
  return found;
}
