/** What serving int8 T5-small adds to a running server's resident memory. Linux only. */
import { importFolder } from "../../core/models/pretrained/import.ts";
import { tinyModel } from "../pretrained/tiny.ts";
import { memoryOf } from "../support/process.ts";
import { table } from "./support/measure.ts";
import { download, serverWith, T5, webNlgInputs } from "./support/pretrained.ts";

await using server = await serverWith({
  t5: await importFolder(await download(T5)),
  tiny: await tinyModel("t5"),
});
// A model of a few kilobytes starts the runtime that every model shares.
await server.client.predict("complete", { text: "noon", model: "tiny" });
await new Promise((resolve) => setTimeout(resolve, 15_000));
const before = memoryOf(server).now;
const RESET_PEAK = "5";
Deno.writeTextFileSync(`/proc/${server.process.pid}/clear_refs`, RESET_PEAK);

const rows = [];
for (const [stage, count] of [["loading and one request", 1], ["50 more requests", 50]] as const) {
  const start = performance.now();
  for (const text of await webNlgInputs(count)) {
    await server.client.predict("complete", { text, model: "t5", max_tokens: 32 });
  }
  const { now, peak } = memoryOf(server);
  rows.push([stage, (performance.now() - start) / 1000, now - before, peak - before]);
}
table(["after", "seconds", `MB over ${before}`, "at the peak"], rows);
