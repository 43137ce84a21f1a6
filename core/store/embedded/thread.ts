/**
 * The embedded database's thread. It speaks Postgres's wire protocol to the other threads. PGlite
 * is one session, so a connection keeps it from its first message until it is idle again.
 */
import { Buffer } from "node:buffer";
import type { PGlite } from "@electric-sql/pglite";
import { openDurably } from "./pglite.ts";

export type Command = { open: string } | { listen: MessagePort } | { close: true };

interface Connection {
  port: MessagePort;
  /** Null marks the end of the connection. */
  inbox: (ArrayBuffer | null)[];
}

/** ReadyForQuery, outside any transaction. */
const IDLE = Buffer.from("Z\0\0\0\x05I");
const SYNC = Buffer.from("S\0\0\0\x04");
const ROLLBACK = Buffer.from("Q\0\0\0\x0drollback\0");

let pglite: PGlite;
let holder: Connection | undefined;
const waiting = new Set<Connection>();

function accept(port: MessagePort): void {
  const connection: Connection = { port, inbox: [] };
  port.onmessage = ({ data }) => {
    connection.inbox.push(data);
    waiting.add(connection);
    serve();
  };
}

function serve(): void {
  for (;;) {
    const connection = holder ?? waiting.values().next().value;
    if (!connection?.inbox.length) return;
    const message = connection.inbox.shift();
    if (!connection.inbox.length) waiting.delete(connection);
    if (message) answer(connection, message);
    else hangUp(connection);
  }
}

/** Gathers replies, so that the only buffer made for one is the one that is sent. */
let gathered = new Uint8Array(4 * 2 ** 20);

function execute(message: Uint8Array): Uint8Array<ArrayBuffer> {
  // The start-up message, which has no type byte, is answered only as a whole.
  if (message[0] === 0) return pglite.execProtocolRawSync(message).slice();
  let length = 0;
  // It has run by the time it returns its promise.
  pglite.execProtocolRawStream(message, {
    syncToFs: false,
    onRawData(bytes) {
      if (length + bytes.length > gathered.length) {
        gathered = new Uint8Array(gathered.buffer.transfer(2 * (length + bytes.length)));
      }
      gathered.set(bytes, length);
      length += bytes.length;
    },
  });
  return gathered.slice(0, length);
}

function answer(connection: Connection, message: ArrayBuffer): void {
  const reply = execute(new Uint8Array(message));
  holder = IDLE.equals(reply.subarray(-IDLE.length)) ? undefined : connection;
  if (reply.length) connection.port.postMessage(reply.buffer, [reply.buffer]);
}

function hangUp(connection: Connection): void {
  if (holder === connection) pglite.execProtocolRawSync(Buffer.concat([SYNC, ROLLBACK]));
  holder = undefined;
  connection.port.close();
}

const scope = self as unknown as MessagePort;
scope.onmessage = async ({ data: command }: MessageEvent<Command>) => {
  if ("listen" in command) return void (command.listen.onmessage = ({ ports }) => accept(ports[0]));
  if ("open" in command) pglite = await openDurably(command.open);
  else await pglite.close();
  scope.postMessage("done");
};
