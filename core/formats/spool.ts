import { open } from "node:fs/promises";
import type { UploadedFile } from "./model-readers.ts";

/** A stream's bytes in a temporary file, so that the pace of a client never holds the database. */
export async function spool(
  source: ReadableStream<Uint8Array>,
): Promise<UploadedFile & AsyncDisposable> {
  const path = await Deno.makeTempFile({ prefix: "ieum-" });
  await Deno.writeFile(path, source).catch(async (error) => {
    await Deno.remove(path);
    throw error;
  });
  const file = await open(path);
  return {
    size: (await file.stat()).size,
    async read(start, end) {
      return (await file.read(new Uint8Array(end - start), 0, end - start, start)).buffer;
    },
    stream: async () => (await Deno.open(path)).readable,
    async [Symbol.asyncDispose]() {
      await file.close();
      await Deno.remove(path);
    },
  };
}
