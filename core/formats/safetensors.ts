/** The safetensors format: an 8-byte length, a JSON header, then the tensors' bytes end to end. */
import { z } from "zod";
import type { DType, StoredTensor, StoredTensors } from "./model.ts";

export class SafetensorsError extends Error {}

/** A tensor of which some rows can be read without the rest. */
export interface RowTensor extends StoredTensor {
  readRows(start: number, end: number): Promise<Uint8Array>;
}

export function rowTensor(
  dtype: DType,
  shape: readonly number[],
  readRows: RowTensor["readRows"],
): RowTensor {
  return { dtype, shape, readRows, read: () => readRows(0, shape[0] ?? 1) };
}

export function rowBytes({ dtype, shape }: { dtype: DType; shape: readonly number[] }): number {
  return byteLength({ dtype, shape: shape.slice(1) });
}

export interface Safetensors {
  tensors: Record<string, RowTensor>;
  metadata: Record<string, string>;
}

/** A file that can be read in parts. */
export interface ByteSource {
  size: number;
  read(start: number, end: number): Promise<Uint8Array>;
}

export const BYTES_PER_ELEMENT: Record<DType, number> = {
  F32: 4,
  F16: 2,
  BF16: 2,
  I32: 4,
  I8: 1,
  U8: 1,
};

const MAX_HEADER_BYTES = 100_000_000;

const size = z.int().nonnegative();
const headerSchema = z.object({ __metadata__: z.record(z.string(), z.string()).nullish() })
  .catchall(z.object({
    dtype: z.string(),
    shape: z.array(size).max(8),
    data_offsets: z.tuple([size, size]),
  }));

export function byteLength(tensor: { dtype: DType; shape: readonly number[] }): number {
  return tensor.shape.reduce(
    (product, length) => product * length,
    BYTES_PER_ELEMENT[tensor.dtype],
  );
}

function isKnown(dtype: string): dtype is DType {
  return Object.hasOwn(BYTES_PER_ELEMENT, dtype);
}

async function readHeader(source: ByteSource) {
  if (source.size < 8) throw new SafetensorsError("not a safetensors file: it is under 8 bytes");
  const prefix = await source.read(0, 8);
  const length = Number(new DataView(prefix.buffer, prefix.byteOffset).getBigUint64(0, true));
  if (length > Math.min(MAX_HEADER_BYTES, source.size - 8)) {
    throw new SafetensorsError(
      `not a safetensors file: it claims a header of ${length} bytes, and holds ${source.size}`,
    );
  }
  const text = new TextDecoder().decode(await source.read(8, 8 + length));
  try {
    return { header: headerSchema.parse(JSON.parse(text)), dataStart: 8 + length };
  } catch (cause) {
    const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : "it is not JSON";
    throw new SafetensorsError(`the safetensors header is invalid: ${reason}`, { cause });
  }
}

/**
 * Checks the header; each tensor's bytes are read only when asked for. A tensor of a type that
 * Ieum has no use for is an error, unless `skipUnsupported` leaves it out.
 */
export async function readSafetensors(
  file: Uint8Array | ByteSource,
  { skipUnsupported = false } = {},
): Promise<Safetensors> {
  const source: ByteSource = file instanceof Uint8Array
    ? { size: file.length, read: (start, end) => Promise.resolve(file.subarray(start, end)) }
    : file;
  const { header: { __metadata__, ...entries }, dataStart } = await readHeader(source);
  const inFileOrder = Object.entries(entries).sort((
    [, { data_offsets: a }],
    [, { data_offsets: b }],
  ) => a[0] - b[0] || a[1] - b[1]);

  const tensors: Record<string, RowTensor> = {};
  let covered = 0;
  for (const [name, { dtype, shape, data_offsets: [start, end] }] of inFileOrder) {
    if (start !== covered || end < start) {
      throw new SafetensorsError(
        `tensor "${name}" spans ${start}–${end}, not from byte ${covered}`,
      );
    }
    covered = end;
    if (!isKnown(dtype)) {
      if (skipUnsupported) continue;
      const known = Object.keys(BYTES_PER_ELEMENT).join(", ");
      throw new SafetensorsError(`tensor "${name}" has type ${dtype}; expected one of ${known}`);
    }
    const expected = byteLength({ dtype, shape });
    if (expected !== end - start) {
      throw new SafetensorsError(
        `tensor "${name}" holds ${end - start} bytes; ${dtype}[${shape}] needs ${expected}`,
      );
    }
    const offsetOf = (row: number) => dataStart + start + row * rowBytes({ dtype, shape });
    tensors[name] = rowTensor(
      dtype,
      shape,
      (first, end) => source.read(offsetOf(first), offsetOf(end)),
    );
  }
  if (dataStart + covered !== source.size) {
    throw new SafetensorsError(
      `the safetensors file has ${source.size} bytes; its header describes ${dataStart + covered}`,
    );
  }
  return { tensors, metadata: __metadata__ ?? {} };
}

/** The file in pieces, one tensor in memory at a time. Equal tensors give equal bytes. */
export async function* streamSafetensors(
  tensors: StoredTensors,
  metadata: Record<string, string> = {},
): AsyncGenerator<Uint8Array> {
  // Widest type first, so that every tensor is aligned to its element size.
  const width = (name: string) => BYTES_PER_ELEMENT[tensors[name].dtype];
  const names = Object.keys(tensors).sort().sort((a, b) => width(b) - width(a));
  let offset = 0;
  const entries = names.map((name) => {
    const { dtype, shape } = tensors[name];
    return [name, { dtype, shape, data_offsets: [offset, offset += byteLength(tensors[name])] }];
  });
  const json = new TextEncoder().encode(
    JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(entries) }),
  );
  const header = new Uint8Array(8 + Math.ceil(json.length / 8) * 8).fill(0x20);
  new DataView(header.buffer).setBigUint64(0, BigInt(header.length - 8), true);
  header.set(json, 8);
  yield header;

  for (const name of names) {
    const bytes = await tensors[name].read();
    const expected = byteLength(tensors[name]);
    if (bytes.length !== expected) {
      throw new SafetensorsError(`tensor "${name}" holds ${bytes.length} bytes, not ${expected}`);
    }
    yield bytes;
  }
}

export function writeSafetensors(
  tensors: StoredTensors,
  metadata: Record<string, string> = {},
): Promise<Uint8Array<ArrayBuffer>> {
  return new Response(ReadableStream.from(streamSafetensors(tensors, metadata))).bytes();
}
