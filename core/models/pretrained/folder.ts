import { createReadStream } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { UnreadableFile } from "../../formats/errors.ts";
import type { Repository } from "./repository.ts";

/**
 * The files of a folder and of those directly in it. Links are followed, as the hub's cache needs.
 */
export async function folderRepository(folder: string): Promise<Repository> {
  const repository: Repository = new Map();
  async function add(path: string, depth: number): Promise<void> {
    const location = join(folder, path);
    const info = await Deno.stat(location).catch(() => undefined);
    if (depth === 0 && !info?.isDirectory) throw new UnreadableFile(`${folder} is not a folder.`);
    if (info?.isFile) {
      const read = async (start: number, end: number) =>
        start < end
          ? await buffer(
            createReadStream(location, { start, end: end - 1, highWaterMark: 2 ** 20 }),
          )
          : new Uint8Array();
      repository.set(path, { size: info.size, read });
    } else if (info?.isDirectory && depth < 2) {
      for await (const { name } of Deno.readDir(location)) {
        await add(path ? `${path}/${name}` : name, depth + 1);
      }
    }
  }
  await add("", 0);
  return repository;
}
