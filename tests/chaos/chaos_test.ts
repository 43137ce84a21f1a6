import assert from "node:assert/strict";
import { testOnServer } from "../support/databases.ts";
import { hasSmallDisk } from "../support/small-disk.ts";
import { runChaos } from "./harness.ts";

const fullDisk = hasSmallDisk ? "a full disk" : "(a full disk skipped: needs user namespaces)";

Deno.test(`a job on the embedded database ends unchanged by kills and ${fullDisk}`, async () => {
  const faults = { kill: 2, "full disk": hasSmallDisk ? 1 : 0 };
  const { acknowledged } = await runChaos({ engine: "embedded", faults, updates: 100, workers: 1 });
  assert(acknowledged > 0);
});

testOnServer("three hosts, killed at random and losing Postgres, end a job unchanged", async () => {
  const faults = { kill: 3, SIGTERM: 1, crash: 1, silence: 1, refusal: 2 };
  const { refused } = await runChaos({ engine: "server", faults, updates: 200, workers: 2 });
  assert(refused[503] > 0);
});
