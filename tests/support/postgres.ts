/** A private PostgreSQL server on loopback, from the programs in POSTGRES_BIN or Debian's. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

const DEBIAN = "/usr/lib/postgresql";

export const postgresPrograms = Deno.env.get("POSTGRES_BIN") ??
  (existsSync(DEBIAN) ? join(DEBIAN, readdirSync(DEBIAN).sort().at(-1)!, "bin") : undefined);

export interface Postgres extends AsyncDisposable {
  url: string;
  /** With no shutdown checkpoint, so that it comes back through crash recovery. */
  crashAndRestart(): Promise<void>;
}

export function freePort(): number {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

async function run(cwd: string, command: string, ...args: string[]): Promise<void> {
  const { success, stderr } = await new Deno.Command(command, { args, cwd }).output();
  if (!success) throw new Error(`${args.join(" ")}: ${new TextDecoder().decode(stderr)}`);
}

/** `files` go into its data folder, such as `pg_hba.conf` or `server.crt`. */
export async function startPostgres(files: Record<string, string> = {}): Promise<Postgres> {
  if (!postgresPrograms) {
    throw new Error("Install PostgreSQL, or set POSTGRES_BIN to its programs.");
  }
  const folder = await Deno.makeTempDir({ prefix: "ieum-postgres-" });
  // Postgres refuses to run as root.
  const asOwner = Deno.uid() === 0 ? ["runuser", "-u", "postgres", "--"] : ["env"];
  if (Deno.uid() === 0) await run(folder, "chown", "postgres", ".");
  const program = (name: string, ...args: string[]) =>
    run(
      folder,
      asOwner[0],
      ...asOwner.slice(1),
      join(postgresPrograms, name),
      "-D",
      "data",
      ...args,
    );

  const port = freePort();
  const options = `-p ${port} -h 127.0.0.1 -k ${folder}`;
  await program("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync");
  for (const [name, text] of Object.entries(files)) {
    await Deno.writeTextFile(join(folder, "data", name), text, { mode: 0o600 });
    if (Deno.uid() === 0) await run(folder, "chown", "postgres", join("data", name));
  }
  await program("pg_ctl", "start", "--log=log", "-o", options);
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    crashAndRestart: () => program("pg_ctl", "restart", "--mode=immediate", "--log=log"),
    async [Symbol.asyncDispose]() {
      await program("pg_ctl", "stop", "--mode=immediate");
      await Deno.remove(folder, { recursive: true });
    },
  };
}
