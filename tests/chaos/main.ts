/** `deno task chaos [TIMES] [server|embedded]`: TIMES as many faults, in a job TIMES as long. */
import { type Chaos, runChaos } from "./harness.ts";

const runs: Chaos[] = [
  {
    engine: "server",
    faults: { kill: 3, SIGTERM: 1, crash: 1, silence: 2, refusal: 2 },
    updates: 200,
    workers: 2,
  },
  { engine: "embedded", faults: { kill: 2, "full disk": 2 }, updates: 100, workers: 1 },
];
const times = Number(Deno.args[0] ?? 1);
for (const run of runs.filter(({ engine }) => engine === (Deno.args[1] ?? engine))) {
  const faults = Object.fromEntries(
    Object.entries(run.faults).map(([fault, count]) => [fault, times * count]),
  );
  console.log(await runChaos({ ...run, faults, updates: times * run.updates }, console.error));
}
