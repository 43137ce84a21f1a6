import assert from "node:assert/strict";
import { join } from "node:path";
import { Database } from "../../core/store/database.ts";
import { readParameters } from "../../core/store/server/parameters.ts";
import { startTlsPostgres } from "../support/certificates.ts";
import { scratchDatabase, testOnServer } from "../support/databases.ts";
import { output } from "../support/hosts.ts";
import { freePort, postgresPrograms } from "../support/postgres.ts";

const SESSION = `select concat_ws(' ', current_user, current_database(), ssl,
  current_setting('work_mem')) as session from pg_stat_ssl where pid = pg_backend_pid()`;

async function sessionOf(url) {
  const database = new Database(url);
  return (await database.pool.query(SESSION).finally(() => database.close())).rows[0].session;
}

testOnServer("DATABASE_URL connects as psql does, and fails where it fails", async () => {
  await using server = await startTlsPostgres();
  await using scratch = await scratchDatabase("server");
  const [withoutTls] = scratch.environment.DATABASE_URL.split("?");
  const { port, folder } = server;
  const at = (user, query = "", host = "127.0.0.1") =>
    `postgres://${user}@${host}:${port}/postgres?${query}`;
  const [ca, other] = ["ca", "other"].map((name) => `sslrootcert=${folder}/${name}.crt`);
  const password = "a+b#c?d%20e";
  const modes = ["disable", "allow", "prefer", "require"].map((mode) => `sslmode=${mode}`);
  const urls = [
    ...["", "ssl=true", ...modes].flatMap((mode) => [
      ...["postgres", "encrypted", "plain"].map((user) => at(user, mode)),
      `${withoutTls}?${mode}`,
    ]),
    ...["prefer", "require", "verify-ca", "verify-full"].flatMap((mode) =>
      [ca, other].flatMap((root) =>
        ["localhost", "127.0.0.1"].map((host) => at("postgres", `sslmode=${mode}&${root}`, host))
      )
    ),
    at("postgres", "sslmode=verify-ca"),
    at("postgres", "sslmode=verify-full"),
    at("certified"),
    at("certified", `sslcert=${folder}/certified.crt&sslkey=${folder}/certified.key`),
    at(`scram:${password}`),
    at("scram", `password=${password}`),
    at("scram:wrong"),
    ...[`scram:${password}`, `cleartext:${password}`, "postgres"].flatMap((user) =>
      ["require", "disable"].map((mode) => at(user, `channel_binding=require&sslmode=${mode}`))
    ),
    at("postgres", "options=-c%20work_mem%3D7MB&dbname=template1"),
    at("postgres", "sslmod=require"),
    at("postgres", "sslmode=requires"),
    at("postgres", "", `127.0.0.1:${freePort()},localhost`),
    ...["on", "off"].map((readOnly) =>
      at(
        "postgres",
        `target_session_attrs=read-write&options=-cdefault_transaction_read_only%3D${readOnly}`,
      )
    ),
    `host=localhost port = ${port} dbname=postgres user=scram password='a+b#c?d e'`,
  ];
  const outcomes = [];
  for (const url of urls) {
    const expected = await output(join(postgresPrograms, "psql"), ["-XAtwc", SESSION, url])
      .catch(() => "refused");
    assert.equal(await sessionOf(url).catch(() => "refused"), expected, url);
    outcomes.push(expected.split(" ")[2] ?? expected);
  }
  assert.deepEqual(new Set(outcomes), new Set(["t", "f", "refused"]));

  // psql has `system` only from version 16, and takes no PEM text.
  await assert.rejects(sessionOf(at("postgres", "sslrootcert=system")), /certificate/);
  const pem = encodeURIComponent(await Deno.readTextFile(`${folder}/ca.crt`));
  assert.match(await sessionOf(at("postgres", `sslmode=verify-full&sslrootcert=${pem}`)), / t /);
});

Deno.test("PG variables fill what DATABASE_URL leaves out, and an error quotes no password", () => {
  const env = (name) => ({ PGSSLMODE: "require", PGHOST: "db", PGDATABASE: "shop" })[name];
  const { sslmode, servers, dbname } = readParameters("postgres://", env);
  assert.deepEqual([sslmode, servers, dbname], ["require", [{ host: "db", port: 5432 }], "shop"]);
  assert.deepEqual(
    readParameters("postgresql://[::1]:1,%2Ftmp/x", env).servers,
    [{ host: "::1", port: 1 }, { host: "/tmp", port: 5432 }],
  );
  for (
    const [url, cause] of [
      ["postgres://me:hunter2%@db", /%25/],
      ["postgres://me:hunter2/x@db", /port/],
      ["mysql://me:hunter2@db", /expected postgres/],
      ["postgres://me:hunter2@db?pgbouncer=true", /unsupported parameter pgbouncer/],
      ["postgres://db?sslrootcert=system", /needs sslmode=verify-full/],
    ]
  ) {
    assert.throws(
      () => readParameters(url, env),
      ({ message }) => cause.test(message) && !message.includes("hunter2"),
    );
  }
});
