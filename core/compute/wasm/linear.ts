import * as tf from "@tensorflow/tfjs-core";
import { type Implementation, sides } from "../op.ts";
import type { LinearInputs } from "../ops/linear.ts";
import type { PackedMatrix } from "../ops/matrix.ts";
import { spread } from "../threads/pool.ts";
import { type Int, loop } from "./assembler.ts";
import { allocateZeros } from "./fill.ts";
import { address, allocate, Block, floatsAt, heap, roundUp } from "./heap.ts";
import { kernel } from "./kernel.ts";
import { eachLanes } from "./lanes.ts";
import { multiply, type Operand, packBlock, PANEL, SLAB_DEPTH, SLAB_WIDTH } from "./matmul.ts";

/** A vector counts as the same row over and over. */
export function operand(tensor: tf.Tensor, transposed = false): Operand {
  return { address: address(tensor), stride: tensor.shape[1] ?? 0, transposed };
}

function product(
  m: number,
  n: number,
  depth: number,
  a: Operand,
  b: Operand | number,
  addend?: tf.Tensor,
) {
  const c = allocate([m, n]);
  multiply(m, n, depth, a, b, operand(c), addend && operand(addend));
  return c;
}

const addRows = kernel("addRows", (x: Int, rows: Int, stride: Int, width: Int, sums: Int) => {
  loop(x, x.at(rows.mul(stride)), stride.mul(4), (row) => {
    eachLanes(width, (at) => at.store(sums, at.load(sums).add(at.load(row))));
  });
});

export function sumRows(matrix: tf.Tensor, shape = matrix.shape.slice(1)): tf.Tensor {
  const [rows, width] = sides(matrix);
  const sums = allocateZeros(shape);
  const [x, y] = [matrix, sums].map(address);
  spread(width, rows / 8, (from, to) => {
    addRows(x + 4 * from, rows, width, to - from, y + 4 * from);
  }, 128);
  return sums;
}

export const addendGradient = (addend: tf.Tensor, dy: tf.Tensor): tf.Tensor =>
  addend.rank === 2 ? tf.clone(dy) : sumRows(dy);

export const linear: Implementation<LinearInputs, void> = ({ x, weight, addend }) => {
  const [rows, inputs] = sides(x);
  const [outputs] = sides(weight);
  return {
    value: product(rows, outputs, inputs, operand(x), operand(weight, true), addend),
    saved: [x, weight],
    gradients: (dy) => ({
      x: () => product(rows, inputs, outputs, operand(dy), operand(weight)),
      weight: () => product(outputs, inputs, rows, operand(dy, true), operand(x)),
      addend: () => addendGradient(addend!, dy),
    }),
  };
};

/** An f32 matrix that is packed once instead of at every multiply. */
export class PackedFloats implements PackedMatrix {
  readonly #block: Block;

  constructor(values: Float32Array, readonly shape: [number, number]) {
    const [outputs, inputs] = shape;
    this.#block = new Block(4 * roundUp(outputs, PANEL) * inputs);
    const staging = new Block(4 * SLAB_WIDTH * inputs);
    const rows = { address: staging.address, stride: inputs, transposed: true };
    for (let first = 0; first < outputs; first += SLAB_WIDTH) {
      const part = values.subarray(first * inputs, (first + SLAB_WIDTH) * inputs);
      floatsAt(staging.address, part.length).set(part);
      packBlock(rows, 0, part.length / inputs, 0, inputs, this.#block.address + 4 * first * inputs);
    }
    staging.free();
  }

  multiply(x: tf.Tensor, addend?: tf.Tensor): tf.Tensor {
    return product(x.shape[0], ...this.shape, operand(x), this.#block.address, addend);
  }

  addRow(row: number, scale: number, sums: Float32Array, offset: number): void {
    const [outputs, inputs] = this.shape;
    const first = row - row % SLAB_WIDTH;
    const slabWidth = roundUp(Math.min(SLAB_WIDTH, outputs - first), PANEL);
    const packed = heap().HEAPF32;
    for (let start = 0; start < inputs; start += SLAB_DEPTH) {
      const depth = Math.min(SLAB_DEPTH, inputs - start);
      const slab = this.#block.address / 4 + first * inputs + start * slabWidth;
      const top = slab + (row - first - row % PANEL) * depth + row % PANEL;
      for (let k = 0; k < depth; k++) sums[offset + start + k] += scale * packed[top + PANEL * k];
    }
  }

  dispose(): void {
    this.#block.free();
  }
}
