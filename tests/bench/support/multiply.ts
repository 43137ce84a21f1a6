import * as tf from "@tensorflow/tfjs-core";
import { ready } from "../../../core/compute/backend.ts";
import { address, settle } from "../../../core/compute/wasm/heap.ts";
import { multiply } from "../../../core/compute/wasm/matmul.ts";
import { onOneCore } from "./measure.ts";

export interface Product {
  batch?: number;
  m: number;
  n: number;
  k: number;
  transposeA?: boolean;
  transposeB?: boolean;
}

export const SQUARE = { m: 512, n: 512, k: 512 };

export const gigaflops = ({ batch = 1, m, n, k }: Product, ms: number) =>
  2e-6 * batch * m * n * k / ms;

/** Our GFLOP/s, packing included. */
export async function ourMultiply(product: Product): Promise<number> {
  await ready();
  const { batch = 1, m, n, k, transposeA, transposeB } = product;
  const tensors = [m * k, k * n, m * n].map((size) => tf.randomNormal([batch * size]));
  const part = (which: number, index: number, stride: number, transposed?: boolean) => (
    {
      address: address(tensors[which]) + 4 * index * tensors[which].size / batch,
      stride,
      transposed,
    }
  );
  const ms = await onOneCore(() => {
    for (let i = 0; i < batch; i++) {
      multiply(
        m,
        n,
        k,
        part(0, i, transposeA ? m : k, transposeA),
        part(1, i, transposeB ? k : n, transposeB),
        part(2, i, n),
      );
    }
    settle();
  });
  tf.dispose(tensors);
  return gigaflops(product, ms);
}
