/** A file system that a test can fill. It is mounted in a user namespace, so it needs no privilege. */
import { statfsSync } from "node:fs";

const MOUNT = 'mount -t tmpfs -o size=$1m tmpfs "$0" && echo && read end';
const unshare = (folder: string, megabytes: number) =>
  new Deno.Command("unshare", {
    args: ["-rm", "sh", "-c", MOUNT, folder, `${megabytes}`],
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();

/** Undefined where there are no user namespaces. */
export async function smallDisk(megabytes: number) {
  if (Deno.build.os !== "linux") return;
  await using stack = new AsyncDisposableStack();
  const folder = await Deno.makeTempDir();
  stack.defer(() => Deno.remove(folder));
  const keeper = unshare(folder, megabytes);
  const reader = keeper.stdout.getReader();
  stack.defer(async () => {
    await Promise.allSettled([keeper.stdin.close(), reader.cancel(), keeper.status]);
  });
  if ((await reader.read()).done) return;

  const path = `/proc/${keeper.pid}/root${folder}`;
  const filler = `${path}/filler`;
  const open = stack.move();
  return {
    path,
    /** Takes all but so many megabytes. */
    leave(megabytes: number): void {
      const { bavail, bsize } = statfsSync(path);
      using file = Deno.openSync(filler, { create: true, append: true });
      const piece = new Uint8Array(2 ** 20);
      try {
        for (let left = bavail * bsize - megabytes * 2 ** 20; left > 0;) {
          left -= file.writeSync(piece.subarray(0, left));
        }
      } catch (error) {
        // The server took the last of it.
        if ((error as { code?: string }).code !== "ENOSPC") throw error;
      }
    },
    free: () => Deno.removeSync(filler),
    [Symbol.asyncDispose]: () => open.disposeAsync(),
  };
}

export const hasSmallDisk = await smallDisk(1).then(async (disk) => {
  await disk?.[Symbol.asyncDispose]();
  return !!disk;
}, () => false);
