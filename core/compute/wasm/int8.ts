/**
 * The int8 multiply. With an input x = least + step·q, as `quantiseInput` leaves it, and weights
 * w = scale·b,
 *
 *     Σ x·w = scale·(step·Σ q·b + Σ outlier·b) + least·Σ w.
 *
 * A panel is 8 rows of the matrix, in groups of 4 bytes from each. Its groups are dealt out over
 * four planes that lie far apart: decoding waits on memory, which delivers four streams faster than
 * one.
 */
import type * as tf from "@tensorflow/tfjs-core";
import type { PackedMatrix } from "../ops/matrix.ts";
import type { QuantisedRows } from "../quantisation.ts";
import { spread, Workspace } from "../threads/pool.ts";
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
import { address, allocate, Block, heap, heapThreads, roundUp } from "./heap.ts";
import { eachOutlier, LEAST, quantiseInput, ROW_HEADER, STEP } from "./int8-input.ts";
import { flavour, kernel, variants } from "./kernel.ts";
import { times } from "./lanes.ts";
import { operand } from "./linear.ts";
import { PANEL, storeRow } from "./matmul.ts";
import { copyHalfStep, multiplyPanel, WIDE, WIDE_DEPTH } from "./wide.ts";

const PLANES = 4;
const GROUP_BYTES = 4 * PANEL;
/** Rows are padded with zero weights to a whole round of the planes. */
const DEPTH_UNIT = 4 * PLANES;
/** How many bytes of weights all the input rows pass over before the next are read. */
const BLOCK_BYTES = 131_072;
/** What one multiply-add takes a core. */
const MULTIPLY_ADD_NS = 0.008;
/** Threads take rows of their own when each gets this many, and the matrix is at most this large. */
const [TALL, SHARED_BYTES] = [32, 2 ** 22];

/** The most rows, and the most sums, that wait to be scaled. */
const [BLOCK_ROWS, BLOCK_SUMS] = [240, 8_192];
const PAIR_OF_ONES = 0x10001;

/** Rows in a tile: a dot product that is not fused needs two more registers. */
const stripHeight = () => flavour.fusedDot ? 6 : flavour.relaxed ? 5 : 4;

/** sums[strips × height, width] = Σ q·b, reading the weights where they lie. */
const sumStrips = variants((depth: number) =>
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
const sumWide = kernel("sumBytesWide", (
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
const scaleSums = kernel("scaleSums", (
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

const [scaledRow, quantisedInput, waitingSums] = times(3, () => new Workspace());

export class PackedBytes implements PackedMatrix {
  readonly #block: Block;
  readonly #depth: number;
  readonly #planeBytes: number;
  /** Where each weight of a row lies, from the row's start. */
  readonly #offsets: Int32Array;

  constructor(
    { bytes, scales }: QuantisedRows,
    readonly shape: [number, number],
    /** As a layer that narrows usually does. */
    private readonly followsActivation = shape[1] > shape[0],
  ) {
    const [outputs, inputs] = shape;
    const padded = roundUp(outputs, WIDE);
    this.#depth = roundUp(inputs, DEPTH_UNIT);
    // The odd number of cache lines keeps the planes out of each other's cache sets.
    this.#planeBytes = padded * this.#depth / PLANES + 17 * 64;
    const offsets = this.#offsets = new Int32Array(inputs).map((_, k) =>
      (k >> 2) % PLANES * this.#planeBytes + (k >> 4) * GROUP_BYTES + k % 4
    );
    this.#block = new Block(PLANES * this.#planeBytes + 8 * padded);
    const { HEAP8, HEAPF32 } = heap();
    HEAP8.fill(0, this.#block.address, this.#block.address + this.#block.bytes);
    for (let row = 0; row < outputs; row++) {
      const start = this.#start(row);
      let sum = 0;
      for (let k = 0; k < inputs; k++) sum += HEAP8[start + offsets[k]] = bytes[row * inputs + k];
      HEAPF32[this.#scale(row) / 4] = scales[row];
      HEAPF32[this.#scale(row) / 4 + PANEL] = scales[row] * sum;
    }
  }

  /** The address of a row's first weight. */
  #start(row: number): number {
    return this.#block.address + (row - row % PANEL) * this.#depth / PLANES + 4 * (row % PANEL);
  }

  /** The address of a row's scale. */
  #scale(row: number): number {
    return this.#block.address + PLANES * this.#planeBytes + 8 * row - 4 * (row % PANEL);
  }

  /** sums[rows, width] = Σ q·b, for the quantised rows at `input`. */
  #sum(input: number, rows: number, column: number, width: number, sums: number): void {
    const [depth, height] = [this.#depth, stripHeight()];
    const weights = [this.#start(column), this.#planeBytes, width] as const;
    if (flavour.wide && rows > height + 2) {
      const run = roundUp(depth / 4 / Math.ceil(depth / 4 / WIDE_DEPTH), PLANES);
      return sumWide(input, rows, depth / 4, run, ...weights, sums, PAIR_OF_ONES);
    }
    const whole = rows - rows % height;
    if (whole) sumStrips(depth)(height)(input, whole / height, ...weights, sums, PAIR_OF_ONES);
    if (whole === rows) return;
    const [rest, to] = [input + whole * (ROW_HEADER + depth), sums + 4 * whole * width];
    sumStrips(depth)(rows - whole)(rest, 1, ...weights, to, PAIR_OF_ONES);
  }

  /** With `scales`, the address of a factor for each of its columns, x is a gradient. */
  multiply(x: tf.Tensor, addend?: tf.Tensor, scales = 0): tf.Tensor {
    const [rows] = x.shape;
    const [outputs, inputs] = this.shape;
    const rowBytes = ROW_HEADER + this.#depth;
    const result = allocate([rows, outputs]);
    const [floats, c, initial] = [address(x), address(result), addend && operand(addend)];
    // An activation's values are mostly near zero anyway.
    const outlierFactor = this.followsActivation && !scales ? 100 : 9;
    const input = quantisedInput.reserve(rows * rowBytes);
    spread(rows, inputs / 4, (from, to) => {
      const [source, target] = [floats + 4 * from * inputs, input + from * rowBytes];
      const scratch = scales && scaledRow.reserve(4 * inputs);
      quantiseInput(source, to - from, inputs, outlierFactor, target, rowBytes, scales, scratch);
    });

    // The work is laid out as bands of rows, end to end, and threads cut that between columns.
    const unit = rows >= TALL * heapThreads() && outputs * inputs <= SHARED_BYTES
      ? heapThreads()
      : 1;
    const height = roundUp(rows / roundUp(rows / BLOCK_ROWS, unit), stripHeight());
    const blockWidth = roundUp(Math.min(BLOCK_BYTES / this.#depth, BLOCK_SUMS / height), WIDE);
    const padded = roundUp(outputs, WIDE);
    // With few rows the time goes into reading the weights.
    const nanoseconds = (Math.min(rows, height) + 3) * inputs * MULTIPLY_ADD_NS;
    spread(Math.ceil(rows / height) * padded, nanoseconds, (from, to) => {
      const sums = waitingSums.reserve(4 * height * blockWidth);
      for (let width; from < to; from += width) {
        const [row, column] = [Math.floor(from / padded) * height, from % padded];
        const [band, count] = [input + row * rowBytes, Math.min(height, rows - row)];
        width = Math.min(blockWidth, to - from, padded - column);
        this.#sum(band, count, column, width, sums);
        scaleSums(
          band,
          count,
          this.#depth / 4,
          this.#start(column),
          this.#planeBytes,
          this.#scale(column),
          Math.min(width, outputs - column),
          sums,
          c + 4 * (row * outputs + column),
          outputs,
          initial ? initial.address + 4 * (row * initial.stride + column) : 0,
          initial?.stride ?? 0,
        );
      }
    }, WIDE);
    return result;
  }

  addRow(row: number, scale: number, sums: Float32Array, offset: number): void {
    const { HEAP8, HEAPF32 } = heap();
    const [start, offsets] = [this.#start(row), this.#offsets];
    const factor = scale * HEAPF32[this.#scale(row) / 4];
    for (let k = 0; k < offsets.length; k++) sums[offset + k] += factor * HEAP8[start + offsets[k]];
  }

  dispose(): void {
    this.#block.free();
  }
}
