/**
 * The f32 matrix multiply, C = initial + A·B, for either operand in either layout.
 *
 * B is packed into slabs of 64 rows by 512 columns, each a run of panels 8 columns wide. A strip of
 * 6 rows of A is copied to the fixed address, and multiplied by each panel of a slab with the 6×8
 * tile of C in registers. Every element is summed in the order of k, so a row's result does not
 * depend on the rows beside it. Reads may overrun an operand by under 64 bytes, which stay inside
 * the heap; what they find reaches no result.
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
import { flavour, kernel, variants } from "./kernel.ts";
import { times, transpose } from "./lanes.ts";
import { copyHalfStep, multiplyPanel, WIDE, WIDE_DEPTH } from "./wide.ts";

export const STRIP = 6;
export const PANEL = 8;
export const SLAB_DEPTH = 64;
export const SLAB_WIDTH = 512;
/** How many floats of B are packed at a time: half of a small L2 cache. */
const BLOCK_FLOATS = 65_536;
/** How many rows of A pass over a wide panel before the next is copied. */
const WIDE_ROWS = 96;
const TOGETHER_FLOATS = 1_024;

/** A matrix on the heap. `stride` is in floats, between the rows as they are stored. */
export interface Operand {
  address: number;
  stride: number;
  transposed?: boolean;
}

export const fromRow = (matrix: Operand, row: number): Operand => (
  { ...matrix, address: matrix.address + 4 * row * matrix.stride }
);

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

/** Stores a row of vectors, of which only `bytes` bytes may lie inside the matrix. */
export function storeRow(row: Vec[], to: Int, bytes: Int): void {
  const spill = 30_720;
  when(
    bytes.atLeast(16 * row.length),
    () => row.forEach((sum, i) => store(to, sum, 16 * i)),
    () => {
      row.forEach((sum, i) => store(fixed, sum, spill + 16 * i));
      loop(0, bytes, 4, (offset) => store(to.add(offset), loadInt(fixed.add(offset), spill)));
    },
  );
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
    strips: Int,
    slab: Int,
    depth: Int,
    width: Int,
    c: Int,
    cStride: Int,
    initial: Int,
    initialStride: Int,
  ) => {
    const [rows, transposed] = [Math.abs(signedRows), signedRows < 0];
    const widthBytes = hold(width.mul(4));
    loop(0, strips.mul(rows), rows, (first) => {
      const strip = hold(a.at(transposed ? first : first.mul(aStride)));
      const elementOfA = copyStrip(strip, aStride, depth, rows, transposed);
      loop(0, widthBytes, 4 * PANEL, (column) => {
        const panel = hold(slab.add(column.mul(depth)));
        const tile = times(rows, () => times(2, () => variable(vec(0))));
        when(initial, () =>
          tile.forEach((row, r) => {
            const from = hold(initial.at(initialStride.mul(first.add(r))).add(column));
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
        const bytes = hold(widthBytes.sub(column));
        tile.forEach((row, r) =>
          storeRow(row, hold(c.at(cStride.mul(first.add(r))).add(column)), bytes)
        );
      });
    });
  })
);

/** Multiplies by the first `width` columns of two slabs, the second of which may have no depth. */
const multiplyWide = variants((transposed: boolean) =>
  kernel(`multiplyWide${transposed ? "Transposed" : ""}`, (
    a: Int,
    aStride: Int,
    rows: Int,
    slab: Int,
    nextSlab: Int,
    depth: Int,
    width: Int,
    c: Int,
    cStride: Int,
    initial: Int,
    initialStride: Int,
  ) => {
    const accumulate = (a: Vec, b: Vec, sum: Vec) => a.mulAdd(b, sum);
    const firstDepth = hold(depth.min(SLAB_DEPTH));
    const slabs = [[slab, firstDepth], [nextSlab, hold(depth.sub(firstDepth))]];
    loop(0, width, WIDE, (column) => {
      slabs.forEach(([start, slabDepth], index) => {
        const panels = times(2, (half) => hold(start.at(column.add(half * PANEL).mul(slabDepth))));
        loop(0, slabDepth, 1, (k) => {
          const step = k.add(index * SLAB_DEPTH);
          panels.forEach((panel, half) => copyHalfStep(hold(panel.at(k.mul(PANEL))), step, half));
        });
      });
      multiplyPanel(
        { height: STRIP, depthUnit: 1, transposed, accumulate },
        rows,
        depth,
        [a, hold(aStride.mul(4))],
        [c.at(column), cStride.mul(4)],
        [hold(initial.at(column).mul(initial.atLeast(1))), initialStride.mul(4)],
      );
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
export const MULTIPLY_ADD_NS = 0.03;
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
    const blockDepth = roundUp(BLOCK_FLOATS / width, WIDE_DEPTH);
    for (let start = 0; start < depth; start += blockDepth) {
      const end = Math.min(depth, start + blockDepth);
      const slabs = packed
        ? b + 4 * (column - skipped) * depth + start * slabRowBytes
        : packing.reserve((end - start) * slabRowBytes);
      if (!packed) packBlock(b, column, width, start, end, slabs);
      /** The slab that starts at row k, from a column of this part on. */
      const slabAt = (k: number, first: number) =>
        slabs + (k - start) * slabRowBytes + 4 * (skipped + first) * Math.min(SLAB_DEPTH, end - k);
      // A wide tile pays for its way through the fixed address only over many rows and steps.
      const paysWide = flavour.wide && endRow - firstRow >= 2 * STRIP && depth > WIDE;
      const wide = paysWide ? width - width % WIDE : 0;
      for (let row = firstRow; wide && row < endRow; row += WIDE_ROWS) {
        for (let k = start; k < end; k += WIDE_DEPTH) {
          const from = k === 0 ? initial : c;
          multiplyWide(!!a.transposed)(
            elementAddress(a, row, k),
            a.stride,
            Math.min(WIDE_ROWS, endRow - row),
            slabAt(k, 0),
            slabAt(k + SLAB_DEPTH, 0),
            Math.min(WIDE_DEPTH, end - k),
            wide,
            elementAddress(c, row, column),
            c.stride,
            from ? elementAddress(from, row, column) : 0,
            from?.stride ?? 0,
          );
        }
      }
      for (let row = firstRow; wide < width && row < endRow;) {
        // A strip under four rows waits on its sums, so the last two strips share what is left.
        const left = endRow - row;
        const rows = left > STRIP && left < STRIP + 4 ? left >> 1 : Math.min(STRIP, left);
        // As many strips as keep their part of C in the first cache go through each slab together.
        const together = end - start > SLAB_DEPTH
          ? Math.ceil(TOGETHER_FLOATS / STRIP / width)
          : left;
        const strips = Math.max(1, Math.min(together, Math.floor((left - 4) / STRIP)));
        const multiplyStrips = multiplyStrip(a.transposed ? -rows : rows);
        for (let k = start; k < end; k += SLAB_DEPTH) {
          const from = k === 0 ? initial : c;
          multiplyStrips(
            elementAddress(a, row, k),
            a.stride,
            strips,
            slabAt(k, wide),
            Math.min(SLAB_DEPTH, end - k),
            width - wide,
            elementAddress(c, row, column + wide),
            c.stride,
            from ? elementAddress(from, row, column + wide) : 0,
            from?.stride ?? 0,
          );
        }
        row += strips * rows;
      }
    }
  }
}
