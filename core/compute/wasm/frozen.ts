import * as tf from "@tensorflow/tfjs-core";
import { defineOp } from "../op.ts";
import type { PackedMatrix } from "../ops/matrix.ts";
import type { QuantisedRows } from "../quantisation.ts";
import { Block, floatsAt } from "./heap.ts";
import { PackedBytes } from "./int8.ts";
import { addendGradient } from "./linear.ts";

function transposed(values: Int8Array, rows: number, width: number): Int8Array {
  const result = new Int8Array(values.length);
  for (let first = 0; first < rows; first += 16) {
    const end = Math.min(rows, first + 16);
    for (let column = 0; column < width; column++) {
      for (let row = first; row < end; row++) {
        result[column * rows + row] = values[row * width + column];
      }
    }
  }
  return result;
}

const multiply = defineOp<{ x: tf.Tensor; addend?: tf.Tensor }, FrozenBytes>({
  plain() {
    throw new Error("a packed matrix runs only on its own back end's kernels");
  },
  wasm: ({ x, addend }, { forward, backward, scales }) => ({
    value: forward.multiply(x, addend),
    gradients: (dy) => ({
      x: () => backward.multiply(dy, undefined, scales.address),
      addend: () => addendGradient(addend!, dy),
    }),
  }),
});

/**
 * An int8 matrix that is not trained, but passes gradients back through the transpose of its bytes.
 * The rows' scales go onto the gradient before that is quantised: a trained row may be many times
 * the size of another, and its output's gradient smaller to match.
 */
export class FrozenBytes implements PackedMatrix {
  readonly forward: PackedBytes;
  readonly backward: PackedBytes;
  readonly scales: Block;

  constructor(rows: QuantisedRows, readonly shape: [number, number], followsActivation?: boolean) {
    const [outputs, inputs] = shape;
    this.forward = new PackedBytes(shape, followsActivation).setRows(rows);
    const bytes = transposed(rows.bytes, outputs, inputs);
    const ones = new Float32Array(inputs).fill(1);
    this.backward = new PackedBytes([inputs, outputs]).setRows({ bytes, scales: ones });
    this.scales = new Block(4 * outputs);
    floatsAt(this.scales.address, outputs).set(rows.scales);
  }

  multiply(x: tf.Tensor, addend?: tf.Tensor): tf.Tensor {
    return multiply({ x, addend }, this);
  }

  addRow(row: number, scale: number, sums: Float32Array, offset: number): void {
    this.forward.addRow(row, scale, sums, offset);
  }

  dispose(): void {
    this.forward.dispose();
    this.backward.dispose();
    this.scales.free();
  }
}
