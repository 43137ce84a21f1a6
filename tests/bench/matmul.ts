/** The f32 multiply in every layout, against onnxruntime-web's plain one of the same size. */
import { table } from "./support/measure.ts";
import { gigaflops, ourMultiply, type Product, SQUARE } from "./support/multiply.ts";
import { denoPeer } from "./support/peers.ts";

const products: Record<string, Product> = {
  "A·B, 512³": SQUARE,
  "A·Bᵀ": { ...SQUARE, transposeB: true },
  "Aᵀ·B": { ...SQUARE, transposeA: true },
  "Aᵀ·Bᵀ": { ...SQUARE, transposeA: true, transposeB: true },
  "A·Bᵀ, 64 of 128×128×64": { batch: 64, m: 128, n: 128, k: 64, transposeB: true },
  "A·B, 301×1203×397": { m: 301, n: 1203, k: 397 },
  "A·B, 1100³": { m: 1100, n: 1100, k: 1100 },
};

const peer = await denoPeer<number[]>("matmul.ts", Object.values(products));
const rows = [];
for (const [index, [name, product]] of Object.entries(products).entries()) {
  const [ours, theirs] = [await ourMultiply(product), gigaflops(product, peer[index])];
  rows.push([name, ours, theirs, ours / theirs]);
}
table(["product", "Ieum, GFLOP/s", "onnxruntime-web", "ratio"], rows);
