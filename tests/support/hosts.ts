/** Stand-ins for hosted platforms: their versions of Deno, and a connection pooler. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { STARTERS } from "../../core/formats/starters.ts";
import { tasks } from "../../core/tasks/registry.ts";
import { freePort } from "./postgres.ts";
import { pathOf } from "./process.ts";
import { eventually } from "./server.ts";

export const SUPABASE_DENO = "2.1.4";
export const DEPLOY_DENO = "2.5.0";

export async function output(command: string, args: string[], options = {}): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(command, { args, ...options })
    .output();
  const text = new TextDecoder().decode(success ? stdout : stderr);
  if (success) return text.trim();
  throw new Error(`${command} ${args.join(" ")}: ${text}`);
}

/** The path of that version's program, from npm. */
export function denoOfVersion(version: string): Promise<string> {
  const args = ["-y", `deno@${version}`, "eval", "--no-config", "console.log(Deno.execPath())"];
  return output("npx", args, { cwd: "/" });
}

/** Resolves when the program says where it listens. Disposing of it is `kill -9`. */
export async function listening(command: string, options: Deno.CommandOptions) {
  const process = new Deno.Command(command, { ...options, stdout: "piped", stderr: "piped" })
    .spawn();
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const printed = { text: "" };
  const ended = Promise.all([process.stdout, process.stderr].map(async (stream) => {
    for await (const text of stream.pipeThrough(new TextDecoderStream())) {
      const url = (printed.text += text).match(/istening on (http:\/\/[\d.]+:\d+)/)?.[1];
      if (url) resolve(url);
    }
  })).then(() => process.status);
  let running = true;
  process.status.then(() => running = false);
  ended.then(({ code }) => reject(new Error(`Ended with status ${code}: ${printed.text}`)));
  return {
    ...{ url: await promise, process, printed, ended },
    async [Symbol.asyncDispose]() {
      if (running) process.kill("SIGKILL");
      await ended;
    },
  };
}

/** With no access to any file. */
export function serveBundle(deno: string, path: string, env: Record<string, string>) {
  const flags = [
    "--no-config",
    "--no-code-cache",
    "--no-prompt",
    "--allow-env",
    "--allow-net=127.0.0.1",
  ];
  const args = ["serve", ...flags, "--host=127.0.0.1", `--port=${freePort()}`, path];
  return listening(deno, { args, env: { NO_COLOR: "1", ...env }, cwd: "/" });
}

/**
 * As Deno Deploy runs it, which has `Deno.cron` but takes no other unstable feature. This Deno adds
 * to the lock file, so it gets a copy in `folder`.
 */
export async function serveWhole(deno: string, folder: string, env: Record<string, string>) {
  const { imports, nodeModulesDir } = JSON.parse(await Deno.readTextFile(pathOf("deno.json")));
  const config = join(folder, "deno.json");
  await Deno.writeTextFile(config, JSON.stringify({ imports, nodeModulesDir, unstable: ["cron"] }));
  await Deno.copyFile(pathOf("deno.lock"), join(folder, "deno.lock"));
  return await listening(deno, {
    args: ["run", "-A", `--config=${config}`, "functions/main.ts"],
    env: {
      ...{ DENO_DEPLOY: "true", DENO_TIMELINE: "production", DENO_NO_PACKAGE_JSON: "1" },
      ...{ DENO_TLS_CA_STORE: "mozilla,system", NO_COLOR: "1", ...env },
    },
    cwd: pathOf("."),
  });
}

const english = { text: "Mina Park works for Hanbit Robotics." };
const korean = { text: "박미나는 한빛전자에서 일한다." };
const pair = (head: number, start: number, end: number) => (
  { head: { start: 0, end: head }, tail: { start, end } }
);

const hasStarter = (prefix: string) =>
  readdirSync(STARTERS).some((name) => name.startsWith(prefix));

/** A request for each starter, by function. */
export async function starterRequests(): Promise<Record<string, [string, object][]>> {
  const sample = async (name: string): Promise<[string, object]> => [
    name,
    (await tasks[name]()).sample,
  ];
  return {
    "graph-to-text": [
      await sample("graph-to-text"),
      ["graph-to-text", { triples: [{ subject: "박미나", predicate: "출생지", object: "부산" }] }],
    ],
    relations: [
      ["extract-relations", english],
      ["extract-relations", korean],
      ["classify-relation", { ...english, ...pair(9, 20, 35) }],
      ["classify-relation", { ...korean, ...pair(3, 5, 9) }],
    ],
    classify: [["classify", english], ["classify", korean]],
    generate: [["generate", { label: "positive", count: 3, seed: 1 }]],
    augment: [
      ["augment", { ...(await sample("augment"))[1], seed: 1 }],
      ["augment", { text: "이건 걸작이다", method: "embedding", seed: 1 }],
    ],
    answer: hasStarter("answer") ? [await sample("answer")] : [],
  };
}

export const PGBOUNCER = "/usr/sbin/pgbouncer";
export const hasPooler = existsSync(PGBOUNCER);

/** PgBouncer in transaction mode, which wipes a session after every transaction. */
export async function startPooler(databaseUrl: string) {
  const { hostname, port: serverPort, username, password } = new URL(databaseUrl);
  const port = freePort();
  const folder = await Deno.makeTempDir({ prefix: "ieum-pooler-" });
  await Deno.chmod(folder, 0o755);
  const settings = `[databases]
* = host=${hostname} port=${serverPort} user=${username} ${password && `password=${password}`}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
server_reset_query_always = 1
`;
  await Deno.writeTextFile(join(folder, "pgbouncer.ini"), settings);
  // It refuses to run as root.
  const args = ["-q", ...Deno.uid() === 0 ? ["-u", "postgres"] : [], "pgbouncer.ini"];
  const process = new Deno.Command(PGBOUNCER, { args, cwd: folder }).spawn();
  const address = { hostname: "127.0.0.1", port };
  await eventually(() => Deno.connect(address).then((open) => (open.close(), true), () => false));
  return {
    url: Object.assign(new URL(databaseUrl), address).href,
    async [Symbol.asyncDispose]() {
      process.kill("SIGKILL");
      await process.status;
      await Deno.remove(folder, { recursive: true });
    },
  };
}
