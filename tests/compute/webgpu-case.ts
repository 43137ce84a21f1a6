/** What webgpu_test.ts runs in processes of their own, since a process has one back end. */
import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { backendStatus, readValues } from "../../core/compute/backend.ts";
import { DeviceError } from "../../core/compute/errors.ts";
import { linear } from "../../core/compute/ops/linear.ts";
import type { Gpu } from "../../core/compute/webgpu/device.ts";
import { readSafetensors, writeSafetensors } from "../../core/formats/safetensors.ts";
import { initWeights } from "../../core/nn/transformer/config.ts";
import { splitTensors, withPrefix } from "../../core/models/tensors.ts";
import { scratch, trainCopier } from "../nn/tiny.ts";

const product = (x = tf.tensor([[1, 2]])) => linear(x, tf.tensor([[3, 4]]));

async function failure(cause: (gpu: Gpu) => void) {
  const before = product();
  assert.deepEqual([...await readValues(before)], [11]);
  const pending = [product(), product()];
  cause(tf.backend() as Gpu);
  const reads = await Promise.allSettled(pending.map(readValues));
  for (const read of reads) {
    assert.ok(read.status === "rejected" && read.reason instanceof DeviceError);
  }
  await assert.rejects(async () => await readValues(tf.add(before, 1)), DeviceError);
  assert.deepEqual([...await readValues(product())], [11]);
}

const cases: Record<string, (...args: string[]) => unknown> = {
  status() {},
  invalid: () =>
    failure(({ device }) =>
      device.createBuffer({ size: 2 * device.limits.maxBufferSize, usage: GPUBufferUsage.STORAGE })
    ),
  lost: () => failure(({ device }) => device.destroy()),
  async train(file, first, end) {
    const [moments, weights] = first === "0"
      ? [{}, initWeights(scratch, 1)]
      : splitTensors((await readSafetensors(await Deno.readFile(file))).tensors, "moments/");
    const state = await trainCopier({ weights, moments }, Number(first), Number(end));
    const tensors = { ...state.weights, ...withPrefix(state.moments, "moments/") };
    await Deno.writeFile(file, await writeSafetensors(tensors));
    return state.losses;
  },
};

await backendStatus();
const result = await cases[Deno.args[0]](...Deno.args.slice(1));
console.log(JSON.stringify({ ...await backendStatus(), result }));
