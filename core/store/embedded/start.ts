/** Starts the embedded database on a thread of its own, so that no query stalls a request. */
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Conflict } from "../errors.ts";
import type { Command } from "./thread.ts";

export interface Embedded {
  /** A new address of the database, for this thread or to transfer to another. */
  address(): MessagePort;
  close(): Promise<void>;
}

/** Deno 2.5 can only wait for a lock. */
function tryLock(file: Deno.FsFile): Promise<boolean> {
  return file.tryLock?.(true) ??
    Promise.race([file.lock(true).then(() => true), setTimeout(2_000, false, { ref: false })]);
}

export async function startEmbedded(folder: string): Promise<Embedded> {
  await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
  const lock = await Deno.open(join(folder, "lock"), { create: true, write: true });
  if (!await tryLock(lock)) {
    lock.close();
    throw new Conflict(
      `Another process is using the database in ${resolve(folder)}. ` +
        "Stop it, choose another IEUM_DATA_DIR, or share a server through DATABASE_URL.",
    );
  }

  const thread = new Worker(new URL("./thread.ts", import.meta.url), { type: "module" });
  const order = (command: Command) =>
    new Promise<string | undefined>((done) => {
      thread.onmessage = ({ data: fault }) => done(fault);
      thread.postMessage(command);
    });
  const fault = await order({ open: resolve(folder, "postgres") });
  if (fault) {
    thread.terminate();
    lock.close();
    throw new Error(`The database in ${resolve(folder)} cannot be opened: ${fault}`);
  }

  return {
    address() {
      const { port1, port2 } = new MessageChannel();
      thread.postMessage({ listen: port2 } satisfies Command, [port2]);
      return port1;
    },
    async close() {
      await order({ close: true });
      thread.terminate();
      lock.close();
    },
  };
}
