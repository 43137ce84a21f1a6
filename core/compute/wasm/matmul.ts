/**
 * The f32 matrix multiply, C = initial + A·B, for either operand in either layout.
 *
 * B is packed into slabs of 64 rows by 512 columns, each a run of panels 8 columns wide. A strip of
 * 6 rows of A is copied to the fixed address, and multiplied by each panel of a slab with the 6×8
 * tile of C in registers. Every element is summed in the order of k, so a row's result does not
 * depend on the rows beside it. Reads may overrun an operand by under 32 bytes, which the
 * allocator's own footer covers; what they find reaches no result.
 */
import {
  block,
  hold,
  type Int,
  int,
  type IntLike,
  load,
  loadInt,
  loadSplat,
  loop,
  store,
  variable,
  type Vec,
  vec,
  when,
} from "./assembler.ts";
import { fixed, kernel, roundUp, variants, Workspace } from "./heap.ts";
import { times, transpose } from "./lanes.ts";

const STRIP = 6;
export const PANEL = 8;
export const SLAB_DEPTH = 64;
export const SLAB_WIDTH = 512;
/** How many floats of B are packed at a time: half of a small L2 cache. */
const BLOCK_FLOATS = 65_536;

/** A matrix on the heap. `stride` is in floats, between the rows as they are stored. */
export interface Operand {
  address: number;
  stride: number;
  transposed?: boolean;
}

const packSlab = kernel("packSlab", (b: Int, stride: Int, depth: Int, width: Int, to: Int) => {
  const panelBytes = hold(depth.mul(4 * PANEL));
  loop(0, depth, 1, (k) => {
    const target = variable(to.add(k.mul(4 * PANEL)));
    const row = hold(b.at(k.mul(stride)));
    loop(row, row.at(width), 4 * PANEL, (from) => {
      for (const offset of [0, 16]) store(target, load(from, offset), offset);
      target.set(target.add(panelBytes));
    });
  });
});

const packTransposedSlab = kernel(
  "packTransposedSlab",
  (b: Int, stride: Int, depth: Int, width: Int, to: Int) => {
    loop(0, width, PANEL, (column) => {
      const rows = times(PANEL, (i) => hold(b.at(column.add(i).min(width.sub(1)).mul(stride))));
      const panel = hold(to.at(column.mul(depth)));
      // The last four may spill into the next panel, which is written afterwards.
      loop(0, depth.mul(4), 16, (offset) => {
        const target = hold(panel.add(offset.mul(PANEL)));
        for (const half of [0, 1]) {
          const square = times(4, (i) => hold(load(rows[4 * half + i].add(offset))));
          transpose(square).forEach((four, k) => store(target, four, 32 * k + 16 * half));
        }
      });
    });
  },
);

/** Stores a tile's rows of two vectors, of which only `bytes` bytes may lie inside the matrix. */
export function storeTile(tile: Vec[][], to: Int, rowBytes: Int, bytes: Int): void {
  const spill = fixed + 30_720;
  const storeRows = (start: (row: number) => IntLike) =>
    tile.forEach((row, r) => row.forEach((sum, half) => store(start(r), sum, 16 * half)));
  when(bytes.atLeast(4 * PANEL), () => storeRows((r) => to.add(rowBytes.mul(r))), () => {
    storeRows((r) => spill + 4 * PANEL * r);
    loop(0, bytes, 4, (offset) => {
      tile.forEach((_, r) => {
        store(to.add(rowBytes.mul(r)).add(offset), loadInt(offset, spill + 4 * PANEL * r));
      });
    });
  });
}

/** Copies a strip of A to the fixed address, and says where each of its elements now is. */
function copyStrip(a: Int, stride: Int, depth: Int, rows: number, transposed: boolean) {
  const from = variable(a);
  const rowBytes = hold(stride.mul(4));
  block((leaveIf) => {
    for (let k = 0; k < SLAB_DEPTH; k += transposed ? 1 : 4) {
      leaveIf(int(k).atLeast(depth));
      if (transposed) {
        times(Math.ceil(rows / 4), (i) => store(fixed + 32 * k + 16 * i, load(from, 16 * i)));
        from.set(from.add(rowBytes));
      } else {
        times(rows, (r) => store(fixed + 256 * r + 4 * k, load(a.add(rowBytes.mul(r)), 4 * k)));
      }
    }
  });
  return (row: number, k: number) => fixed + (transposed ? 32 * k + 4 * row : 256 * row + 4 * k);
}

/** By the number of rows, negative when A is transposed. `initial` is 0 to start from zeros. */
const multiplyStrip = variants((signedRows: number) =>
  kernel(`multiplyStrip${signedRows}`, (
    a: Int,
    aStride: Int,
    slab: Int,
    depth: Int,
    width: Int,
    c: Int,
    cStride: Int,
    initial: Int,
    initialStride: Int,
  ) => {
    const rows = Math.abs(signedRows);
    const elementOfA = copyStrip(a, aStride, depth, rows, signedRows < 0);
    const widthBytes = hold(width.mul(4));
    loop(0, widthBytes, 4 * PANEL, (column) => {
      const panel = hold(slab.add(column.mul(depth)));
      const tile = times(rows, () => times(2, () => variable(vec(0))));
      when(initial, () =>
        tile.forEach((row, r) => {
          const from = hold(initial.at(initialStride.mul(r)).add(column));
          row.forEach((sum, half) => sum.set(load(from, 16 * half)));
        }));
      block((leaveIf) =>
        times(SLAB_DEPTH, (k) => {
          if (k > 0) leaveIf(depth.equals(k));
          const b = times(2, (half) => hold(load(panel, 32 * k + 16 * half)));
          tile.forEach((row, r) => {
            const element = hold(loadSplat(elementOfA(r, k)));
            row.forEach((sum, half) => sum.set(element.mulAdd(b[half], sum)));
          });
        })
      );
      storeTile(tile, hold(c.add(column)), hold(cStride.mul(4)), hold(widthBytes.sub(column)));
    });
  })
);

function elementAddress({ address, stride, transposed }: Operand, row: number, column: number) {
  return address + 4 * (transposed ? column * stride + row : row * stride + column);
}

/** Packs `width` columns of B, from `column`, and its rows `start` to `end`, as a run of slabs. */
export function packBlock(
  b: Operand,
  column: number,
  width: number,
  start: number,
  end: number,
  to: number,
): void {
  const pack = b.transposed ? packTransposedSlab : packSlab;
  for (let k = start; k < end; k += SLAB_DEPTH) {
    const slab = to + 4 * (k - start) * roundUp(width, PANEL);
    pack(elementAddress(b, k, column), b.stride, Math.min(SLAB_DEPTH, end - k), width, slab);
  }
}

const packing = new Workspace();

/**
 * C[m, n] = initial + A[m, depth]·B[depth, n]. An `initial` of stride 0 is one row for all, and it
 * may be C itself. `b` may be the address of all of B, packed 512 columns at a time by `packBlock`.
 */
export function multiply(
  m: number,
  n: number,
  depth: number,
  a: Operand,
  b: Operand | number,
  c: Operand,
  initial?: Operand,
): void {
  const packed = typeof b === "number";
  for (let column = 0; column < n; column += SLAB_WIDTH) {
    const width = Math.min(SLAB_WIDTH, n - column);
    const slabRowBytes = 4 * roundUp(width, PANEL);
    const blockDepth = roundUp(4 * BLOCK_FLOATS / slabRowBytes, SLAB_DEPTH);
    for (let start = 0; start < depth; start += blockDepth) {
      const end = Math.min(depth, start + blockDepth);
      const slabs = packed
        ? b + 4 * column * depth + start * slabRowBytes
        : packing.reserve((end - start) * slabRowBytes);
      if (!packed) packBlock(b, column, width, start, end, slabs);
      for (let row = 0; row < m;) {
        // A strip under four rows waits on its sums, so the last two strips share what is left.
        const left = m - row;
        const rows = left > STRIP && left < STRIP + 4 ? left >> 1 : Math.min(STRIP, left);
        const strip = multiplyStrip(a.transposed ? -rows : rows);
        const to = elementAddress(c, row, column);
        for (let k = start; k < end; k += SLAB_DEPTH) {
          const from = k === 0 ? initial : c;
          strip(
            elementAddress(a, row, k),
            a.stride,
            slabs + (k - start) * slabRowBytes,
            Math.min(SLAB_DEPTH, end - k),
            width,
            to,
            c.stride,
            from ? elementAddress(from, row, column) : 0,
            from?.stride ?? 0,
          );
        }
        row += rows;
      }
    }
  }
}
