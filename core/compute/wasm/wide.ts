/**
 * Tiles of 16 columns, for V8's revectoriser. It joins pairs of 128-bit operations into 256-bit
 * ones, but only where no bounds check lies between them. So a panel of B is copied to the fixed
 * address, and sums pass through there on their way in and out. Sums are taken in the same order as
 * in the narrow tiles, so the results have the same bits.
 */
import {
  block,
  fixed,
  hold,
  type Int,
  type IntLike,
  load,
  loadSplat,
  loop,
  store,
  variable,
  type Vec,
  vec,
  when,
} from "./assembler.ts";
import { times } from "./lanes.ts";

export const WIDE = 16;
/** The most steps in a panel. Each is unrolled, and many more overflow the instruction cache. */
export const WIDE_DEPTH = 128;
const STEP_BYTES = 4 * WIDE;
const SUMS = WIDE_DEPTH * STEP_BYTES;

/** Copies 32 bytes to the left (0) or right (1) half of a step of the panel. */
export function copyHalfStep(from: Int, step: Int, half: number): void {
  const to = hold(fixed.add(step.mul(STEP_BYTES)));
  for (const offset of [0, 16]) store(to, load(from, offset), 32 * half + offset);
}

export interface Strips {
  /** Rows in a tile. Their sums, a step of B and an element of A must fit 16 registers. */
  height: number;
  /** `depth` is a multiple of this. */
  depthUnit: number;
  transposed: boolean;
  accumulate(a: Vec, b: Vec, sum: Vec): Vec;
}

/** A matrix of 4-byte elements: its address, and the bytes between its rows as they are stored. */
type Matrix = [Int, IntLike];

/** C[rows, 16] = initial + A[rows, depth]·panel. `initial` is at 0 to start from zeros. */
export function multiplyPanel(
  { height, depthUnit, transposed, accumulate }: Strips,
  rows: Int,
  depth: Int,
  a: Matrix,
  c: Matrix,
  initial: Matrix,
): void {
  loop(0, rows, height, (first) => {
    /** The last strip reads its last row in place of those that it lacks. */
    const rowOf = ([start, stride]: Matrix, r: number) =>
      hold(start.add(first.add(r).min(rows.sub(1)).mul(stride)));
    const tile = times(height, () => times(4, () => variable(vec(0))));
    const eachSum = (visit: (sum: (typeof tile)[0][0], offset: number) => void) =>
      tile.flat().forEach((sum, index) => visit(sum, SUMS + 16 * index));
    when(initial[0], () =>
      tile.forEach((row, r) => {
        const from = rowOf(initial, r);
        const values = times(4, (i) => hold(load(from, 16 * i)));
        // The revectoriser gives up at a checked load, but joins any two lane replacements.
        const lanes = values.map((value) => hold(value.firstLane()));
        row.forEach((sum, i) => sum.set(values[i].withFirstLane(lanes[i])));
      }));
    const column = variable(a[0].at(first));
    const starts = transposed ? [] : times(height, (r) => rowOf(a, r));
    block((leaveIf) =>
      times(WIDE_DEPTH, (k) => {
        if (k > 0 && k % depthUnit === 0) leaveIf(depth.equals(k));
        const b = times(4, (i) => hold(load(fixed, STEP_BYTES * k + 16 * i)));
        tile.forEach((row, r) => {
          const element = hold(transposed ? loadSplat(column, 4 * r) : loadSplat(starts[r], 4 * k));
          row.forEach((sum, i) => sum.set(accumulate(element, b[i], sum)));
        });
        if (transposed) column.set(column.add(a[1]));
      })
    );
    eachSum((sum, offset) => store(fixed, sum, offset));
    // The real last row is stored after its stand-ins.
    for (let r = height - 1; r >= 0; r--) {
      const to = rowOf(c, r);
      times(4, (i) => store(to, load(fixed, SUMS + STEP_BYTES * r + 16 * i), 16 * i));
    }
  });
}
