import { Buffer } from "node:buffer";
import { Duplex } from "node:stream";

/** What the driver takes for a TCP socket: a message channel to the embedded database's thread. */
export class EmbeddedSocket extends Duplex {
  #channel = new MessageChannel();

  constructor(private readonly database: MessagePort) {
    super();
  }

  connect(): void {
    const { port1, port2 } = this.#channel;
    port1.onmessage = ({ data }: MessageEvent<ArrayBuffer | null>) =>
      data ? this.push(Buffer.from(data)) : this.destroy();
    this.database.postMessage(port2, [port2]);
    queueMicrotask(() => this.emit("connect"));
  }

  setNoDelay(): void {}
  ref(): void {}

  override _read(): void {}

  override _writev(pieces: { chunk: Buffer }[], done: () => void): void {
    const bytes = new Uint8Array(pieces.reduce((size, { chunk }) => size + chunk.length, 0));
    let offset = 0;
    for (const { chunk } of pieces) offset += chunk.copy(bytes, offset);
    this.#channel.port1.postMessage(bytes.buffer, [bytes.buffer]);
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#channel.port1.postMessage(null);
    this.#channel.port1.close();
    done(error);
  }
}
