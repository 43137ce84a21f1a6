/**
 * The int8 multiply. With an input x = least + step·q, as `quantiseInput` leaves it, and weights
 * w = scale·b,
 *
 *     Σ x·w = scale·(step·Σ q·b + Σ outlier·b) + least·Σ w.
 */
import type * as tf from "@tensorflow/tfjs-core";
import type { PackedMatrix } from "../ops/matrix.ts";
import type { QuantisedRows } from "../quantisation.ts";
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
import { address, allocate, Block, heap, kernel, roundUp, variants, Workspace } from "./heap.ts";
import { eachOutlier, LEAST, quantiseInput, ROW_HEADER, STEP } from "./int8-input.ts";
import { times } from "./lanes.ts";
import { operand } from "./linear.ts";
import { PANEL, storeTile } from "./matmul.ts";

const STRIP = 4;
/** Rows are padded with zero weights to a multiple of this. */
const DEPTH_UNIT = 16;
/** A panel starts with its eight scales and eight sums of weights; then come 4 bytes a column. */
const PANEL_HEADER = 64;
/** How many bytes of weights all the input rows pass over before the next are read. */
const BLOCK_BYTES = 131_072;

const multiplyStrip = variants((depth: number) =>
  variants((rows: number) =>
    kernel(`multiplyBytes${rows}x${depth}`, (
      input: Int,
      panels: Int,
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
        const panel = hold(next);
        const tile = times(rows, () => times(2, () => variable(vec(0))));
        loop(input, input.add(depth), DEPTH_UNIT, (from) => {
          for (let k = 0; k < DEPTH_UNIT; k += 4) {
            const b = times(2, (half) => hold(load(next, PANEL_HEADER + PANEL * k + 16 * half)));
            tile.forEach((row, r) => {
              const q = hold(loadSplat(from, r * rowBytes + ROW_HEADER + k));
              row.forEach((sum, half) => sum.set(b[half].dotBytes(q, sum, ones)));
            });
          }
          next.set(next.add(PANEL * DEPTH_UNIT));
        });
        next.set(next.add(PANEL_HEADER));
        tile.forEach((row, r) => {
          const header = hold(input.add(r * rowBytes));
          const [step, least] = [STEP, LEAST].map((field) => hold(loadSplat(header, field)));
          for (const sum of row) sum.set(sum.intToFloat().mul(step));
          eachOutlier(header, (value, index) => {
            const four = hold(panel.add(index.and(-4).mul(PANEL)));
            const bitsAbove = hold(int(24).sub(index.and(3).mul(8)));
            row.forEach((sum, half) => {
              const b = load(four, PANEL_HEADER + 16 * half).shiftLeft(bitsAbove).signedShiftRight(
                24,
              );
              sum.set(b.intToFloat().mulAdd(value, sum));
            });
          });
          row.forEach((sum, half) => {
            sum.set(sum.mulAdd(load(panel, 16 * half), least.mul(load(panel, 32 + 16 * half))));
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
  readonly #panelBytes: number;

  constructor({ bytes, scales }: QuantisedRows, readonly shape: [number, number]) {
    const [outputs, inputs] = shape;
    this.#depth = roundUp(inputs, DEPTH_UNIT);
    this.#panelBytes = PANEL_HEADER + PANEL * this.#depth;
    this.#block = new Block(Math.ceil(outputs / PANEL) * this.#panelBytes);
    const { HEAP8, HEAPF32 } = heap();
    HEAP8.fill(0, this.#block.address, this.#block.address + this.#block.bytes);
    for (let row = 0; row < outputs; row++) {
      const start = this.#start(row);
      let sum = 0;
      for (let k = 0; k < inputs; k++) {
        sum += HEAP8[start + PANEL_HEADER + PANEL * (k & -4) + (k & 3)] = bytes[row * inputs + k];
      }
      HEAPF32[start / 4] = scales[row];
      HEAPF32[start / 4 + PANEL] = scales[row] * sum;
    }
  }

  /** The address of a row's scale; all else of the row is at a fixed distance from it. */
  #start(row: number): number {
    return this.#block.address + Math.floor(row / PANEL) * this.#panelBytes + 4 * (row % PANEL);
  }

  multiply(x: tf.Tensor, addend?: tf.Tensor): tf.Tensor {
    const [rows] = x.shape;
    const [outputs, inputs] = this.shape;
    const rowBytes = ROW_HEADER + this.#depth;
    const input = quantisedInput.reserve(rows * rowBytes);
    // A layer that narrows follows an activation, whose values are mostly near zero anyway.
    const outlierFactor = inputs > outputs ? 100 : 9;
    quantiseInput(address(x), rows, inputs, outlierFactor, input, rowBytes);

    const result = allocate([rows, outputs]);
    const c = address(result);
    const from = addend && operand(addend);
    const strips = multiplyStrip(this.#depth);
    const blockWidth = PANEL * Math.ceil(BLOCK_BYTES / this.#panelBytes);
    for (let column = 0; column < outputs; column += blockWidth) {
      const width = Math.min(blockWidth, outputs - column);
      for (let row = 0; row < rows; row += STRIP) {
        strips(Math.min(STRIP, rows - row))(
          input + row * rowBytes,
          this.#start(column),
          width,
          c + 4 * (row * outputs + column),
          outputs,
          from ? from.address + 4 * (row * from.stride + column) : 0,
          from?.stride ?? 0,
          0x10001,
        );
      }
    }
    return result;
  }

  addRow(row: number, scale: number, sums: Float32Array, offset: number): void {
    const { HEAP8, HEAPF32 } = heap();
    const start = this.#start(row);
    const factor = scale * HEAPF32[start / 4];
    for (let k = 0; k < this.shape[1]; k++) {
      sums[offset + k] += factor * HEAP8[start + PANEL_HEADER + PANEL * (k & -4) + (k & 3)];
    }
  }

  dispose(): void {
    this.#block.free();
  }
}
