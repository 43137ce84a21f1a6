// Scores the shipped starters and the rules on the test splits, through HTTP.
//   deno run -A tests/recipes/graph-to-text/report.ts
import { testServer } from "../../support/server.ts";
import { k2nlgScores, webnlgScores } from "./scores.ts";

await using server = await testServer({ IEUM_WORKER: "off" });
const reports = [["starter-en", webnlgScores], ["starter-ko", k2nlgScores]];
for (const [starter, scores] of reports) {
  for (const model of [starter, "rules"]) {
    console.log(model);
    console.table(await scores(server.client, model));
  }
}
