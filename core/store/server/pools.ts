/** A pool for each way to reach the server, in the order in which libpq would try them. */
import pg from "pg";
import { Unavailable } from "../errors.ts";
import { readParameters, type ServerParameters } from "./parameters.ts";
import { encryptions } from "./tls.ts";
import { PATIENCE_MS, WatchedClient } from "./watched-client.ts";

/** How long a call waits for a connection when all of them are in use. */
const CHECKOUT_MS = 30_000;

/** By host, and then by encryption. */
export function serverPools(url: string): pg.Pool[][] {
  const parameters = readParameters(url);
  const { user, password, dbname, options, application_name, connect_timeout = 0 } = parameters;
  const connectMs = connect_timeout > 0 ? 1_000 * connect_timeout : PATIENCE_MS;

  class Client extends WatchedClient {
    constructor(config: pg.ClientConfig = {}) {
      super({ ...config, password, connectionTimeoutMillis: connectMs });
      if (parameters.channel_binding === "require") requireBinding(this);
    }
  }

  return parameters.servers.map((server) =>
    encryptions(parameters, server.host).map((ssl) =>
      new pg.Pool({
        ...{ ...server, user, database: dbname, options, application_name, ssl, Client },
        sslnegotiation: ssl ? parameters.sslnegotiation : "postgres",
        enableChannelBinding: parameters.channel_binding === "require",
        keepAlive: true,
        keepAliveInitialDelayMillis: 60_000,
        connectionTimeoutMillis: Math.max(CHECKOUT_MS, connectMs),
        onConnect: (client) => requireTarget(client, parameters),
      })
    )
  );
}

/** The driver only prefers channel binding, and would send its password without. */
function requireBinding(client: pg.Client): void {
  const { connection } = client;
  const refuse = () => {
    connection.emit("error", new Error("channel_binding=require, but the server does not bind."));
    connection.stream.destroy();
  };
  let bound = false;
  connection.once("authenticationSASL", ({ mechanisms }: { mechanisms: string[] }) => {
    if (!client.ssl || !mechanisms.includes("SCRAM-SHA-256-PLUS")) refuse();
  });
  connection.once("authenticationSASLFinal", () => bound = true);
  for (const other of ["Ok", "MD5Password", "CleartextPassword"]) {
    connection.once(`authentication${other}`, () => bound || refuse());
  }
}

async function requireTarget(client: pg.ClientBase, { target_session_attrs }: ServerParameters) {
  if (target_session_attrs === "any") return;
  const { rows: [{ transaction_read_only }] } = await client.query("show transaction_read_only");
  if (transaction_read_only === "on") throw new Unavailable("The database is read-only.");
}
