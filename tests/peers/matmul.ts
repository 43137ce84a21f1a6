/** Times onnxruntime-web's MatMul on one thread, for each product that stdin lists. */
import * as ort from "onnxruntime-web";
import { onOneCore } from "../bench/support/measure.ts";

ort.env.wasm.numThreads = 1;

/** A short protobuf field that holds text or other fields. */
function field(number: number, ...parts: (string | number[])[]): number[] {
  const bytes = parts.flatMap((part) =>
    typeof part === "string" ? [...new TextEncoder().encode(part)] : part
  );
  return [number << 3 | 2, bytes.length, ...bytes];
}
const floats = (number: number, name: string) =>
  field(number, field(1, name), field(2, field(1, [8, 1])));
const node = field(1, field(1, "a"), field(1, "b"), field(2, "c"), field(4, "MatMul"));
const graph = field(
  7,
  node,
  field(2, "product"),
  floats(11, "a"),
  floats(11, "b"),
  floats(12, "c"),
);
const [irVersion, opset] = [[8, 8], field(8, [16, 13])];
const session = await ort.InferenceSession.create(
  Uint8Array.from([...irVersion, ...graph, ...opset]),
);

const times = [];
for (const { batch = 1, m, n, k } of await new Response(Deno.stdin.readable).json()) {
  const random = (rows: number, columns: number) =>
    new ort.Tensor(new Float32Array(batch * rows * columns).map(Math.random), [
      batch,
      rows,
      columns,
    ]);
  const inputs = { a: random(m, k), b: random(k, n) };
  times.push(await onOneCore(() => session.run(inputs)));
}
console.log(JSON.stringify(times));
