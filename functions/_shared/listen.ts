import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { context, trace } from "@opentelemetry/api";

/** Disposing of it closes every connection. */
export interface Listener extends AsyncDisposable {
  port: number;
}

type Handler = (request: Request) => Response | Promise<Response>;

const DISCARD_MS = 60_000;

/** After an early answer. Many clients read none until they have sent their whole body. */
function discardRest(request: IncomingMessage): void {
  request.removeAllListeners("data").resume();
  if (request.complete) return;
  Deno.unrefTimer(setTimeout(() => request.complete || request.destroy(), DISCARD_MS));
}

/** Deno's OpenTelemetry starts a span for the request, but here it does not make it the active one. */
function withinSpan(response: ServerResponse, work: () => void): void {
  const key = Object.getOwnPropertySymbols(response).find((key) => key.description === "kOtelSpan");
  const span = key && Reflect.get(response, key);
  if (span) context.with(trace.setSpan(context.active(), span), work);
  else work();
}

/**
 * Through `node:http`, because since Deno 2.8.3 `Deno.serve` does not notice that a client has left
 * if its request was over a kilobyte, and the work for it would go on.
 */
export async function listen(hostname: string, port: number, handler: Handler): Promise<Listener> {
  const answer = getRequestListener(handler, {
    overrideGlobalObjects: false,
    autoCleanupIncoming: false,
  });
  // An upload may take hours, and an idle connection must outlast a load balancer's.
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 620_000, noDelay: true });
  server.on("request", (request, response) => {
    response.once("finish", () => request.readableEnded || discardRest(request));
    withinSpan(response, () => answer(request, response));
  });
  await once(server.listen({ host: hostname, port, backlog: 4_096 }), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    async [Symbol.asyncDispose]() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Deno Deploy finds the server by this call, and its Deno does notice. */
export function listenOnDeploy(hostname: string, port: number, handler: Handler): Listener {
  const stop = new AbortController();
  const server = Deno.serve({ hostname, port, signal: stop.signal, onListen() {} }, handler);
  return { port: server.addr.port, [Symbol.asyncDispose]: () => (stop.abort(), server.finished) };
}
