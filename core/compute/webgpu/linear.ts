/** A group computes a 64×64 tile of C, 4×4 in each thread, from 16-deep tiles in shared memory. */
import * as tf from "@tensorflow/tfjs-core";
import { type Implementation, sides } from "../op.ts";
import type { LinearInputs } from "../ops/linear.ts";
import { allocate, shader, sumRows } from "./shader.ts";

/** Neighbouring lanes read neighbouring floats, whichever way the operand lies. */
const fetchTile = (name: string, first: string, count: string) =>
  `{
  let k = select(lane % 16, lane / 16, ${name}_step != 1);
  let quad = select(lane / 16, lane % 16, ${name}_step != 1);
  let at = min(vec4i(${first} + 4 * quad) + vec4i(0, 1, 2, 3), vec4i(${count} - 1)) * ${name}_stride
    + min(start + k, depth - 1) * ${name}_step;
  let four = vec4f(${name}[at.x], ${name}[at.y], ${name}[at.z], ${name}[at.w]);
  ${name}_tile[17 * k + quad] = select(vec4f(), four, start + k < depth);
}`;

const multiply = shader(
  {
    a: "in",
    b: "in",
    addend: "in",
    c: "out",
    m: "int",
    n: "int",
    depth: "int",
    a_stride: "int",
    a_step: "int",
    b_stride: "int",
    b_step: "int",
    addend_stride: "int",
  },
  `
  let across = (n + 63) / 64;
  let top = group / across * 64;
  let left = group % across * 64;
  var sums = mat4x4f();
  for (var start = 0; start < depth; start += 16) {
    ${fetchTile("a", "top", "m")}
    ${fetchTile("b", "left", "n")}
    workgroupBarrier();
    ${
    Array.from({ length: 16 }, (_, k) =>
      `{
      let x = a_tile[${17 * k} + lane / 16];
      let y = b_tile[${17 * k} + lane % 16];
      sums += mat4x4f(x.x * y, x.y * y, x.z * y, x.w * y);
    }`).join("")
  }
    workgroupBarrier();
  }
  for (var cell = 0; cell < 16; cell++) {
    let row = top + lane / 16 * 4 + cell / 4;
    let column = left + lane % 16 * 4 + cell % 4;
    if (row < m && column < n) {
      var sum = sums[cell / 4][cell % 4];
      if (has_addend) { sum += addend[row * addend_stride + column]; }
      c[row * n + column] = sum;
    }
  }`,
  `var<workgroup> a_tile: array<vec4f, 272>;
  var<workgroup> b_tile: array<vec4f, 272>;`,
);

/** Multiplies along each operand's given axis. */
function product(
  a: tf.Tensor,
  aAxis: 0 | 1,
  b: tf.Tensor,
  bAxis: 0 | 1,
  addend?: tf.Tensor,
): tf.Tensor {
  const [m, n] = [sides(a)[1 - aAxis], sides(b)[1 - bAxis]];
  const [aStrides, bStrides] = [[sides(a)[1], 1], [sides(b)[1], 1]];
  const c = allocate([m, n]);
  multiply({ groups: Math.ceil(m / 64) * Math.ceil(n / 64) }, {
    ...{ a, b, addend, c, m, n },
    depth: sides(a)[aAxis],
    a_stride: aStrides[1 - aAxis],
    a_step: aStrides[aAxis],
    b_stride: bStrides[1 - bAxis],
    b_step: bStrides[bAxis],
    addend_stride: addend?.shape[1] ?? 0,
  });
  return c;
}

export const linear: Implementation<LinearInputs, void> = ({ x, weight, addend }) => ({
  value: product(x, 1, weight, 1, addend),
  saved: [x, weight],
  gradients: (dy) => ({
    x: () => product(dy, 1, weight, 0),
    weight: () => product(dy, 0, x, 0),
    addend: () => addend!.rank === 2 ? tf.clone(dy) : sumRows(dy, addend!.shape),
  }),
});
