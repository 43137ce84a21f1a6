import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { cpSync, readdirSync } from "node:fs";
import { Database } from "../../core/store/database.ts";
import { startEmbedded } from "../../core/store/embedded/start.ts";
import { plainError } from "../../core/store/errors.ts";
import { Client } from "../../library/client.ts";
import { scratchDatabase } from "../support/databases.ts";
import { spawnServer } from "../support/process.ts";
import { assertProblem, eventually, jsonLines, KEY } from "../support/server.ts";
import { hasSmallDisk, smallDisk } from "../support/small-disk.ts";

function testOnSmallDisk(name, fn) {
  const skipped = hasSmallDisk ? "" : " (skipped: needs Linux's user namespaces)";
  Deno.test({ name: name + skipped, ignore: !hasSmallDisk }, async (t) => {
    await using disk = await smallDisk(400);
    await using scratch = await scratchDatabase("embedded", true);
    cpSync(scratch.environment.IEUM_DATA_DIR, `${disk.path}/data`, { recursive: true });
    await fn(t, disk);
  });
}

/** About 3 MB that Postgres cannot compress. */
const noise = () =>
  jsonLines(Array.from({ length: 300 }, () => ({ text: randomBytes(7_500).toString("base64") })));

testOnSmallDisk("a server whose disk fills", async (t, disk) => {
  const environment = { IEUM_DATA_DIR: `${disk.path}/data`, TMPDIR: disk.path };
  await using server = await spawnServer(environment, {
    script: "functions/main.ts",
    stderr: "null",
  });
  const { client } = server;
  const upload = () => client.upload("noise", noise(), { kind: "text" });
  const { key } = await client.createKey({ name: "page", scope: "inference" });
  await upload();

  await t.step("refuses writes by the disk's name, and goes on reading and serving", async () => {
    disk.leave(14);
    for (let count = 0; count < 8; count++) await assertProblem(upload(), 507, /disk is full/);
    await assertProblem(client.health(), 503, /disk is full/);
    assert.equal((await client.corpus("noise")).total, 300);
    // Its model is not loaded yet, and its limit is counted in the database.
    await new Client(server.url, key).predict("classify", { text: "A fine film." });
  });

  await t.step("names the temporary folder when that is what is full", async () => {
    disk.leave(0);
    await assertProblem(client.uploadModel("m", randomBytes(9_000)), 507, /temporary folder/);
  });

  await t.step("recovers when there is room", async () => {
    disk.free();
    await eventually(() => client.health().catch(() => {}));
    assert.equal((await upload()).total, 600);
  });

  await t.step("stops at SIGTERM with no room at all", async () => {
    disk.leave(0);
    server.process.kill("SIGTERM");
    assert.equal((await server.process.status).code, 0);
  });
});

testOnSmallDisk(
  "a log that cannot grow crashes Postgres, which restarts whole",
  async (_, disk) => {
    const embedded = await startEmbedded(`${disk.path}/data`);
    const database = new Database(embedded.address());
    const query = (text) =>
      database.pool.query(text).catch((error) => Promise.reject(plainError(error)));
    await query("create table kept as select 1 as number");
    disk.leave(0);
    // It writes to the log alone, past any segments that there are to reuse.
    const flood = `select count(pg_logical_emit_message(true, 'x', repeat('x', 1000000)))
    from generate_series(1, 400)`;
    await assert.rejects(query(`update kept set number = 2; ${flood}`), /disk is full/);
    await assert.rejects(query("select 1"), /disk is full/);
    disk.free();
    await eventually(() => query("select 1").catch(() => {}));
    assert.deepEqual((await query("select * from kept")).rows, [{ number: 1 }]);
    await database.close();
    await embedded.close();
  },
);

Deno.test("a server killed during a restore leaves no temporary file", async () => {
  await using scratch = await scratchDatabase("embedded", true);
  const TMPDIR = `${scratch.environment.IEUM_DATA_DIR}/tmp`;
  await Deno.mkdir(TMPDIR);
  const { promise: sent, resolve } = Promise.withResolvers();
  async function* endless() {
    // More than the sockets between hold, so the server has stored some of it.
    for (let count = 0; count < 32; count++) yield new Uint8Array(2 ** 20);
    resolve();
    await new Promise(() => {});
  }
  const left = new AbortController();
  {
    await using server = await spawnServer({ ...scratch.environment, TMPDIR });
    fetch(`${server.url}/v1/restore`, {
      ...{ method: "POST", body: ReadableStream.from(endless()), signal: left.signal },
      headers: { Authorization: `Bearer ${KEY}` },
    }).catch(() => {});
    await sent;
  }
  left.abort();
  assert.deepEqual(readdirSync(TMPDIR), []);
});
