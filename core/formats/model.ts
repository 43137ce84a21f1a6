/** The serialisable form that checkpoints, model versions and model files all share. */

/** Element types, named as in safetensors. */
export type DType = "F32" | "F16" | "BF16" | "I32" | "I8" | "U8";

/**
 * An immutable tensor whose bytes are fetched on demand, so that a large model is never in memory
 * twice. The store knows its own handles: one that is passed along unread is not written again.
 */
export interface StoredTensor {
  readonly dtype: DType;
  readonly shape: readonly number[];
  /** Equal for equal bytes, where that is known without reading them. */
  readonly hash?: string;
  /** Its rows in runs that can be read one at a time, if it is stored so. */
  readonly parts?: readonly StoredTensor[];
  /**
   * Little-endian and row-major. The caller must not change the bytes. `spare` is room of just
   * their size, which a reader may fill and return instead of making garbage.
   */
  read(spare?: Uint8Array): Promise<Uint8Array>;
}

export type StoredTensors = Record<string, StoredTensor>;

/** A JSON value and named tensors: a model version, or a job's state between two steps. */
export interface ModelData<Config = unknown> {
  config: Config;
  tensors: StoredTensors;
}

/** Wraps values that are already in memory, without copying them. */
export function storedTensor(
  dtype: DType,
  shape: readonly number[],
  values: ArrayBufferView,
): StoredTensor {
  const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  return { dtype, shape, read: () => Promise.resolve(bytes) };
}

/**
 * Frees a buffer that nothing else reads. The collector would let tens of megabytes pile up first.
 */
export function release({ buffer }: ArrayBufferView): void {
  (buffer as ArrayBuffer).transfer(0);
}
