import * as tf from "@tensorflow/tfjs-core";
import { defineOp } from "../op.ts";
import type { PackedMatrix } from "../ops/matrix.ts";
import { quantiseRows } from "../quantisation.ts";
import { PackedBytes } from "./int8.ts";
import { addendGradient } from "./linear.ts";

function transposed(values: Float32Array, rows: number, width: number): Float32Array {
  const result = new Float32Array(values.length);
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
  wasm: ({ x, addend }, { forward, backward }) => ({
    value: forward.multiply(x, addend),
    gradients: (dy) => ({
      x: () => backward.multiply(dy),
      addend: () => addendGradient(addend!, dy),
    }),
  }),
});

/** An int8 matrix that is not trained, but passes gradients back through an int8 transpose. */
export class FrozenBytes implements PackedMatrix {
  readonly forward: PackedBytes;
  readonly backward: PackedBytes;

  constructor(values: Float32Array, readonly shape: [number, number]) {
    const [outputs, inputs] = shape;
    this.forward = new PackedBytes(quantiseRows(values, inputs), shape);
    const columns = quantiseRows(transposed(values, outputs, inputs), outputs);
    this.backward = new PackedBytes(columns, [inputs, outputs]);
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
  }
}
