/** A Postgres server with a private certificate authority, as most hosted ones have. */
import pg from "pg";
import { output } from "./hosts.ts";
import { startPostgres } from "./postgres.ts";

const RULES = `hostssl all certified all cert
hostssl all cleartext all password
host all scram all scram-sha-256
hostssl all encrypted all trust
hostnossl all plain all trust
host all postgres all trust
`;

/** Its certificate names 127.0.0.1. `folder` has `ca`, `other` and `certified`, as .crt and .key. */
export async function startTlsPostgres() {
  await using stack = new AsyncDisposableStack();
  const folder = await Deno.makeTempDir();
  stack.defer(() => Deno.remove(folder, { recursive: true }));
  const leaf = "-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE " +
    "-addext subjectAltName=IP:127.0.0.1";
  for (const [name, more] of [["ca"], ["other"], ["server", leaf], ["certified", leaf]]) {
    const command = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 " +
      `-keyout ${name}.key -out ${name}.crt -subj /CN=${name} ${more ?? ""}`;
    await output("openssl", command.trim().split(" "), { cwd: folder });
  }
  const pems = ["server.crt", "server.key", "ca.crt"]
    .map((name) => [name, Deno.readTextFileSync(`${folder}/${name}`)]);
  const { url } = stack.use(
    await startPostgres({
      ...Object.fromEntries(pems),
      "postgresql.auto.conf": "ssl = on\nssl_ca_file = 'ca.crt'\nfsync = off\n",
      "pg_hba.conf": RULES,
    }),
  );
  const client = new pg.Client(url);
  await client.connect();
  for (const role of ["certified", "cleartext", "scram", "encrypted", "plain"]) {
    await client.query(`create role ${role} login password 'a+b#c?d e'`);
  }
  await client.end();
  const open = stack.move();
  const { port } = new URL(url);
  return { url, port, folder, [Symbol.asyncDispose]: () => open.disposeAsync() };
}
