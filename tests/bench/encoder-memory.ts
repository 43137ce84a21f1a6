/**
 * What the shared encoder and the defaults on it add: to a server that has answered every task that
 * uses them, and to a bundle's first answer on Supabase's Deno. Each is measured before the encoder
 * is in the database, and after. Linux only.
 */
import { streamModelFile } from "../../core/formats/model-file.ts";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { ENCODER_SOURCE } from "../../core/training/shared-encoder.ts";
import { Client } from "../../library/client.ts";
import { bundleFunctions } from "../../packaging/bundle.ts";
import * as hosts from "../support/hosts.ts";
import { cpuOf, memoryOf, spawnServer } from "../support/process.ts";
import { KEY } from "../support/server.ts";
import { table } from "./support/measure.ts";
import { download, MULTILINGUAL } from "./support/pretrained.ts";
import { newDatabase } from "./support/servers.ts";

await using database = await newDatabase("server");
const env = { ...database.environment, IEUM_ADMIN_KEY: KEY };
/** The n-grams are unsure of these, so the encoder answers. */
const classify = ["I didn't enjoy this film.", "재미있을 줄 알았는데 전혀 아니었다"]
  .map((text) => ["classify", { text }]);
const augment = ["A big firm hired Mina.", "정말 예쁜 마을이에요."].map((
  text,
) => ["augment", { text }]);
const record = { order_id: 4418, status: "shipped", carrier: "UPS", gift_wrap_colour: "red" };
const questions = ["Who is bringing it?", "포장은 무슨 색이에요?"]
  .map((question) => ["graph-to-text", { record, question }]);
const { relations } = await hosts.starterRequests();
const requests = { classify, relations, augment, "graph-to-text": questions };
const deno = await hosts.denoOfVersion(hosts.SUPABASE_DENO);
const folder = await Deno.makeTempDir();
// Another version of Deno would empty the cache, and a start would then parse its bundle again.
const hosted = { ...env, DENO_DIR: `${folder}/cache` };
for (const path of await bundleFunctions(folder, Object.keys(requests))) {
  await hosts.output(deno, ["cache", "--no-config", path], { cwd: folder, env: hosted });
}

async function measure(start, inputs) {
  const startedAt = performance.now();
  await using server = await start();
  const client = new Client(server.url, KEY);
  await client.predict(...inputs[0]);
  const [ms, cpu] = [performance.now() - startedAt, cpuOf(server)];
  for (let round = 0; round < 10; round++) {
    for (const [task, input] of inputs) await client.predict(task, input);
  }
  return { ms, cpu, peak: memoryOf(server).peak };
}

async function measureAll() {
  const rows = { server: await measure(() => spawnServer(env), Object.values(requests).flat()) };
  for (const [name, inputs] of Object.entries(requests)) {
    rows[name] = await measure(
      () => hosts.serveBundle(deno, `${folder}/${name}/index.js`, hosted),
      inputs,
    );
  }
  return rows;
}

// The first start, which seeds the starters, is not measured.
await (await spawnServer(env))[Symbol.asyncDispose]();
const before = await measureAll();
{
  await using server = await spawnServer(env);
  const model = await importFolder(await download(MULTILINGUAL), ENCODER_SOURCE);
  const file = ReadableStream.from(streamModelFile({ ...model, metrics: {} }));
  await server.client.uploadModel("shared-encoder", file);
}
const after = await measureAll();
await Deno.remove(folder, { recursive: true });
table(
  ["process", "peak without, MB", "with", "added", "first answer with, ms", "its CPU, ms"],
  Object.entries(after).map((
    [name, { peak, ms, cpu }],
  ) => [name, before[name].peak, peak, peak - before[name].peak, ms, cpu]),
);
