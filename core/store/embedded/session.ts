/** PGlite's one session, driven by messages of the wire protocol. */
import { Buffer } from "node:buffer";
import type { Disk, FileSystems } from "./disk.ts";
import { openDurably, type Postgres } from "./pglite.ts";

/** On a full disk, a checkpoint this often lets the log reuse its segments. */
const CHECKPOINT_AFTER_BYTES = 4 * 2 ** 20;

export function message(type: string, body: string): Uint8Array<ArrayBuffer> {
  const bytes = Buffer.from(`${type}\0\0\0\0${body}`);
  bytes.writeInt32BE(bytes.length - 1, 1);
  return new Uint8Array(bytes);
}

/** Any of its calls throws if Postgres crashes, after which it must not be used. */
export class Session {
  /** Gathers replies, so that the only buffer made for one is the one that is sent. */
  #gathered = new Uint8Array(4 * 2 ** 20);
  #wasFull = false;

  private constructor(private readonly pglite: Postgres, private readonly disk: Disk) {}

  static async open(folder: string, disk: Disk): Promise<Session> {
    const pglite = await openDurably(folder);
    disk.guard(pglite.Module as unknown as FileSystems);
    return new Session(pglite, disk);
  }

  execute(request: Uint8Array): Uint8Array<ArrayBuffer> {
    // The start-up message, which has no type byte, is answered only as a whole.
    if (request[0] === 0) return this.pglite.execProtocolRawSync(request).slice();
    let length = 0;
    // It has run by the time it returns its promise.
    this.pglite.execProtocolRawStream(request, {
      syncToFs: false,
      onRawData: (bytes) => {
        if (length + bytes.length > this.#gathered.length) {
          const larger = this.#gathered.buffer.transfer(2 * (length + bytes.length));
          this.#gathered = new Uint8Array(larger);
        }
        this.#gathered.set(bytes, length);
        length += bytes.length;
      },
    }).catch(() => {});
    if (this.pglite.crash) throw this.pglite.crash;
    return this.#gathered.slice(0, length);
  }

  /** Between transactions. Queries can then read the disk's state in `ieum.disk_full`. */
  mindDisk(): void {
    const { isFull, logged } = this.disk;
    if (isFull !== this.#wasFull) this.execute(message("Q", `set ieum.disk_full = ${isFull}\0`));
    this.#wasFull = isFull;
    if (!isFull || logged < CHECKPOINT_AFTER_BYTES) return;
    this.execute(message("Q", "checkpoint\0"));
    this.disk.logged = 0;
  }

  rollBack(): void {
    this.execute(Buffer.concat([message("S", ""), message("Q", "rollback\0")]));
  }

  close(): Promise<void> {
    return this.pglite.close();
  }
}
