import { open } from "node:fs/promises";
import type { UploadedFile } from "./model-readers.ts";

const PIECE_BYTES = 2 ** 20;

/** A stream's bytes in a temporary file, so that the pace of a client never holds the database. */
export async function spool(
  source: ReadableStream<Uint8Array>,
): Promise<UploadedFile & AsyncDisposable> {
  const path = await Deno.makeTempFile({ prefix: "ieum-" });
  // It keeps no name, so that not even a killed process leaves it behind.
  const file = await open(path, "r+").finally(() => Deno.remove(path));
  let size = 0;
  try {
    for await (const bytes of source) {
      for (let done = 0; done < bytes.length;) {
        done += (await file.write(bytes, done, bytes.length - done, size + done)).bytesWritten;
      }
      size += bytes.length;
    }
  } catch (error) {
    await file.close();
    throw error;
  }
  const read = async (start: number, end: number) =>
    (await file.read(new Uint8Array(end - start), 0, end - start, start)).buffer;
  async function* pieces() {
    for (let at = 0; at < size; at += PIECE_BYTES) {
      yield await read(at, Math.min(size, at + PIECE_BYTES));
    }
  }
  return {
    size,
    read,
    stream: () => Promise.resolve(ReadableStream.from(pieces())),
    [Symbol.asyncDispose]: () => file.close(),
  };
}
