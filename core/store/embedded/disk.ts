/**
 * Postgres survives a table that cannot grow, but not a log that cannot. So tables stop growing
 * while there is still room for the log, and reads, updates and deletions go on.
 */
import { fstatSync, statfsSync } from "node:fs";

/** Two segments of the log. */
const RESERVE_BYTES = 32 * 2 ** 20;
const MEASURE_EVERY_MS = 20;
const ENOSPC = 51;
/** A table or an index, but not the small maps beside it, which a vacuum must write. */
const RELATION = /\/base\/\d+\/(t\d+_)?\d+(\.\d+)?$/;

interface Stream {
  path: string;
  nfd: number;
}

/** What is used of Emscripten's module. */
export interface FileSystems {
  FS: { ErrnoError: new (errno: number) => Error; streams: (Partial<Stream> | null)[] };
  NODEFS: {
    stream_ops: {
      write(stream: Stream, bytes: unknown, offset: number, length: number, at: number): number;
      fsync?(stream: Partial<Stream>): number;
    };
  };
}

export class Disk {
  /** Bytes written to the log, for the caller to count from zero as it likes. */
  logged = 0;
  #isFull = false;
  #measuredAt = -Infinity;

  constructor(private readonly folder: string) {}

  get isFull(): boolean {
    if (performance.now() - this.#measuredAt > MEASURE_EVERY_MS) {
      const { bavail, bsize, blocks } = statfsSync(this.folder);
      // Some network file systems report no size at all.
      this.#isFull = blocks > 0 && bavail * bsize < RESERVE_BYTES;
      this.#measuredAt = performance.now();
    }
    return this.#isFull;
  }

  /** Only after recovery, which may use the reserve. */
  guard({ FS, NODEFS: { stream_ops } }: FileSystems): void {
    const { write } = stream_ops;
    stream_ops.write = (stream, bytes, offset, length, at) => {
      if (stream.path.includes("/pg_wal/")) this.logged += length;
      else if (this.isFull && RELATION.test(stream.path)) {
        if (at + length > fstatSync(stream.nfd).size) throw new FS.ErrnoError(ENOSPC);
      }
      return write(stream, bytes, offset, length, at);
    };
  }
}
