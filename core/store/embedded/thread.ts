/**
 * The embedded database's thread. It speaks Postgres's wire protocol to the other threads. PGlite
 * is one session, so a connection keeps it from its first message until it is idle again.
 */
import { Buffer } from "node:buffer";
import { dirname } from "node:path";
import { Disk } from "./disk.ts";
import { message, Session } from "./session.ts";

export type Command = { open: string } | { listen: MessagePort } | { close: true };

interface Connection {
  port: MessagePort;
  /** Null marks the end of the connection. */
  inbox: (ArrayBuffer | null)[];
}

/** ReadyForQuery, outside any transaction. */
const IDLE = Buffer.from("Z\0\0\0\x05I");
/** After a recovery has failed, calls are refused for this long before the next. */
const RETRY_MS = 2_000;

let folder: string;
let disk: Disk;
/** Undefined from a crash until recovery. */
let session: Session | undefined;
let recovery: Promise<void> | undefined;
let failedAt = -Infinity;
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
  while (!recovery) {
    const connection = holder ?? waiting.values().next().value;
    if (!connection?.inbox.length) return;
    if (!session && performance.now() - failedAt > RETRY_MS) return void (recovery = recover());
    const request = connection.inbox.shift();
    if (!connection.inbox.length) waiting.delete(connection);
    try {
      if (!session) refuse(connection);
      else if (request) answer(session, connection, request);
      else {
        if (holder === connection) session.rollBack();
        hangUp(connection);
      }
    } catch {
      session = undefined;
      refuse(connection);
    }
  }
}

function answer(session: Session, connection: Connection, request: ArrayBuffer): void {
  if (!holder) session.mindDisk();
  const reply = session.execute(new Uint8Array(request));
  holder = IDLE.equals(reply.subarray(-IDLE.length)) ? undefined : connection;
  if (reply.length) connection.port.postMessage(reply.buffer, [reply.buffer]);
}

/** As a server does that has crashed. The connection ends, because its transaction is lost. */
function refuse(connection: Connection): void {
  const code = disk.isFull ? "53100" : "57P03";
  const error = `SFATAL\0C${code}\0Mthe embedded database has crashed, and is to restart\0\0`;
  connection.port.postMessage(message("E", error).buffer);
  connection.port.postMessage(null);
  hangUp(connection);
}

function hangUp(connection: Connection): void {
  holder = undefined;
  waiting.delete(connection);
  connection.port.onmessage = null;
  connection.port.close();
}

async function recover(): Promise<void> {
  session = await Session.open(folder, disk).catch(() => void (failedAt = performance.now()));
  recovery = undefined;
  serve();
}

async function obey(command: { open: string } | { close: true }): Promise<void> {
  if ("open" in command) {
    [folder, disk] = [command.open, new Disk(dirname(command.open))];
    session = await Session.open(folder, disk);
  } else {
    await recovery;
    await session?.close();
  }
}

const scope = self as unknown as MessagePort;
scope.onmessage = ({ data: command }: MessageEvent<Command>) => {
  if ("listen" in command) return void (command.listen.onmessage = ({ ports }) => accept(ports[0]));
  obey(command).then(
    () => scope.postMessage(undefined),
    ({ message }) => scope.postMessage(disk.isFull ? "its disk is full" : `${message}`),
  );
};
