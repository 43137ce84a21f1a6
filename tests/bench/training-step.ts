/** Training steps on one WASM core, against stock kernels and against our own multiply. */
import { plainly } from "../compute/oracle.ts";
import { onOneCore, table } from "./support/measure.ts";
import { ourMultiply, SQUARE } from "./support/multiply.ts";
import { starter, t5Lora, trainingStep } from "./support/steps.ts";

const peak = await ourMultiply(SQUARE);
const rows = [];
for (
  const [name, workload, pairs] of [["starter", starter, 40], ["starter", starter, 400], [
    "T5-small LoRA",
    t5Lora,
    4,
  ]] as const
) {
  const { run, flops } = await trainingStep(workload, pairs);
  const ms = await onOneCore(run, { seconds: 3 });
  const stock = pairs === 40 && await plainly(() => onOneCore(run, { runs: 2 }));
  rows.push([
    `${name}, ${pairs} pairs`,
    ms,
    flops / ms / 1e6,
    100 * flops / ms / 1e6 / peak,
    stock || "",
    stock ? stock / ms : "",
  ]);
}
table(["step", "ms", "GFLOP/s", `% of ${peak.toFixed(1)}`, "stock kernels, ms", "ratio"], rows);
