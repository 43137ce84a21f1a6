/** The full chaos runs: `deno task chaos [server|embedded]`. */
import { type Chaos, runChaos } from "./harness.ts";

const runs: Chaos[] = [
  { engine: "server", kills: 200, restarts: 10, updates: 1_000, workers: 2 },
  { engine: "embedded", kills: 50, restarts: 0, updates: 300, workers: 1 },
];
for (const run of runs.filter(({ engine }) => engine === (Deno.args[0] ?? engine))) {
  console.log(await runChaos(run, console.error));
}
