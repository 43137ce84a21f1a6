import * as tf from "@tensorflow/tfjs-core";
import { type BackendStatus, backendStatus, readValues } from "./backend.ts";
import { linear } from "./ops/linear.ts";

/** Throws unless the back end computes. It may start and yet fail at our first kernel. */
export async function checkBackend(): Promise<BackendStatus> {
  await backendStatus();
  const product = tf.tidy(() => linear(tf.tensor2d([[2, 3]]), tf.tensor2d([[5, 7]])));
  const [value] = await readValues(product).finally(() => product.dispose());
  if (value !== 31) throw new RangeError(`Expected a product of 31; received ${value}.`);
  return await backendStatus();
}
