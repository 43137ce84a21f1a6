/**
 * A WGSL kernel is a body and its named arguments. Tensors are arrays of f32, with `has_NAME` for
 * one that may be left out; a list of integers is read as `NAME(index)`. The body also sees
 * `group`, `lane` (0 to 255 within it), `i` (its number among all threads), and `sum_lanes` and
 * `max_lanes`. No kernel uses atomics, so results are the same from run to run.
 */
import * as tf from "@tensorflow/tfjs-core";
import { floatBits } from "../wasm/kernel.ts";
import type { Gpu, Program } from "./device.ts";

export const LANES = 256;

interface Kinds {
  in: tf.Tensor | undefined;
  out: tf.Tensor;
  int: number;
  float: number;
  list: ArrayLike<number>;
}
type Signature = Record<string, keyof Kinds>;
type Arguments<Names extends Signature> = { [Name in keyof Names]: Kinds[Names[Name]] };

/** A thread for each of `threads` things, or a group of 256 for each of `groups` things. */
export type Grid = { threads: number } | { groups: number };

const reduction = (name: string, combine: string) => `
  fn ${name}(lane: i32, value: f32) -> f32 {
    workgroupBarrier();
    partial[lane] = value;
    for (var half = ${LANES / 2}; half > 0; half /= 2) {
      workgroupBarrier();
      if (lane < half) { let a = partial[lane]; let b = partial[lane + half]; partial[lane] = ${combine}; }
    }
    workgroupBarrier();
    return partial[0];
  }`;

/** `words` holds the number of threads, then a word for each argument, then the lists. */
function sourceOf(signature: Signature, body: string, declarations: string): string {
  const [globals, locals]: string[][] = [[], []];
  let binding = 0;
  Object.entries(signature).forEach(([name, kind], index) => {
    const word = `words[${index + 1}]`;
    if (kind === "int") locals.push(`let ${name} = ${word};`);
    else if (kind === "float") locals.push(`let ${name} = bitcast<f32>(${word});`);
    else if (kind === "list") {
      globals.push(`fn ${name}(at: i32) -> i32 { return words[${word} + at]; }`);
    } else {
      const access = kind === "in" ? "read" : "read_write";
      globals.push(`@group(0) @binding(${++binding}) var<storage, ${access}> ${name}: array<f32>;`);
      locals.push(`let has_${name} = ${word} != 0;`);
    }
  });
  return `
    @group(0) @binding(0) var<storage, read> words: array<i32>;
    var<workgroup> partial: array<f32, ${LANES}>;
    ${globals.join("\n")}
    ${declarations}
    ${reduction("sum_lanes", "a + b")}
    ${reduction("max_lanes", "max(a, b)")}
    @compute @workgroup_size(${LANES})
    fn main(
      @builtin(workgroup_id) id: vec3u,
      @builtin(num_workgroups) grid: vec3u,
      @builtin(local_invocation_index) local: u32,
    ) {
      let group = i32(id.y * grid.x + id.x);
      let lane = i32(local);
      let i = group * ${LANES} + lane;
      if (${/_lanes|Barrier/.test(body) ? `group * ${LANES}` : "i"} >= words[0]) { return; }
      ${locals.join("\n")}
      ${body}
    }`;
}

function compile(device: GPUDevice, signature: Signature, code: string): Program {
  const tensors = Object.values(signature).filter((kind) => kind === "in" || kind === "out");
  const layout = device.createBindGroupLayout({
    entries: ["in", ...tensors].map((kind, binding) => ({
      binding,
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type: kind === "in" ? "read-only-storage" : "storage" },
    })),
  });
  const pipeline = device.createComputePipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ code }), entryPoint: "main" },
  });
  return { layout, pipeline };
}

export function shader<Names extends Signature>(
  signature: Names,
  body: string,
  declarations = "",
): (grid: Grid, values: Arguments<Names>) => void {
  const entries = Object.entries(signature);
  let program: Program | undefined;
  return (grid, values) => {
    const gpu = tf.backend() as Gpu;
    program ??= compile(gpu.device, signature, sourceOf(signature, body, declarations));
    const threads = "threads" in grid ? grid.threads : grid.groups * LANES;
    const words = [threads];
    const parts: ArrayLike<number>[] = [words];
    const tensors: Kinds["in"][] = [];
    let listStart = entries.length + 1;
    for (const [name, kind] of entries) {
      const value = values[name];
      if (kind === "int" || kind === "float") {
        words.push(kind === "int" ? value as number : floatBits(value as number));
      } else if (kind === "list") {
        words.push(listStart);
        parts.push(value as Kinds["list"]);
        listStart += (value as Kinds["list"]).length;
      } else {
        words.push(value ? 1 : 0);
        tensors.push(value as Kinds["in"]);
      }
    }
    gpu.dispatch(program, Math.ceil(threads / LANES), parts, tensors);
  };
}

/** A float tensor whose values are not yet set. */
export function allocate(shape: number[]): tf.Tensor {
  return tf.engine().makeTensorFromTensorInfo(
    (tf.backend() as Gpu).makeTensorInfo(shape, "float32"),
  );
}

/** WGSL that has a group's lanes share the indices `k` below `end`. */
export const eachOf = (end: string): string => `for (var k = lane; k < ${end}; k += ${LANES})`;

const addColumns = shader(
  { x: "in", sums: "out", rows: "int", width: "int" },
  `
  var sum = 0.0;
  ${eachOf("rows")} { sum += x[k * width + group]; }
  sum = sum_lanes(lane, sum);
  if (lane == 0) { sums[group] = sum; }`,
);

/** Adds up x's rows, each of which has the given shape. */
export function sumRows(x: tf.Tensor, shape: number[]): tf.Tensor {
  const sums = allocate(shape);
  addColumns({ groups: sums.size }, { x, sums, rows: x.size / sums.size, width: sums.size });
  return sums;
}
