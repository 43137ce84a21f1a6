/** An int8 matrix, laid out as int8-kernels.ts describes, and how its multiply is cut into blocks. */
import type * as tf from "@tensorflow/tfjs-core";
import type { PackedMatrix } from "../ops/matrix.ts";
import type { QuantisedRows } from "../quantisation.ts";
import { spread, Workspace } from "../threads/pool.ts";
import { address, allocate, Block, heap, heapThreads, roundUp } from "./heap.ts";
import { quantiseInput, ROW_HEADER } from "./int8-input.ts";
import {
  DEPTH_UNIT,
  GROUP_BYTES,
  PLANES,
  scaleSums,
  stripHeight,
  sumStrips,
  sumWide,
} from "./int8-kernels.ts";
import { flavour } from "./kernel.ts";
import { times } from "./lanes.ts";
import { operand } from "./linear.ts";
import { PANEL } from "./matmul.ts";
import { WIDE, WIDE_DEPTH } from "./wide.ts";

/** How many bytes of weights all the input rows pass over before the next are read. */
const BLOCK_BYTES = 131_072;
/** What one multiply-add takes a core. */
const MULTIPLY_ADD_NS = 0.008;
/** Threads take rows of their own when each gets this many, and the matrix is at most this large. */
const [TALL, SHARED_BYTES] = [32, 2 ** 22];

/** The most rows, and the most sums, that wait to be scaled. */
const [BLOCK_ROWS, BLOCK_SUMS] = [240, 8_192];
const PAIR_OF_ONES = 0x10001;

const [scaledRow, quantisedInput, waitingSums] = times(3, () => new Workspace());

export class PackedBytes implements PackedMatrix {
  readonly #block: Block;
  readonly #depth: number;
  readonly #planeBytes: number;
  /** Where each weight of a row lies, from the row's start. */
  readonly #offsets: Int32Array;

  /** All zeros, until its rows are set. */
  constructor(
    readonly shape: [number, number],
    /** As a layer that narrows usually does. */
    private readonly followsActivation = shape[1] > shape[0],
  ) {
    const [outputs, inputs] = shape;
    const padded = roundUp(outputs, WIDE);
    this.#depth = roundUp(inputs, DEPTH_UNIT);
    // The odd number of cache lines keeps the planes out of each other's cache sets.
    this.#planeBytes = padded * this.#depth / PLANES + 17 * 64;
    this.#offsets = new Int32Array(inputs).map((_, k) =>
      (k >> 2) % PLANES * this.#planeBytes + (k >> 4) * GROUP_BYTES + k % 4
    );
    this.#block = new Block(PLANES * this.#planeBytes + 8 * padded);
    heap().HEAP8.fill(0, this.#block.address, this.#block.address + this.#block.bytes);
  }

  /** Four weights that follow each other lie together, so they are copied as one word. */
  setRows({ bytes, scales }: QuantisedRows, first = 0): this {
    const [[, inputs], offsets, { HEAP32, HEAPF32 }] = [this.shape, this.#offsets, heap()];
    const words = new Int32Array(Math.ceil(inputs / 4));
    const weights = new Int8Array(words.buffer);
    for (let row = 0; row < scales.length; row++) {
      weights.set(bytes.subarray(row * inputs, (row + 1) * inputs));
      const start = this.#start(first + row);
      let sum = 0;
      for (let k = 0; k < words.length; k++) {
        const word = HEAP32[(start + offsets[4 * k]) >>> 2] = words[k];
        sum += (word << 24 >> 24) + (word << 16 >> 24) + (word << 8 >> 24) + (word >> 24);
      }
      HEAPF32[this.#scale(first + row) / 4] = scales[row];
      HEAPF32[this.#scale(first + row) / 4 + PANEL] = scales[row] * sum;
    }
    return this;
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
      while (from < to) {
        const [row, column] = [Math.floor(from / padded) * height, from % padded];
        const [band, count] = [input + row * rowBytes, Math.min(height, rows - row)];
        const width = Math.min(blockWidth, to - from, padded - column);
        from += width;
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
