// Fine-tunes T5-small on WebNLG through Ieum's own jobs, and writes the model to a file.
//   deno run -A tests/recipes/graph-to-text/t5.ts OUT [--base FILE] [--blend] [--options JSON]
// Score it with t5-report.ts.
import { parseArgs } from "node:util";
import { testServer } from "../../support/server.ts";
import { succeeded, train, upload } from "./corpora.ts";

const { values, positionals: [out] } = parseArgs({
  allowPositionals: true,
  options: { base: { type: "string" }, blend: { type: "boolean" }, options: { type: "string" } },
});
const options = { lora_rank: 16, batch_size: 32, epochs: 3, ...JSON.parse(values.options ?? "{}") };
const corpora = [
  { name: "webnlg", weight: 3 },
  ...values.blend ? [{ name: "relations-en", weight: 1 }] : [],
];

await using server = await testServer({}, { starters: null });
const { client } = server;
if (values.base) await client.uploadModel("t5", (await Deno.open(values.base)).readable);
else await succeeded(client, client.importModel("t5", { source: "google-t5/t5-small" }));
for (const { name } of corpora) await upload(client, name);
await upload(client, "webnlg-dev", (_, index) => index % 32 === 0);
const request = { model: "tuned", base: "t5", corpora, validation: ["webnlg-dev"], options };
const job = await train(client, request, ({ metrics, ...event }) => {
  if (metrics?.validation_loss) console.log(event.step, metrics);
});
console.log(`${job.seconds_worked.toFixed(0)} s of slices`, job.metrics);
await Deno.writeFile(out, (await client.exportModel("tuned")).body);
