import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { readValues, ready } from "../../core/compute/backend.ts";
import { usePlainOps } from "../../core/compute/op.ts";
import { normalValues } from "../../core/compute/random.ts";
import { bestFlavour, useFlavour } from "../../core/compute/wasm/kernel.ts";
import { gradients } from "../../core/nn/optimiser.ts";

await ready();

// The one kernel that the stock WASM back end lacks for the gradient of `gather`.
tf.registerKernel({
  kernelName: "UnsortedSegmentSum",
  backendName: "wasm",
  kernelFunc({ inputs, attrs, backend }) {
    const { x, segmentIds } = inputs as Record<string, tf.TensorInfo>;
    const wasm = backend as tf.KernelBackend;
    const [values, ids] = [x, segmentIds].map(({ dataId }) =>
      wasm.readSync(dataId) as Float32Array
    );
    const shape = [attrs!.numSegments as number, ...x.shape.slice(1)];
    const width = values.length / ids.length;
    const sums = new Float32Array(shape[0] * width);
    for (let row = 0; row < ids.length; row++) {
      for (let i = 0; i < width; i++) sums[ids[row] * width + i] += values[row * width + i];
    }
    return { dataId: wasm.write(sums, shape, "float32"), shape, dtype: "float32" };
  },
});

let draws = 0;

export function random(shape: number[], deviation = 1): tf.Tensor {
  return tf.tensor(normalValues(tf.util.sizeFromShape(shape), deviation, draws++), shape);
}

/** `tolerance` is relative to the largest expected value. */
export function assertClose(
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  tolerance: number,
  what = "",
) {
  assert.equal(actual.length, expected.length, `${what}: length`);
  const limit = tolerance *
    Array.from(expected).reduce((max, x) => Math.max(max, Math.abs(x)), 0.05);
  for (let i = 0; i < expected.length; i++) {
    if (Math.abs(actual[i] - expected[i]) <= limit) continue;
    assert.fail(`${what}[${i}] is ${actual[i]}, not ${expected[i]} ± ${limit}`);
  }
}

/** Runs `check` with each flavour of the back end's kernels. */
export async function eachFlavour(check: (flavour: string) => unknown) {
  if (tf.getBackend() !== "wasm") return void await check(tf.getBackend());
  const best = bestFlavour();
  const flavours = {
    "plain SIMD": { relaxed: false, fusedDot: false, wide: false },
    "the other tiles": { ...best, fusedDot: false, wide: best.relaxed && !best.wide },
    "the host's best": best,
  };
  for (const [name, flavour] of Object.entries(flavours)) {
    useFlavour(flavour);
    await check(name);
  }
}

export async function plainly<Result>(run: () => Result): Promise<Awaited<Result>> {
  usePlainOps(true);
  try {
    return await run();
  } finally {
    usePlainOps(false);
  }
}

/** Checks an op's value, and its gradient for every input, against its plain definition. */
export async function checkOp<Inputs extends Record<string, tf.Tensor>>(
  inputs: Inputs,
  op: (inputs: Inputs) => tf.Tensor,
  { tolerance = 2e-5, differentiable = true } = {},
) {
  const tensorsBefore = tf.memory().numTensors - Object.keys(inputs).length;
  let dy: tf.Tensor | undefined;
  async function run() {
    const results: Record<string, tf.Tensor> = { value: tf.tidy(() => op(inputs)) };
    dy ??= random(results.value.shape);
    if (differentiable) {
      const pass = gradients(inputs, () => tf.sum(tf.mul(op(inputs), dy!)));
      Object.assign(results, pass.gradients, { loss: pass.loss });
    }
    const entries = Object.entries(results).filter(([name]) => name !== "loss");
    const values = await Promise.all(entries.map(([, tensor]) => readValues(tensor)));
    tf.dispose(results);
    return entries.map(([name, { shape }], index) => ({ name, shape, values: values[index] }));
  }
  const expected = await plainly(run);
  await eachFlavour(async (flavour) => {
    (await run()).forEach(({ name, shape, values }, index) => {
      assert.deepEqual(shape, expected[index].shape);
      assertClose(values, expected[index].values, tolerance, `${flavour}: ${name} [${shape}]`);
    });
  });
  tf.dispose([inputs, dy!]);
  assert.equal(tf.memory().numTensors, tensorsBefore, "tensors leaked");
}
