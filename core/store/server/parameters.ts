/** Reads DATABASE_URL as libpq does. The driver's own reading of `sslmode` is not the same. */
import { z } from "zod";
import { describeIssues } from "../../formats/errors.ts";

const list = z.string().transform((text) => text.split(","));
const ignored = z.string().optional();

const schema = z.strictObject({
  host: list.prefault(""),
  port: list.pipe(z.string().regex(/^\d{0,5}$/, "must be a number").array()).prefault(""),
  user: z.string().optional(),
  password: z.string().optional(),
  dbname: z.string().optional(),
  options: z.string().optional(),
  application_name: z.string().optional(),
  connect_timeout: z.coerce.number().int().optional(),
  target_session_attrs: z.enum(["any", "read-write", "primary"]).default("any"),
  channel_binding: z.enum(["disable", "prefer", "require"]).default("prefer"),
  sslmode: z.enum(["disable", "allow", "prefer", "require", "verify-ca", "verify-full"]).optional(),
  sslnegotiation: z.enum(["postgres", "direct"]).optional(),
  sslrootcert: z.string().optional(),
  sslcert: z.string().optional(),
  sslkey: z.string().optional(),
  sslpassword: z.string().optional(),
  gssencmode: z.enum(["disable", "prefer"]).optional(),
  client_encoding: ignored,
  fallback_application_name: ignored,
  keepalives: ignored,
  keepalives_idle: ignored,
  keepalives_interval: ignored,
  keepalives_count: ignored,
  tcp_user_timeout: ignored,
  sslcompression: ignored,
  sslsni: ignored,
}, {
  error: (issue) =>
    issue.code === "unrecognized_keys" ? `unsupported parameter ${issue.keys[0]}` : undefined,
});

export type ServerParameters = ReturnType<typeof readParameters>;

/** The variables whose names do not follow from their parameters'. */
const VARIABLES: Record<string, string> = {
  dbname: "PGDATABASE",
  application_name: "PGAPPNAME",
  connect_timeout: "PGCONNECT_TIMEOUT",
};

const URI = /^postgres(?:ql)?:\/\/(?:([^/:]*)(?::([^/]*))?@)?([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/s;
const KEYWORD = /\s*(\w+)\s*=\s*(?:'((?:\\.|[^'\\])*)'|((?:\\.|\S)*))\s*/gy;

/** A URI's parts. Unlike a web URL, it may list hosts, and `+` and `#` stand for themselves. */
function fromUri([, user, password, authority, dbname, query = ""]: string[]): string[][] {
  const servers = authority.split(",").map((each) => each.match(/^\[?(.*?)\]?(?::([^:\]]*))?$/s)!);
  const [host, port] = [1, 2].map((part) => servers.map((server) => server[part]).join());
  const given = query.split("&").filter(Boolean).map((pair) => pair.split(/=(.*)/s, 2));
  return [...Object.entries({ user, password, host, port, dbname }), ...given]
    .map(([name, value = ""]) =>
      name === "ssl" && value === "true" ? ["sslmode", "require"] : [name, percentDecoded(value)]
    );
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new RangeError("DATABASE_URL: a % must be written as %25");
  }
}

function fromKeywords(text: string): string[][] {
  if (text.replace(KEYWORD, "")) {
    throw new RangeError("DATABASE_URL: expected postgres://… or host=… dbname=…");
  }
  return [...text.matchAll(KEYWORD)]
    .map(([, name, quoted, bare]) => [name, (quoted ?? bare).replace(/\\(.)/g, "$1")]);
}

/** What the text leaves out comes from the `PG*` variables. An error never quotes a value. */
export function readParameters(text: string, env = (name: string) => Deno.env.get(name)) {
  const inherited = schema.keyof().options
    .map((name) => [name, env(VARIABLES[name] ?? `PG${name.replaceAll("_", "").toUpperCase()}`)]);
  const uri = text.match(URI);
  const entries = [...inherited, ...uri ? fromUri(uri) : fromKeywords(text)];
  const { data, error } = schema.safeParse(Object.fromEntries(entries.filter(([, is]) => is)));
  if (error) throw new RangeError(`DATABASE_URL: ${describeIssues(error)}`);

  const { host: hosts, port: ports, sslrootcert } = data;
  if (ports.length > 1 && ports.length !== hosts.length) {
    throw new RangeError("DATABASE_URL: expected one port, or one for each host");
  }
  const sslmode = data.sslmode ?? (sslrootcert === "system" ? "verify-full" : "prefer");
  if (sslrootcert === "system" && sslmode !== "verify-full") {
    throw new RangeError("DATABASE_URL: sslrootcert=system needs sslmode=verify-full");
  }
  const servers = hosts.map((host, index) => (
    { host: host || "localhost", port: Number(ports[index] ?? ports[0]) || 5_432 }
  ));
  return { ...data, servers, sslmode, folder: `${env("HOME")}/.postgresql` };
}
