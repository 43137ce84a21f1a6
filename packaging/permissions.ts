/**
 * The least that the server needs under its present settings. As a program it prints one part for
 * `deno task start`, which passes paths in quotes of its own because they may hold spaces.
 */
import { isIP } from "node:net";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { v8Flags } from "../core/compute/wasm/v8-flags.ts";

const env = (name: string) => Deno.env.get(name) || undefined;
/** Deno's flags cannot hold a comma, so the folder above stands for a path that has one. */
const list = (items: (string | null | undefined)[]) =>
  [...new Set(items)].flatMap((item) => item ? item.replace(/[^/\\]*,.*/s, "") : []).join();

const VARIABLES =
  "IEUM_*,PORT,HOST,DATABASE_URL,DENO_DEPLOY,DENO_V8_FLAGS,HF_*,PG*,USER,USERNAME,XDG_RUNTIME_DIR";
const SOURCES = ["cli", "core", "fixtures/models", "functions", "library", "migrations"];

/** The files, the folder of a Unix socket, and the host that DATABASE_URL leads to. */
function database(): { files: (string | null)[]; sockets: string[]; hosts: string[] } {
  const url = URL.parse(env("DATABASE_URL")?.replace("@/", "@localhost/") ?? "");
  if (!url) return { files: [], sockets: [], hosts: [] };
  const { searchParams: query } = url;
  const host = query.get("host") ||
    decodeURIComponent(url.hostname) || env("PGHOST") || "localhost";
  const port = query.get("port") || url.port || env("PGPORT") || 5432;
  const passwords = env("PGPASSFILE") ?? `${env("HOME")}/.pgpass`;
  const files = ["sslrootcert", "sslcert", "sslkey"].map((name) => query.get(name));
  if (!url.password) files.push(passwords);
  return host.startsWith("/")
    ? { files, sockets: [host], hosts: [`unix:${host}/.s.PGSQL.${port}`] }
    : { files, sockets: [], hosts: [`${host}:${port}`] };
}

function hosts(): string[] {
  const listener = env("HOST") ?? "127.0.0.1";
  const hub = URL.parse(env("HF_ENDPOINT") ?? "https://huggingface.co")?.hostname ?? "";
  return [
    `${isIP(listener) === 6 ? `[${listener}]` : listener}:${Number(env("PORT") ?? 8_000) || 0}`,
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
