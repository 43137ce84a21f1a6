/**
 * The int8 multiply's kernels. With an input x = least + step·q, as `quantiseInput` leaves it, and
 * weights w = scale·b,
 *
 *     Σ x·w = scale·(step·Σ q·b + Σ outlier·b) + least·Σ w.
 *
 * A panel is 8 rows of the matrix, in groups of 4 bytes from each. Its groups are dealt out over
 * four planes that lie far apart: decoding waits on memory, which delivers four streams faster than
 * one.
 */
import {
  hold,
  type Int,
  int,
  load,
  loadSplat,
  loop,
  splat,
  store,
  variable,
  type Vec,
  vec,
  when,
} from "./assembler.ts";
import { eachOutlier, LEAST, ROW_HEADER, STEP } from "./int8-input.ts";
import { flavour, kernel, variants } from "./kernel.ts";
import { times } from "./lanes.ts";
import { PANEL, storeRow } from "./matmul.ts";
import { copyHalfStep, multiplyPanel, WIDE } from "./wide.ts";

export const PLANES = 4;
export const GROUP_BYTES = 4 * PANEL;
/** Rows are padded with zero weights to a whole round of the planes. */
export const DEPTH_UNIT = 4 * PLANES;

/** Rows in a tile: a dot product that is not fused needs two more registers. */
export const stripHeight = () => flavour.fusedDot ? 6 : flavour.relaxed ? 5 : 4;

/** sums[strips × height, width] = Σ q·b, reading the weights where they lie. */
export const sumStrips = variants((depth: number) =>
  variants((height: number) =>
    kernel(`sumBytes${height}x${depth}`, (
      input: Int,
      strips: Int,
      panels: Int,
      planeBytes: Int,
      width: Int,
      sums: Int,
      pairOfOnes: Int,
    ) => {
      const rowBytes = ROW_HEADER + depth;
      const ones = hold(splat(pairOfOnes));
      // A fused dot product waits for its sum, so a low tile keeps several sets of them.
      const sets = flavour.fusedDot ? Math.min(PLANES, Math.floor(6 / height)) : 1;
      loop(0, strips.mul(height), height, (first) => {
        const [start, next] = [hold(input.add(first.mul(rowBytes))), variable(panels)];
        loop(0, width, PANEL, (column) => {
          const tiles = times(sets, () => times(height, () => times(2, () => variable(vec(0)))));
          loop(start, start.add(depth), DEPTH_UNIT, (from) => {
            const group = variable(next);
            for (let plane = 0; plane < PLANES; plane++) {
              const b = times(2, (half) => hold(load(group, 16 * half)));
              tiles[plane % sets].forEach((row, r) => {
                const q = hold(loadSplat(from, r * rowBytes + ROW_HEADER + 4 * plane));
                row.forEach((sum, half) => sum.set(b[half].dotBytes(q, sum, ones)));
              });
              group.set(group.add(planeBytes));
            }
            next.set(next.add(GROUP_BYTES));
          });
          times(height, (r) => {
            const to = hold(sums.at(first.add(r).mul(width).add(column)));
            const total = (half: number) =>
              tiles.map((tile): Vec => tile[r][half]).reduce((a, b) => a.intAdd(b));
            times(2, (half) => store(to, total(half), 16 * half));
          });
        });
      });
    })
  )
);

/** The same sums for any number of rows, in wide tiles. `run` groups are taken at a time. */
export const sumWide = kernel("sumBytesWide", (
  input: Int,
  rows: Int,
  groups: Int,
  run: Int,
  panels: Int,
  planeBytes: Int,
  width: Int,
  sums: Int,
  pairOfOnes: Int,
) => {
  const ones = hold(splat(pairOfOnes));
  const accumulate = (q: Vec, b: Vec, sum: Vec) => b.dotBytes(q, sum, ones);
  loop(0, groups, run, (first) => {
    const depth = hold(groups.sub(first).min(run));
    loop(0, width, WIDE, (column) => {
      const starts = times(2, (half) => hold(panels.add(column.add(half * PANEL).mul(groups))));
      loop(0, depth, PLANES, (step) => {
        starts.forEach((start, half) => {
          const group = variable(start.add(first.add(step).mul(GROUP_BYTES / PLANES)));
          for (let plane = 0; plane < PLANES; plane++) {
            copyHalfStep(group, step.add(plane), half);
            group.set(group.add(planeBytes));
          }
        });
      });
      multiplyPanel(
        { height: stripHeight(), depthUnit: PLANES, transposed: false, accumulate },
        rows,
        depth,
        [input.at(first).add(ROW_HEADER), groups.mul(4).add(ROW_HEADER)],
        [sums.at(column), width.mul(4)],
        [hold(sums.at(column).mul(first.atLeast(1))), width.mul(4)],
      );
    });
  });
});

/** `factors` has, for each panel, its eight scales and then its eight sums of weights. */
export const scaleSums = kernel("scaleSums", (
  input: Int,
  rows: Int,
  groups: Int,
  panels: Int,
  planeBytes: Int,
  factors: Int,
  width: Int,
  sums: Int,
  c: Int,
  cStride: Int,
  addend: Int,
  addendStride: Int,
) => {
  const next = variable(sums);
  loop(0, rows, 1, (index) => {
    const header = hold(input.add(index.mul(groups.mul(4).add(ROW_HEADER))));
    const [step, least] = [STEP, LEAST].map((field) => hold(loadSplat(header, field)));
    const [to, from] = [hold(c.at(cStride.mul(index))), hold(addend.at(addendStride.mul(index)))];
    loop(0, width, WIDE, (column) => {
      const row = times(4, (i) => variable(load(next, 16 * i).intToFloat().mul(step)));
      next.set(next.add(4 * WIDE));
      const panel = hold(panels.add(column.mul(groups)));
      eachOutlier(header, (value, k) => {
        const plane = k.shiftRight(2).and(PLANES - 1);
        const left = hold(panel.add(plane.mul(planeBytes)).add(k.shiftRight(4).mul(GROUP_BYTES)));
        const halves = [left, hold(left.add(groups.mul(PANEL)))];
        const bitsAbove = hold(int(24).sub(k.and(3).mul(8)));
        row.forEach((sum, i) => {
          const b = load(halves[i >> 1], 16 * (i % 2)).shiftLeft(bitsAbove).signedShiftRight(24);
          sum.set(b.intToFloat().mulAdd(value, sum));
        });
      });
      const own = hold(factors.at(column.mul(2)));
      row.forEach((sum, i) => {
        const offset = 64 * (i >> 1) + 16 * (i % 2);
        sum.set(sum.mulAdd(load(own, offset), least.mul(load(own, offset + 32))));
      });
      when(addend, () => row.forEach((sum, i) => sum.set(sum.add(load(from.at(column), 16 * i)))));
      storeRow(row, hold(to.at(column)), hold(width.sub(column).mul(4)));
    });
  });
});
