import { testOnServer } from "../support/databases.ts";
import { runChaos } from "./harness.ts";

Deno.test("a job killed in mid-slice on the embedded database ends as an uncut one does", async () => {
  await runChaos({ engine: "embedded", kills: 3, restarts: 0, updates: 100, workers: 1 });
});

testOnServer("three hosts, killed at random and losing Postgres, end a job unchanged", async () => {
  await runChaos({ engine: "server", kills: 8, restarts: 2, updates: 200, workers: 2 });
});
