/** Running a model without gradients: its weights, its passes, and reading their results. */
import { type Tensor, tidy } from "@tensorflow/tfjs-core";
import { decoderPlacement, type Placement, readValues, ready } from "../compute/backend.ts";
import type { ModelData } from "../formats/model.ts";
import { pacer } from "../nn/pacer.ts";
import { disposeWeights, loadPackedWeights, type PackedWeights } from "../nn/weights.ts";
import { isPretrained } from "./pretrained/model.ts";
import { isOwnWeight } from "./stored.ts";
import { tensorsWhere } from "./tensors.ts";

const inPlace: Placement = (work) => work();

/** The values of a computation, which leaves no tensor behind. */
export function computeValues(compute: () => Tensor, place = inPlace): Promise<Float32Array> {
  const tensor = place(() => tidy(compute));
  return readValues(tensor).finally(() => tensor.dispose());
}

export function rowsOf(values: Float32Array, count: number): Float32Array[] {
  const width = values.length / count;
  return Array.from({ length: count }, (_, row) => values.subarray(row * width, (row + 1) * width));
}

export interface LoadedWeights {
  weights: PackedWeights;
  place: Placement;
  /** `computeValues` where the weights are. */
  compute(compute: () => Tensor): Promise<Float32Array>;
  /** Frees the weights, and closes the network that they were loaded for. */
  close(): void;
}

type Closable = { close?(): void };

export function loadedWeights(
  weights: PackedWeights,
  network?: Closable,
  place = inPlace,
): LoadedWeights {
  return {
    weights,
    place,
    compute: (compute) => computeValues(compute, place),
    close() {
      disposeWeights(weights);
      network?.close?.();
    },
  };
}

/** Packs a model's own weights. One from scratch stays on WASM, where it beats a read from a GPU. */
export async function loadOwnWeights(model: ModelData, network?: Closable): Promise<LoadedWeights> {
  await ready();
  const place = decoderPlacement(isPretrained(model) ? Infinity : 0);
  try {
    const weights = await loadPackedWeights(tensorsWhere(model, isOwnWeight), place);
    return loadedWeights(weights, network, place);
  } catch (error) {
    network?.close?.();
    throw error;
  }
}

/** Groups items into passes of about `passSize`, and lets other requests in between passes. */
export async function* passesOf<Item>(
  items: Iterable<Item>,
  passSize: number,
  sizeOf: (item: Item) => number,
  signal?: AbortSignal,
): AsyncGenerator<Item[]> {
  const pause = pacer(signal);
  let [pass, size] = [[] as Item[], 0];
  signal?.throwIfAborted();
  for (const item of items) {
    pass.push(item);
    if ((size += sizeOf(item)) < passSize) continue;
    yield pass;
    [pass, size] = [[], 0];
    await pause();
  }
  if (pass.length > 0) yield pass;
}

/** For each text, given as its windows of tokens, the mean of the vectors that `read` gives them. */
export async function meanOverWindows(
  texts: IteratorObject<number[][]>,
  passSize: number,
  read: (windows: number[][]) => Promise<ArrayLike<number>[]>,
  signal?: AbortSignal,
): Promise<number[][]> {
  const means: number[][] = [];
  const windows = texts.flatMap((own, text) =>
    own.map((ids) => ({ ids, share: 1 / own.length, mean: means[text] ??= [] }))
  );
  for await (const pass of passesOf(windows, passSize, ({ ids }) => ids.length, signal)) {
    const vectors = await read(pass.map(({ ids }) => ids));
    pass.forEach(({ share, mean }, row) => {
      for (let i = 0; i < vectors[row].length; i++) {
        mean[i] = (mean[i] ?? 0) + share * vectors[row][i];
      }
    });
  }
  return means;
}
