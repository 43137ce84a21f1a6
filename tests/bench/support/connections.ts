/** A load generator that leaves the cores to the server: its requests are bytes made ahead. */
import { Buffer } from "node:buffer";
import { KEY } from "../../support/server.ts";

/** How many answers a second come to some connections, each of which sends the bodies in turn. */
export async function requestsPerSecond(
  url: URL,
  bodies: unknown[],
  { connections = 16, seconds = 1 } = {},
): Promise<number> {
  const requests = bodies.map((body) => {
    const json = Buffer.from(JSON.stringify(body));
    const head = `POST ${url.pathname} HTTP/1.1\r\nHost: ${url.host}\r\n` +
      `Authorization: Bearer ${KEY}\r\nContent-Length: ${json.length}\r\n\r\n`;
    return Buffer.concat([Buffer.from(head), json]);
  });
  const startedAt = performance.now();
  let sent = 0;
  async function keepAsking() {
    using socket = await Deno.connect({ hostname: url.hostname, port: Number(url.port) });
    const buffer = Buffer.alloc(2 ** 20);
    while (performance.now() < startedAt + 1_000 * seconds) {
      const request = requests[sent++ % requests.length];
      for (let at = 0; at < request.length;) at += await socket.write(request.subarray(at));
      let read = (await socket.read(buffer))!;
      const head = buffer.toString("latin1", 0, buffer.indexOf("\r\n\r\n") + 4);
      if (!head.startsWith("HTTP/1.1 200")) throw new Error(buffer.toString("utf8", 0, read));
      const length = head.length + Number(head.match(/content-length: (\d+)/i)![1]);
      while (read < length) read += (await socket.read(buffer))!;
    }
  }
  await Promise.all(Array.from({ length: connections }, keepAsking));
  return 1_000 * sent / (performance.now() - startedAt);
}
