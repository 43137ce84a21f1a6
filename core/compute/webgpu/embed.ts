import type { Tensor } from "@tensorflow/tfjs-core";
import { type Implementation, sides } from "../op.ts";
import type { Lookup } from "../ops/embed.ts";
import { allocate, shader } from "./shader.ts";

/** Row r of y is the sum of the rows of x that are listed from starts(r) to starts(r + 1). */
const addListed = shader(
  { x: "in", y: "out", width: "int", scale: "float", starts: "list", rows: "list" },
  `
  var sum = 0.0;
  for (var k = starts(i / width); k < starts(i / width + 1); k++) { sum += x[rows(k) * width + i % width]; }
  y[i] = scale * sum;`,
);

function sumListed(x: Tensor, starts: Int32Array, rows: Int32Array, scale: number): Tensor {
  const [, width] = sides(x);
  const y = allocate([starts.length - 1, width]);
  addListed({ threads: y.size }, { x, y, width, scale, starts, rows });
  return y;
}

/** Sorts the tokens by id, so that each row of the table has one thread to add up its own. */
export function tableGradient(
  dy: Tensor,
  tableRows: number,
  { ids, perToken, scale }: Lookup,
): Tensor {
  const starts = new Int32Array(tableRows + 1);
  for (const id of ids) starts[id]++;
  for (let row = 1; row <= tableRows; row++) starts[row] += starts[row - 1];
  const tokens = new Int32Array(ids.length);
  ids.forEach((id, i) => tokens[--starts[id]] = i / perToken);
  return sumListed(dy, starts, tokens, scale);
}

export const embed: Implementation<{ table: Tensor }, Lookup> = ({ table }, lookup) => {
  const { ids, perToken, scale } = lookup;
  const starts = new Int32Array(ids.length / perToken + 1).map((_, token) => token * perToken);
  return {
    value: sumListed(table, starts, ids, scale),
    gradients: (dy) => ({ table: () => tableGradient(dy, table.shape[0], lookup) }),
  };
};
