/** Empty databases for tests. TEST_DATABASE_URL names a Postgres server on which to make some. */
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { STARTERS } from "../../core/formats/starters.ts";
import { Database } from "../../core/store/database.ts";
import { startEmbedded } from "../../core/store/embedded/start.ts";
import { seedStarters } from "../../core/store/starters.ts";
import type { Environment } from "../../functions/_shared/settings.ts";

export type Engine = "embedded" | "server";
export interface Scratch extends AsyncDisposable {
  environment: Environment;
}

const serverUrl = Deno.env.get("TEST_DATABASE_URL");

/** Creating and seeding an embedded database takes seconds and copying one does not. */
async function template(seeded: boolean): Promise<string> {
  const hash = createHash("sha256").update(import.meta.resolve("@electric-sql/pglite"));
  const starters = [
    "../../core/store/starters.ts",
    ...readdirSync(STARTERS).filter((file) => file !== "adapters"),
  ];
  for (const file of ["../../migrations/meta/_journal.json", ...seeded ? starters : []]) {
    hash.update(file).update(await Deno.readFile(new URL(file, STARTERS)));
  }
  const folder = join(tmpdir(), `ieum-template-${Deno.uid()}-${hash.digest("hex").slice(0, 16)}`);
  if (existsSync(join(folder, "postgres", "PG_VERSION"))) return folder;
  const draft = await Deno.makeTempDir();
  const embedded = await startEmbedded(draft);
  const database = new Database(embedded.address());
  await database.migrate();
  if (seeded) await seedStarters(database, STARTERS);
  await database.close();
  await embedded.close();
  // It fails only if another run has just made the same.
  await Deno.rename(draft, folder).catch(() => Deno.remove(draft, { recursive: true }));
  return folder;
}

async function administer(statement: string): Promise<void> {
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** With `seeded`, an embedded one has the starters already, which saves its server the work. */
export async function scratchDatabase(engine: Engine, seeded = false): Promise<Scratch> {
  if (engine === "embedded") {
    const folder = await Deno.makeTempDir({ prefix: "ieum-test-" });
    cpSync(await template(seeded), folder, { recursive: true });
    return {
      environment: { IEUM_DATA_DIR: folder },
      [Symbol.asyncDispose]: () => Deno.remove(folder, { recursive: true }),
    };
  }
  const name = `ieum_test_${crypto.randomUUID().replaceAll("-", "")}`;
  await administer(`create database ${name}`);
  return {
    environment: { DATABASE_URL: Object.assign(new URL(serverUrl!), { pathname: name }).href },
    [Symbol.asyncDispose]: () => administer(`drop database ${name} with (force)`),
  };
}

export const engines: Engine[] = serverUrl ? ["embedded", "server"] : ["embedded"];

export function testOnServer(name: string, fn: (t: Deno.TestContext) => Promise<void>): void {
  const where = serverUrl ? "server" : "skipped: needs a Postgres server in TEST_DATABASE_URL";
  Deno.test({ name: `${name} (${where})`, ignore: !serverUrl, fn });
}

export function testOnBoth(
  name: string,
  fn: (t: Deno.TestContext, engine: Engine) => Promise<void>,
): void {
  Deno.test(`${name} (embedded)`, (t) => fn(t, "embedded"));
  testOnServer(name, (t) => fn(t, "server"));
}
