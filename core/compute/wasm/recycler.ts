/** Blocks from this size on are kept, up to this much in all. */
const [LEAST_BYTES, MOST_KEPT_BYTES] = [2 ** 15, 2 ** 24];

/**
 * Hands a freed block to the next tensor of the same size. Ops cut both the same way, so each thread
 * writes where its own cache holds the lines. In memory that was cut another way, half of what it
 * writes must first be fetched from another core.
 */
export class Recycler {
  readonly #sizes = new Map<number, number>();
  readonly #kept = new Map<number, number[]>();
  #keptBytes = 0;

  constructor(
    private readonly source: { malloc(bytes: number): number; free(address: number): void },
  ) {}

  malloc = (bytes: number): number => {
    if (bytes < LEAST_BYTES || bytes > MOST_KEPT_BYTES) return this.source.malloc(bytes);
    let at = this.#kept.get(bytes)?.pop();
    if (at) this.#keptBytes -= bytes;
    else at = this.source.malloc(bytes);
    this.#sizes.set(at, bytes);
    return at;
  };

  free = (at: number): void => {
    const bytes = this.#sizes.get(at);
    if (!bytes) return this.source.free(at);
    this.#sizes.delete(at);
    if (this.#keptBytes + bytes > MOST_KEPT_BYTES) {
      for (const list of this.#kept.values()) for (const kept of list) this.source.free(kept);
      this.#kept.clear();
      this.#keptBytes = 0;
    }
    (this.#kept.get(bytes) ?? this.#kept.set(bytes, []).get(bytes)!).push(at);
    this.#keptBytes += bytes;
  };
}
