/**
 * Each starter's first answer from its bundle, on Supabase's Deno against a Postgres server: the
 * middle of three starts. The file has been through `deno cache`, as a host prepares it when it is
 * deployed, but V8 compiles it afresh each time.
 */
import { Client } from "../../library/client.ts";
import { bundleFunctions } from "../../packaging/bundle.ts";
import * as hosts from "../support/hosts.ts";
import { cpuOf, memoryOf, pathOf } from "../support/process.ts";
import { KEY } from "../support/server.ts";
import { table } from "./support/measure.ts";
import { newDatabase, quantile } from "./support/servers.ts";

await using database = await newDatabase("server");
const env = { ...database.environment, IEUM_ADMIN_KEY: KEY };
await hosts.output(Deno.execPath(), ["task", "-q", "ieum", "setup"], { env, cwd: pathOf(".") });
const deno = await hosts.denoOfVersion(hosts.SUPABASE_DENO);
const requests = await hosts.starterRequests();
const folder = await Deno.makeTempDir();
await bundleFunctions(folder, Object.keys(requests));

const rows = [];
for (const [name, inputs] of Object.entries(requests)) {
  const path = `${folder}/${name}/index.js`;
  await hosts.output(deno, ["cache", "--no-config", path], { cwd: folder });
  for (const [task, input] of inputs) {
    const starts = [];
    while (starts.length < 3) {
      const startedAt = performance.now();
      await using bundle = await hosts.serveBundle(deno, path, env);
      const { model } = await new Client(bundle.url, KEY).predict(task, input);
      const ms = performance.now() - startedAt;
      starts.push({ model, ms, cpu: cpuOf(bundle), peak: memoryOf(bundle).peak });
    }
    const times = ["ms", "cpu"].map((kind) => quantile(starts.map((start) => start[kind]), 0.5));
    const peak = Math.max(...starts.map(({ peak }) => peak));
    rows.push([
      name,
      starts[0].model.split("@")[0],
      (await Deno.stat(path)).size / 1e6,
      ...times,
      peak,
    ]);
  }
}
await Deno.remove(folder, { recursive: true });
table(["function", "model", "bundle, MB", "first answer, ms", "CPU, ms", "peak memory, MB"], rows);
