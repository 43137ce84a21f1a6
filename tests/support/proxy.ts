/** A network between Ieum and Postgres that can go silent, or refuse as Supavisor does. */
import { Buffer } from "node:buffer";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** Supavisor sends every refusal of its own as a fatal XX000, and then hangs up. */
function refuse(socket: Socket, message: string): void {
  const fields = Buffer.from(`SFATAL\0CXX000\0M${message}\0\0`);
  const header = Buffer.from("E\0\0\0\0");
  header.writeInt32BE(4 + fields.length, 1);
  socket.end(Buffer.concat([header, fields]));
}

const isTlsRequest = (bytes: Buffer) => bytes.length === 8 && bytes.readInt32BE(4) === 80_877_103;

export async function startProxy(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const links = new Set<{ sockets: Socket[]; silent: boolean }>();
  const proxy = {
    /** What a new connection meets. `refusing` also meets each statement on an open one. */
    state: "open" as "open" | "silent" | "refusing",
    /** Statements that were passed on. */
    statements: 0,
    /** A failover: the open connections never answer again, and never close. */
    silenceOpen: () => {
      for (const link of links) {
        link.silent = true;
        link.sockets[1].destroy();
      }
    },
  };

  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const upstream = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
    const link = { sockets: [client, upstream], silent: proxy.state === "silent" };
    links.add(link);
    let isNew = true;
    client.on("data", (bytes: Buffer) => {
      if (link.silent) return;
      if (isNew && isTlsRequest(bytes)) return void client.write("N");
      if (proxy.state === "refusing") {
        upstream.destroy();
        link.silent = true;
        return refuse(
          client,
          isNew
            ? "(EMAXCONN) max client connections reached, limit: 200"
            : "(ECHECKOUTTIMEOUT) unable to check out connection from the pool after 5000ms",
        );
      }
      isNew = false;
      if (bytes.includes("/* ieum ")) proxy.statements++;
      upstream.write(bytes);
    });
    upstream.on("data", (bytes) => link.silent || client.write(bytes));
    const hangUp = () => {
      if (link.silent) return;
      links.delete(link);
      link.sockets.forEach((socket) => socket.end());
    };
    for (const socket of link.sockets) socket.on("error", hangUp).on("end", hangUp);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const { port } = server.address() as AddressInfo;
  return Object.assign(proxy, {
    url: Object.assign(new URL(databaseUrl), { hostname: "127.0.0.1", port }).href,
    [Symbol.dispose]() {
      server.close();
      for (const { sockets } of links) sockets.forEach((socket) => socket.destroy());
    },
  });
}
