import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { Client } from "../../library/client.ts";
import { Models } from "../../library/mod.ts";
import { startTlsPostgres } from "../support/certificates.ts";
import { scratchDatabase } from "../support/databases.ts";
import * as hosts from "../support/hosts.ts";
import { madeUpReviews, TINY_CNN } from "../support/made-up-reviews.ts";
import { pathOf } from "../support/process.ts";
import { assertProblem, jsonLines, KEY, LOOPBACK } from "../support/server.ts";

function testWithNpm(name, fn) {
  const ignore = !Deno.env.get("IEUM_TEST_HOSTS");
  const needs = "needs IEUM_TEST_HOSTS, with npm, git, PgBouncer and TEST_DATABASE_URL";
  Deno.test({ name: ignore ? `${name} (skipped: ${needs})` : name, ignore, fn });
}

async function scratchFolder() {
  const path = await Deno.makeTempDir();
  return { path, [Symbol.asyncDispose]: () => Deno.remove(path, { recursive: true }) };
}

const cwd = pathOf(".");
const cli = (env, ...args) =>
  hosts.output(Deno.execPath(), ["task", "-q", "ieum", ...args], { env, cwd });

/** Scores differ in their last digits between Deno's versions, which have other SIMD. */
const withoutScores = (result) =>
  JSON.stringify(
    result,
    (key, value) => /^(model|scores?|similarity)$/.test(key) ? undefined : value,
  );

testWithNpm("hosted, behind a transaction-mode pooler", async (t) => {
  await using database = await scratchDatabase("server");
  await using pooler = await hosts.startPooler(database.environment.DATABASE_URL);
  await using out = await scratchFolder();
  const env = { ...LOOPBACK, DATABASE_URL: pooler.url, IEUM_ADMIN_KEY: "", IEUM_WORKER: "" };
  const supabase = await hosts.denoOfVersion(hosts.SUPABASE_DENO);
  const deploy = await hosts.denoOfVersion(hosts.DEPLOY_DENO);
  const requests = await hosts.starterRequests();
  await cli({}, "bundle", out.path, ...Object.keys(requests));
  const serve = (name) => hosts.serveBundle(supabase, `${out.path}/${name}/index.js`, env);
  const serveWhole = (more = {}) => hosts.serveWhole(deploy, out.path, { ...env, ...more });
  async function assertStops(starting, reason) {
    await assert.rejects(async () => {
      const { ended, printed } = await starting;
      throw new Error(`Ended with status ${(await ended).code}: ${printed.text}`);
    }, new RegExp(`status 1: .*${reason}`, "s"));
  }

  await t.step("a preview starts with no database, and migrates none", async () => {
    const cases = [["", /needs a server/], [pooler.url, /not set up for this release/]];
    for (const [DATABASE_URL, cause] of cases) {
      await using preview = await serveWhole({ DATABASE_URL, DENO_TIMELINE: "preview/abc" });
      await assertProblem(new Client(preview.url, "none").health(), 503, cause);
    }
  });

  await t.step("nothing starts without a server, its tables or a key", async () => {
    await assertStops(serve("classify"), "not set up for this release");
    await assertStops(serveWhole({ DATABASE_URL: "" }), "needs a server");
    await assertStops(serveWhole(), "There is no key");
    await assertStops(serve("classify"), "There is no key");
  });

  let key;
  await t.step("setup makes one key, however many run at once", async () => {
    await using fresh = await scratchDatabase("server");
    const { pathname } = new URL(fresh.environment.DATABASE_URL);
    const other = { ...env, DATABASE_URL: Object.assign(new URL(pooler.url), { pathname }).href };
    const printed = await Promise.all([cli(other, "setup"), cli(other, "setup")]);
    assert.equal(printed.join().match(/ieum_\w+/g).length, 1);
    [key] = (await cli(env, "setup")).match(/ieum_\w+/);
  });

  await t.step("the whole server trains on Deno Deploy's Deno", async () => {
    await using server = await serveWhole();
    const client = new Client(server.url, key);
    await client.upload("reviews", jsonLines(madeUpReviews(60)), { kind: "labelled-text" });
    const options = { ...TINY_CNN, max_steps: 3 };
    const job = await client.train({ task: "classify", model: "m", corpora: ["reviews"], options });
    assert.equal((await client.finished(job.id)).status, "succeeded");
    for (const [task, input] of requests.augment) await client.predict(task, input);
    assert.match(await (await fetch(server.url)).text(), /<html/);
    ({ key } = await client.createKey({ name: "page", scope: "inference" }));
    server.process.kill("SIGINT");
    assert.equal((await server.ended).code, 0);
  });

  await t.step("a branch on production's database serves inference, and no more", async () => {
    await using branch = await serveWhole({ DENO_TIMELINE: "git-branch/try" });
    const client = new Client(branch.url, key);
    assert.equal((await client.predict("classify", { text: "good", model: "m" })).model, "m@1");
    await assertProblem(client.tick(), 404, /no route/);
  });

  await t.step("both hosts read a model over TLS, given a private authority as text", async () => {
    await using postgres = await startTlsPostgres();
    await cli({ DATABASE_URL: postgres.url, IEUM_ADMIN_KEY: KEY }, "setup");
    const secure = {
      ...{ ...env, IEUM_ADMIN_KEY: KEY, PGSSLMODE: "verify-full" },
      DATABASE_URL: postgres.url,
      PGSSLROOTCERT: await Deno.readTextFile(`${postgres.folder}/ca.crt`),
    };
    await using bundle = await hosts.serveBundle(supabase, `${out.path}/classify/index.js`, secure);
    await using whole = await serveWhole(secure);
    for (const { url } of [bundle, whole]) {
      assert((await new Client(url, KEY).predict(...requests.classify[0])).labels.length);
    }
  });

  await using models = new Models();
  for (const [name, inputs] of Object.entries(requests)) {
    await t.step(`the ${name} bundle answers on Supabase's Deno as the source does`, async () => {
      assert((await Deno.stat(`${out.path}/${name}/index.js`)).size <= 5e6);
      await using bundle = await serve(name);
      const client = new Client(`${bundle.url}/${name}`, key);
      assert.equal((await client.health()).backend.name, "wasm");
      for (const [task, input] of inputs) {
        const [found, expected] = [client, models].map((each) => each.predict(task, input));
        assert.equal(withoutScores(await found), withoutScores(await expected));
      }
    });
  }
});

testWithNpm(
  "the client's own package is under 200 kB, with its types and no dependency",
  async () => {
    await using project = await scratchFolder();
    const there = { cwd: project.path };
    await Deno.writeTextFile(`${project.path}/package.json`, "{}");
    const packed = await hosts.output("npm", ["pack", "--json", pathOf("packaging/client")], there);
    const [{ filename, unpackedSize }] = JSON.parse(packed);
    assert(unpackedSize < 200_000, `${unpackedSize}`);
    await hosts.output("npm", ["install", "--no-audit", `./${filename}`], there);
    const script = `import { Client } from "ieum-client";
    const fetch = (url) => Response.json({ status: url.pathname });
    console.log((await new Client("http://ieum.invalid", "key", { fetch }).health()).status);`;
    assert.equal(
      await hosts.output("node", ["--input-type=module", "-e", script], there),
      "/health",
    );
    const modules = `${project.path}/node_modules`;
    assert.deepEqual(readdirSync(modules).sort(), [".package-lock.json", "ieum-client"]);
    assert.match(
      await Deno.readTextFile(`${modules}/ieum-client/dist/client.d.ts`),
      /"POST \/v1\/classify"/,
    );
  },
);

const sources = {
  "a package": async (folder) => {
    const name = await hosts.output("npm", ["pack", "-s", `--pack-destination=${folder}`], { cwd });
    return `${folder}/${name.split("\n").at(-1)}`;
  },
  "a git URL": () => `git+file://${cwd}`,
};
for (const [kind, sourceIn] of Object.entries(sources)) {
  testWithNpm(`installed from ${kind}, it serves graph-to-text to its client in Node`, async () => {
    await using database = await scratchDatabase(kind === "a package" ? "embedded" : "server");
    await using project = await scratchFolder();
    const there = {
      cwd: project.path,
      env: { ...LOOPBACK, DATABASE_URL: "", ...database.environment },
    };
    await Deno.writeTextFile(`${project.path}/package.json`, "{}");
    await hosts.output("npm", ["install", "--no-audit", await sourceIn(project.path)], there);
    const server = await hosts.listening(`${project.path}/node_modules/.bin/ieum`, {
      args: ["serve"],
      ...there,
    });
    try {
      const script = `import { Client } from "ieum/client";
        const triples = [{ subject: "Mina", predicate: "birthPlace", object: "Busan" }];
        const client = new Client("${server.url}", process.env.IEUM_ADMIN_KEY);
        console.log((await client.predict("graph-to-text", { triples })).text);`;
      const text = await hosts.output("node", ["--input-type=module", "-e", script], there);
      assert.equal(text, "Mina was born in Busan.");
      assert.match(await (await fetch(`${server.url}/assets/main.js`)).text(), /Playground/);
      const types = await Deno.readTextFile(`${project.path}/node_modules/ieum/dist/client.d.ts`);
      assert.match(types, /class Client/);
    } finally {
      server.process.kill("SIGTERM");
      assert.equal((await server.ended).code, 0);
    }
  });
}
