/**
 * What loading and saving cost the starter's training, and how well slices keep to their budget.
 * Every slice is cold: a new trainer, which has nothing loaded.
 */
import { Trainer } from "../../core/training/trainer.ts";
import { testServer } from "../support/server.ts";
import { table } from "./support/measure.ts";
import { ENGINES, newDatabase, quantile, timed, trainOnWebNlg } from "./support/servers.ts";

const BUDGET_MS = 2_000;
const rows = [];
for (const engine of ENGINES) {
  await using database = await newDatabase(engine);
  await using server = await testServer({ ...database.environment, IEUM_WORKER: "off" });
  const { id } = await trainOnWebNlg(server.client, { max_steps: 600 });
  const slices = [];
  for (let pending = true; pending;) {
    const { phase } = await server.client.job(id);
    const trainer = new Trainer(server.training);
    const tick = await timed(() => trainer.tick(BUDGET_MS));
    await trainer.close();
    slices.push({ phase, ms: tick.ms, ...tick.slice });
    pending = tick.pending;
  }
  const { error } = await server.client.job(id);
  if (error) throw new Error(error);
  for (const [phase, own] of Map.groupBy(slices, ({ phase }) => phase)) {
    const median = (field) => quantile(own.map((slice) => slice[field]), 0.5);
    const most = (of) => Math.max(...own.map(of));
    rows.push([
      ...[engine, phase, own.length, median("load_ms"), median("save_ms")],
      most((slice) => slice.load_ms + slice.save_ms),
      most((slice) => slice.ms / BUDGET_MS),
    ]);
  }
}
table(
  ["database", "phase", "slices", "load, ms", "save, ms", "most for both, ms", "longest ÷ 2 s"],
  rows,
);
