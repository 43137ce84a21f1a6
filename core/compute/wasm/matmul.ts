/**
 * The f32 matrix multiply, C = initial + A·B, for either operand in either layout.
 *
 * B is packed into slabs of 64 rows by 512 columns, each a run of panels 8 columns wide. A strip of
 * 6 rows of A is copied to the fixed address, and multiplied by each panel of a slab with the 6×8
 * tile of C in registers. Every element is summed in the order of k, so a row's result does not
 * depend on the rows beside it. Reads may overrun an operand by under 32 bytes, which the
 * allocator's own footer covers; what they find reaches no result.
 */
import { spread, Workspace, wouldSpread } from "../threads/pool.ts";
import {
  block,
  fixed,
  hold,
  type Int,
  int,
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
import { heapThreads, roundUp } from "./heap.ts";
import { kernel, variants } from "./kernel.ts";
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
      const last = hold(panel.at(depth.sub(1).mul(PANEL)));
      loop(0, depth.mul(4), 16, (offset) => {
        // Rows past the end land on the last one, which is stored after them.
        const targets = times(4, (k) => hold(panel.add(offset.mul(PANEL)).add(32 * k).min(last)));
        for (const half of [0, 1]) {
          const square = transpose(times(4, (i) => hold(load(rows[4 * half + i].add(offset)))));
          for (const k of [3, 2, 1, 0]) store(targets[k], square[k], 16 * half);
        }
      });
    });
  },
);

/** Stores a tile's rows of two vectors, of which only `bytes` bytes may lie inside the matrix. */
export function storeTile(tile: Vec[][], to: Int, rowBytes: Int, bytes: Int): void {
  const spill = (row: number) => 30_720 + 4 * PANEL * row;
  const eachSum = (visit: (sum: Vec, row: number, offset: number) => void) =>
    tile.forEach((row, r) => row.forEach((sum, half) => visit(sum, r, 16 * half)));
  const whole = () => eachSum((sum, r, offset) => store(to.add(rowBytes.mul(r)), sum, offset));
  when(bytes.atLeast(4 * PANEL), whole, () => {
    eachSum((sum, r, offset) => store(fixed, sum, spill(r) + offset));
    loop(0, bytes, 4, (offset) => {
      tile.forEach((_, r) => {
        store(to.add(rowBytes.mul(r)).add(offset), loadInt(fixed.add(offset), spill(r)));
      });
    });
  });
}

/** Copies a strip of A to the fixed address, and gives the offset of each of its elements there. */
function copyStrip(a: Int, stride: Int, depth: Int, rows: number, transposed: boolean) {
  const from = variable(a);
  const rowBytes = hold(stride.mul(4));
  block((leaveIf) => {
    for (let k = 0; k < SLAB_DEPTH; k += transposed ? 1 : 4) {
      leaveIf(int(k).atLeast(depth));
      if (transposed) {
        times(Math.ceil(rows / 4), (i) => store(fixed, load(from, 16 * i), 32 * k + 16 * i));
        from.set(from.add(rowBytes));
      } else {
        times(rows, (r) => store(fixed, load(a.add(rowBytes.mul(r)), 4 * k), 256 * r + 4 * k));
      }
    }
  });
  return (row: number, k: number) => transposed ? 32 * k + 4 * row : 256 * row + 4 * k;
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
            const element = hold(loadSplat(fixed, elementOfA(r, k)));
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

/** Packs all of B, 512 columns at a time, into a workspace. */
export function packAll(b: Operand, n: number, depth: number, into: Workspace): number {
  const at = into.reserve(4 * roundUp(n, PANEL) * depth);
  spread(depth, n / 4, (start, end) => {
    for (let column = 0; column < n; column += SLAB_WIDTH) {
      const width = Math.min(SLAB_WIDTH, n - column);
      const to = at + 4 * (column * depth + start * roundUp(width, PANEL));
      packBlock(b, column, width, start, end, to);
    }
  }, SLAB_DEPTH);
  return at;
}

const [packing, sharedPacking] = [new Workspace(), new Workspace()];
/** What one multiply-add takes a core. */
export const MULTIPLY_ADD_NS = 0.04;
/** Threads share out the rows when each gets this many, and B is at most this large. */
const [TALL, SHARED_FLOATS] = [24, 2 ** 20];

/**
 * C[m, n] = initial + A[m, depth]·B[depth, n]. An `initial` of stride 0 is one row for all, and it
 * may be C itself. `b` may be the address of all of B, as `packAll` leaves it.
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
  // With few rows the time goes into reading B.
  const nanoseconds = (m + 3) * n * (depth + 3) * MULTIPLY_ADD_NS;
  if (!wouldSpread(nanoseconds)) return multiplyPart(0, m, 0, n, n, depth, a, b, c, initial);
  if (m > n || (m >= TALL * heapThreads() && n * depth <= SHARED_FLOATS)) {
    const packed = typeof b === "number" ? b : packAll(b, n, depth, sharedPacking);
    spread(m, nanoseconds / m, (from, to) => {
      multiplyPart(from, to, 0, n, n, depth, a, packed, c, initial);
    }, STRIP);
  } else {
    spread(n, nanoseconds / n, (from, to) => {
      multiplyPart(0, m, from, to, n, depth, a, b, c, initial);
    }, 2 * PANEL);
  }
}

function multiplyPart(
  firstRow: number,
  endRow: number,
  firstColumn: number,
  endColumn: number,
  n: number,
  depth: number,
  a: Operand,
  b: Operand | number,
  c: Operand,
  initial?: Operand,
): void {
  const packed = typeof b === "number";
  for (let column = firstColumn, width; column < endColumn; column += width) {
    // A part may start and end inside the slabs of a B that is packed already.
    const skipped = packed ? column % SLAB_WIDTH : 0;
    width = Math.min(SLAB_WIDTH - skipped, endColumn - column);
    const slabWidth = packed ? Math.min(SLAB_WIDTH, n - column + skipped) : width;
    const slabRowBytes = 4 * roundUp(slabWidth, PANEL);
    const blockDepth = roundUp(BLOCK_FLOATS / width, SLAB_DEPTH);
    for (let start = 0; start < depth; start += blockDepth) {
      const end = Math.min(depth, start + blockDepth);
      const slabs = packed
        ? b + 4 * (column - skipped) * depth + start * slabRowBytes
        : packing.reserve((end - start) * slabRowBytes);
      if (!packed) packBlock(b, column, width, start, end, slabs);
      for (let row = firstRow; row < endRow;) {
        // A strip under four rows waits on its sums, so the last two strips share what is left.
        const left = endRow - row;
        const rows = left > STRIP && left < STRIP + 4 ? left >> 1 : Math.min(STRIP, left);
        const strip = multiplyStrip(a.transposed ? -rows : rows);
        const to = elementAddress(c, row, column);
        for (let k = start; k < end; k += SLAB_DEPTH) {
          const from = k === 0 ? initial : c;
          const slabDepth = Math.min(SLAB_DEPTH, end - k);
          strip(
            elementAddress(a, row, k),
            a.stride,
            slabs + (k - start) * slabRowBytes + 4 * skipped * slabDepth,
            slabDepth,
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
