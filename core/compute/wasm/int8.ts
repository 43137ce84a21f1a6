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
  variable,
  vec,
  when,
} from "./assembler.ts";
import { address, allocate, Block, heap, heapThreads, roundUp } from "./heap.ts";
import { eachOutlier, LEAST, quantiseInput, ROW_HEADER, STEP } from "./int8-input.ts";
import { kernel, variants } from "./kernel.ts";
import { times } from "./lanes.ts";
import { operand } from "./linear.ts";
import { PANEL, storeTile } from "./matmul.ts";

const STRIP = 4;
const PLANES = 4;
const GROUP_BYTES = 4 * PANEL;
/** Rows are padded with zero weights to a whole round of the planes. */
const DEPTH_UNIT = 4 * PLANES;
/** How many bytes of weights all the input rows pass over before the next are read. */
const BLOCK_BYTES = 131_072;
/** What one multiply-add takes a core. */
const MULTIPLY_ADD_NS = 0.015;
/** Threads share out the rows when each gets this many, and the matrix is at most this large. */
const [TALL, SHARED_BYTES] = [32, 2 ** 22];

/** `factors` has, for each panel, its eight scales and then its eight sums of weights. */
const multiplyStrip = variants((depth: number) =>
  variants((rows: number) =>
    kernel(`multiplyBytes${rows}x${depth}`, (
      input: Int,
      panels: Int,
      planeBytes: Int,
      factors: Int,
      width: Int,
      c: Int,
      cStride: Int,
      addend: Int,
      addendStride: Int,
      pairOfOnes: Int,
    ) => {
      const rowBytes = ROW_HEADER + depth;
      const ones = hold(splat(pairOfOnes));
      const next = variable(panels);
      const widthBytes = hold(width.mul(4));
      loop(0, widthBytes, 4 * PANEL, (column) => {
        const tile = times(rows, () => times(2, () => variable(vec(0))));
        loop(input, input.add(depth), DEPTH_UNIT, (from) => {
          const group = variable(next);
          for (let plane = 0; plane < PLANES; plane++) {
            const b = times(2, (half) => hold(load(group, 16 * half)));
            tile.forEach((row, r) => {
              const q = hold(loadSplat(from, r * rowBytes + ROW_HEADER + 4 * plane));
              row.forEach((sum, half) => sum.set(b[half].dotBytes(q, sum, ones)));
            });
            group.set(group.add(planeBytes));
          }
          next.set(next.add(GROUP_BYTES));
        });
        const panel = hold(next.sub(PANEL * depth / PLANES));
        const own = hold(factors.add(column.mul(2)));
        tile.forEach((row, r) => {
          const header = hold(input.add(r * rowBytes));
          const [step, least] = [STEP, LEAST].map((field) => hold(loadSplat(header, field)));
          for (const sum of row) sum.set(sum.intToFloat().mul(step));
          eachOutlier(header, (value, k) => {
            const plane = k.shiftRight(2).and(PLANES - 1);
            const group = hold(
              panel.add(plane.mul(planeBytes)).add(k.shiftRight(4).mul(GROUP_BYTES)),
            );
            const bitsAbove = hold(int(24).sub(k.and(3).mul(8)));
            row.forEach((sum, half) => {
              const b = load(group, 16 * half).shiftLeft(bitsAbove).signedShiftRight(24);
              sum.set(b.intToFloat().mulAdd(value, sum));
            });
          });
          row.forEach((sum, half) => {
            sum.set(sum.mulAdd(load(own, 16 * half), least.mul(load(own, 32 + 16 * half))));
          });
        });
        when(addend, () =>
          tile.forEach((row, r) => {
            const from = hold(addend.at(addendStride.mul(r)).add(column));
            row.forEach((sum, half) => sum.set(sum.add(load(from, 16 * half))));
          }));
        storeTile(tile, hold(c.add(column)), hold(cStride.mul(4)), hold(widthBytes.sub(column)));
      });
    })
  )
);

const quantisedInput = new Workspace();

export class PackedBytes implements PackedMatrix {
  readonly #block: Block;
  readonly #depth: number;
  readonly #planeBytes: number;
  /** Where each weight of a row lies, from the row's start. */
  readonly #offsets: Int32Array;

  constructor({ bytes, scales }: QuantisedRows, readonly shape: [number, number]) {
    const [outputs, inputs] = shape;
    const padded = roundUp(outputs, PANEL);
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

  multiply(x: tf.Tensor, addend?: tf.Tensor): tf.Tensor {
    const [rows] = x.shape;
    const [outputs, inputs] = this.shape;
    const rowBytes = ROW_HEADER + this.#depth;
    const result = allocate([rows, outputs]);
    const input = quantisedInput.reserve(rows * rowBytes);
    const [floats, c, initial] = [address(x), address(result), addend && operand(addend)];
    // A layer that narrows follows an activation, whose values are mostly near zero anyway.
    const outlierFactor = inputs > outputs ? 100 : 9;
    function quantise(from: number, to: number) {
      const [source, target] = [floats + 4 * from * inputs, input + from * rowBytes];
      quantiseInput(source, to - from, inputs, outlierFactor, target, rowBytes);
    }
    const strips = multiplyStrip(this.#depth);
    const blockWidth = roundUp(BLOCK_BYTES / this.#depth, PANEL);
    const multiplyPart = (firstRow: number, endRow: number, first: number, end: number) => {
      for (let column = first; column < end; column += blockWidth) {
        for (let row = firstRow; row < endRow; row += STRIP) {
          strips(Math.min(STRIP, endRow - row))(
            input + row * rowBytes,
            this.#start(column),
            this.#planeBytes,
            this.#scale(column),
            Math.min(blockWidth, end - column),
            c + 4 * (row * outputs + column),
            outputs,
            initial ? initial.address + 4 * (row * initial.stride + column) : 0,
            initial?.stride ?? 0,
            0x10001,
          );
        }
      }
    };
    if (rows >= TALL * heapThreads() && outputs * inputs <= SHARED_BYTES) {
      spread(rows, outputs * inputs * MULTIPLY_ADD_NS, (from, to) => {
        quantise(from, to);
        multiplyPart(from, to, 0, outputs);
      }, STRIP);
    } else {
      spread(rows, inputs / 2, quantise);
      // With few rows the time goes into reading the weights.
      spread(outputs, (rows + 2) * inputs * MULTIPLY_ADD_NS, (from, to) => {
        multiplyPart(0, rows, from, to);
      }, 2 * PANEL);
    }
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
