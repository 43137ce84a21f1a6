/**
 * The least that the server needs under its present settings. As a program it prints one part for
 * `deno task start`, which passes paths in quotes of its own because they may hold spaces.
 */
import { isIP } from "node:net";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { v8Flags } from "../core/compute/wasm/v8-flags.ts";
import { readParameters, type ServerParameters } from "../core/store/server/parameters.ts";

const env = (name: string) => Deno.env.get(name) || undefined;
/** Deno's flags cannot hold a comma, so the folder above stands for a path that has one. */
const list = (items: (string | null | undefined)[]) =>
  [...new Set(items)].flatMap((item) => item ? item.replace(/[^/\\]*,.*/s, "") : []).join();
const addressOf = (host: string, port: number) =>
  `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;

const VARIABLES =
  "IEUM_*,PORT,HOST,DATABASE_URL,DENO_DEPLOY,DENO_TIMELINE,DENO_V8_FLAGS,HF_*,PG*,USER,USERNAME,XDG_RUNTIME_DIR";
const SOURCES = ["cli", "core", "fixtures/models", "functions", "library", "migrations"];

/** The files, the folders of Unix sockets, and the hosts that DATABASE_URL leads to. */
function database(): { files: (string | undefined)[]; sockets: string[]; hosts: string[] } {
  let parameters: ServerParameters;
  try {
    parameters = readParameters(env("DATABASE_URL") ?? "?");
  } catch {
    // It is unset, or the server will say what is wrong with it.
    return { files: [], sockets: [], hosts: [] };
  }
  const { servers, sslrootcert, sslcert, sslkey, password, folder } = parameters;
  const pems = [sslrootcert, sslcert, sslkey].filter((pem) =>
    !/^system$|-----BEGIN/.test(`${pem}`)
  );
  const passwords = password ? undefined : env("PGPASSFILE") ?? `${env("HOME")}/.pgpass`;
  return {
    files: [...pems, folder, passwords],
    sockets: servers.map(({ host }) => host).filter((host) => host.startsWith("/")),
    hosts: servers.map(({ host, port }) =>
      host.startsWith("/") ? `unix:${host}/.s.PGSQL.${port}` : addressOf(host, port)
    ),
  };
}

function hosts(): string[] {
  const hub = URL.parse(env("HF_ENDPOINT") ?? "https://huggingface.co")?.hostname ?? "";
  return [
    addressOf(env("HOST") ?? "127.0.0.1", Number(env("PORT") ?? 8_000) || 0),
    ...database().hosts,
    URL.parse(env("IEUM_TICK_URL") ?? "")?.host ?? "",
    hub,
    // The hub redirects downloads to its other hosts.
    ...isIP(hub) || hub.startsWith("[") || !hub ? [] : [`*.${hub}`, "*.hf.co"],
    ...env("IEUM_ALLOW_NET")?.split(/[\s,]+/) ?? [],
  ];
}

function writable(): string[] {
  const data = env("DATABASE_URL") ? [] : [resolve(env("IEUM_DATA_DIR") ?? ".ieum")];
  return [...data, tmpdir(), ...database().sockets];
}

export const permissions = {
  v8: v8Flags,
  write: () => list(writable()),
  read: () =>
    list([
      ...SOURCES.map((folder) => resolve(import.meta.dirname!, "..", folder)),
      // Deno's copies of npm packages, whose WASM and data files are read.
      fileURLToPath(new URL("../..", import.meta.resolve("pg/package.json"))),
      ...writable(),
      ...database().files,
    ]),
  flags: () => [
    "--no-prompt",
    // The room left on the embedded database's disk.
    "--allow-sys=statfs",
    `--allow-net=${list(hosts())}`,
    // Libraries probe many other variables. Before 2.6, Deno can only fail such a probe.
    .../^2\.[0-5]\./.test(Deno.version.deno) ? ["--allow-env"] : [
      `--allow-env=${VARIABLES},HOME`,
      "--ignore-env",
    ],
  ],
};

if (import.meta.main) {
  console.log([permissions[Deno.args[0] as keyof typeof permissions]()].flat().join(" "));
}
