/** Rearranging stored tensors by rows. Nothing is read until the result is. */
import type { StoredTensor } from "../../formats/model.ts";
import {
  BYTES_PER_ELEMENT,
  rowBytes,
  type RowTensor,
  rowTensor,
} from "../../formats/safetensors.ts";

/** 8 MB of f32: what one step of an import downloads, or quantises. */
const PART_ELEMENTS = 2 ** 21;

/** Reads all of a tensor for any of its rows. */
export function byRows(tensor: StoredTensor): RowTensor {
  const bytes = rowBytes(tensor);
  return {
    dtype: tensor.dtype,
    shape: tensor.shape,
    read: (spare) => tensor.read(spare),
    readRows: async (start, end) => (await tensor.read()).subarray(start * bytes, end * bytes),
  };
}

export function sliceRows(tensor: RowTensor, first: number, count: number): RowTensor {
  return rowTensor(
    tensor.dtype,
    [count, ...tensor.shape.slice(1)],
    (start, end) => tensor.readRows(first + start, first + end),
  );
}

function rowsPerPart({ shape }: StoredTensor): number {
  return Math.ceil(PART_ELEMENTS / (shape[1] ?? 1));
}

export function splitRows(tensor: RowTensor): RowTensor[] {
  const [[rows], size] = [tensor.shape, rowsPerPart(tensor)];
  return Array.from(
    { length: Math.ceil(rows / size) },
    (_, i) => sliceRows(tensor, i * size, Math.min(size, rows - i * size)),
  );
}

export function joinRows(parts: StoredTensor[]): RowTensor {
  const [first] = parts;
  if (parts.length === 1) return byRows(first);
  const bytes = rowBytes(first);
  const rows = parts.reduce((sum, { shape }) => sum + shape[0], 0);
  async function readRows(
    start: number,
    end: number,
    joined: Uint8Array = new Uint8Array((end - start) * bytes),
  ) {
    let top = 0;
    for (const part of parts) {
      const [from, to] = [Math.max(start, top), Math.min(end, top + part.shape[0])];
      const room = joined.subarray((from - start) * bytes, (to - start) * bytes);
      if (to - from === part.shape[0]) room.set(await part.read(room));
      else if (from < to) room.set(await byRows(part).readRows(from - top, to - top));
      top += part.shape[0];
    }
    return joined;
  }
  return {
    dtype: first.dtype,
    shape: [rows, ...first.shape.slice(1)],
    parts,
    readRows,
    read: (spare) => readRows(0, rows, spare),
  };
}

/** `rows` must ascend. */
export function pickRows(tensor: RowTensor, rows: number[]): RowTensor {
  const [bytes, size] = [rowBytes(tensor), rowsPerPart(tensor)];
  return rowTensor(tensor.dtype, [rows.length, ...tensor.shape.slice(1)], async (start, end) => {
    const picked = new Uint8Array((end - start) * bytes);
    for (let i = start; i < end;) {
      const top = rows[i] - rows[i] % size;
      const part = await tensor.readRows(top, Math.min(top + size, tensor.shape[0]));
      for (; i < end && rows[i] < top + size; i++) {
        const from = (rows[i] - top) * bytes;
        picked.set(part.subarray(from, from + bytes), (i - start) * bytes);
      }
    }
    return picked;
  });
}

/** A vector stays as it is. */
export function transposed(tensor: RowTensor): RowTensor {
  if (tensor.shape.length !== 2) return tensor;
  const [rows, columns] = tensor.shape;
  const Elements = BYTES_PER_ELEMENT[tensor.dtype] === 4 ? Uint32Array : Uint16Array;
  return rowTensor(tensor.dtype, [columns, rows], async (start, end) => {
    const source = new Elements(new Uint8Array(await tensor.read()).buffer);
    const result = new Elements((end - start) * rows);
    for (let row = 0; row < rows; row++) {
      for (let column = start; column < end; column++) {
        result[(column - start) * rows + row] = source[row * columns + column];
      }
    }
    return new Uint8Array(result.buffer);
  });
}
