/**
 * An op has one plain definition in stock TensorFlow.js ops, differentiated by TensorFlow.js. It is
 * the oracle for the op's kernels, and what runs on a back end that has no kernel for it.
 */
import * as tf from "@tensorflow/tfjs-core";

export type Inputs = Record<string, tf.Tensor | undefined>;

/** What a kernel's forward pass gives. */
export interface Forward<In> {
  value: tf.Tensor;
  /** The tensors that `gradients` reads. */
  saved?: tf.Tensor[];
  /** Each is asked for only if its input is being trained. */
  gradients?(dy: tf.Tensor): Record<keyof In, () => tf.Tensor>;
}

/** `training` says that gradients may be asked for. */
export type Implementation<In, Settings> = (
  inputs: In,
  settings: Settings,
  training: boolean,
) => Forward<In>;

export interface Definition<In, Settings> {
  plain(inputs: In, settings: Settings): tf.Tensor;
  wasm?: Implementation<In, Settings>;
  webgpu?: Implementation<In, Settings>;
}

/**
 * The engine's `customGrad` computes every input's gradient, frozen or not; this beneath it does
 * not.
 */
interface Engine {
  runKernelFunc(kernel: {
    inputs: Inputs;
    forwardFunc(backend: unknown, save: (tensors: tf.Tensor[]) => void): tf.Tensor;
    backwardsFunc(dy: tf.Tensor): unknown;
  }): tf.Tensor;
}

let plainOnly = false;

/** Makes every op run its plain definition, or its kernels again. */
export function usePlainOps(wanted: boolean): void {
  plainOnly = wanted;
}

/** Whose kernels are to run. */
export function kernels(): "wasm" | "webgpu" | "plain" {
  return plainOnly ? "plain" : tf.getBackend() as "wasm" | "webgpu";
}

/** Call the op inside `tf.tidy`, which frees what it needed along the way. */
export function defineOp<In extends Inputs, Settings = void>(
  definition: Definition<In, Settings>,
): (inputs: In, settings: Settings) => tf.Tensor {
  return (inputs, settings) => {
    const choice = kernels();
    const implementation = choice !== "plain" && definition[choice];
    if (!implementation) return tf.tidy(() => definition.plain(inputs, settings));
    const engine = tf.engine();
    if (!engine.isTapeOn()) return implementation(inputs, settings, false).value;

    let forward: Forward<In>;
    return (engine as unknown as Engine).runKernelFunc({
      inputs: Object.fromEntries(Object.entries(inputs).filter(([, tensor]) => tensor)),
      forwardFunc(_, save) {
        forward = implementation(inputs, settings, true);
        save(forward.saved ?? []);
        return forward.value;
      },
      backwardsFunc: (dy) => forward.gradients!(dy),
    });
  };
}

/** The lengths of a matrix's two sides. */
export function sides(matrix: { shape: readonly number[] }): readonly [number, number] {
  return matrix.shape as [number, number];
}
