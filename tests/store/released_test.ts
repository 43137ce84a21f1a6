import assert from "node:assert/strict";
import { output } from "../support/hosts.ts";
import { engines, scratchDatabase } from "../support/databases.ts";
import { pathOf } from "../support/process.ts";
import { Client } from "../../library/client.ts";
import { testServer, tickUntilIdle } from "../support/server.ts";

const RELEASES = [["0.1", "a63ce29"], ["0.2", "ee5882b"]];
const cwd = pathOf(".");
const hasHistory = await output("git", ["cat-file", "-t", RELEASES[0][1]], { cwd }).catch(() => "");

/** What a user can read of a store. It runs against both releases. */
async function contents(client, job) {
  return {
    corpus: await (await client.exportCorpus("colours")).text(),
    examples: await client.examples("colours"),
    model: [...await (await client.exportModel("done")).bytes()].join(),
    job: await client.job(job),
    events: await client.events(job),
    schedules: await client.schedules(),
    phrasings: await client.settings("phrasings"),
  };
}

/** Run by the release's own code, on a database that it makes. */
const fill = `
  import { Client } from "./cli/client.ts";
  import { readSettings } from "./functions/_shared/settings.ts";
  import { startServer } from "./functions/server.ts";
  import { REGISTRY, tickUntilIdle, uploadRows } from "./tests/support/server.ts";
  import { toyExamples } from "./tests/support/toy-task.ts";
  await using server = await startServer(readSettings(), { registry: REGISTRY, starters: null });
  const key = server.firstKey ?? server.runtime.key.generated;
  const client = new Client(server.url, key);
  await uploadRows(client, "colours", toyExamples(0, 300));
  await client.deleteExamples("colours", 5);
  await client.putSetting("phrasings", { predicate: "p", template: "{subject} 은 {object}" });
  const request = { task: "toy", corpora: ["colours"], seed: 1 };
  await client.train({ ...request, model: "done" });
  await tickUntilIdle(client);
  await client.schedule("yearly", { ...request, model: "done", cron: "@yearly" });
  const { id } = await client.train({ ...request, model: "halfway" });
  for (let slice = 0; slice < 3; slice++) await client.tick({ budget_ms: 1, chain: false });
  const backup = await (await client.backup()).text();
  console.log(JSON.stringify({ key, id, backup, contents: await (${contents})(client, id) }));`;

async function assertWhole(client, released) {
  const found = await contents(client, released.id);
  for (const [name, expected] of Object.entries(released.contents)) {
    // Later releases may add fields.
    assert.partialDeepStrictEqual(found[name], expected, name);
  }
  await tickUntilIdle(client);
  const hashOf = async (name) => (await client.model(name)).versions[0].sha256;
  assert.equal(await hashOf("halfway"), await hashOf("done"));
  const { added } = await client.upload("colours", released.contents.corpus);
  assert.equal(added, 0);
}

const cases = engines.flatMap((engine) => RELEASES.map((release) => [engine, ...release]));
for (const [engine, release, commit] of cases) {
  const reason = hasHistory ? engine : "skipped: needs the git history";
  Deno.test({
    name: `a database and a backup of ${release} open whole, with their key (${reason})`,
    ignore: !hasHistory,
    async fn() {
      await using stack = new AsyncDisposableStack();
      const folder = await Deno.makeTempDir();
      stack.defer(() => Deno.remove(folder, { recursive: true }));
      const paths = ["cli", "core", "functions", "migrations", "tests/support", "deno.*"];
      await output("git", ["archive", `--output=${folder}/release.tar`, commit, ...paths], {
        cwd,
      });
      await output("tar", ["xf", "release.tar"], { cwd: folder });
      await Deno.writeTextFile(`${folder}/fill.ts`, fill);

      const database = engine === "server"
        ? stack.use(await scratchDatabase(engine)).environment
        : { IEUM_DATA_DIR: `${folder}/data`, DATABASE_URL: "" };
      const local = { HOST: "127.0.0.1", PORT: "0", IEUM_WORKER: "off", IEUM_ADMIN_KEY: "" };
      const env = { ...database, ...local };
      const printed = await output(Deno.execPath(), ["run", "-A", "fill.ts"], { cwd: folder, env });
      const released = JSON.parse(printed.split("\n").at(-1));

      await using upgraded = await testServer(env, { starters: null });
      assert.equal(upgraded.firstKey, undefined);
      await assertWhole(new Client(upgraded.url, released.key), released);

      await using target = await testServer({ engine, IEUM_WORKER: "off" }, { starters: null });
      await target.client.restore(released.backup);
      await assertWhole(target.client, released);
    },
  });
}
