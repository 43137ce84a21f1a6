/** Turns an upload, plain or gzipped, a tar archive or a workbook, into the text files that it holds. */
import { Buffer } from "node:buffer";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { detect } from "jschardet";
import { createTarDecoder } from "modern-tar";
import { MAX_COMPRESSION_RATIO, overCompressed, RATIO_FREE_BYTES } from "./compression.ts";
import { TooLarge, UnreadableFile } from "./errors.ts";

export type Bytes = ReadableStream<Uint8Array>;

export interface TextFile {
  /** Its path in the archive, or its sheet in the workbook, when the upload is one. */
  member?: string;
  /** Set for a sheet, whose text is CSV. */
  sheet?: { hidden: boolean };
  /** The first characters, by which the format is told. */
  head: string;
  text: AsyncIterable<string>;
}

export const MAX_UNPACKED_BYTES = 8 * 2 ** 30;
const HEAD_BYTES = 512;
/** How much of a file its encoding is told by. */
const SAMPLE_BYTES = 32_768;
const ENCODINGS = { detectEncodings: ["utf-8", "cp949", "cp1252"] };

export async function* textFiles(upload: Bytes, encoding?: string): AsyncGenerator<TextFile> {
  let { head, bytes } = await peek(upload);
  if (head[0] === 0x1f && head[1] === 0x8b) ({ head, bytes } = await peek(gunzip(bytes)));
  if (head.toString("latin1", 0, 4) === "PK\x03\x04") return yield* sheets(bytes);
  if (head.toString("latin1", 257, 262) !== "ustar") return yield decode(head, bytes, encoding);

  for await (const { header, body } of bytes.pipeThrough(createTarDecoder({ strict: true }))) {
    // macOS adds a hidden `._name` beside each file that it archives.
    if (header.type !== "file" || /(^|\/)\.[^/]*$/.test(header.name)) await body.cancel();
    else {
      const member = await peek(body);
      yield { ...decode(member.head, member.bytes, encoding), member: header.name };
    }
  }
}

async function* sheets(workbook: Bytes): AsyncGenerator<TextFile> {
  const { sheetsOf } = await import("./tables/workbook.ts");
  for (const { name, csv, hidden } of await sheetsOf(workbook)) {
    const text = ReadableStream.from(hidden ? [] : [csv]);
    yield { member: name, sheet: { hidden }, head: csv.slice(0, HEAD_BYTES), text };
  }
}

/** Decoding starts only when `text` is iterated, so a file can be judged by its head alone. */
function decode(head: Buffer, bytes: Bytes, named?: string): TextFile {
  const encoding = getBOMEncoding(head) ?? named ??
    (detect(head, ENCODINGS).encoding === "CP949" ? "euc-kr" : "utf-8");
  async function* text() {
    const decoder = new TextDecoder(encoding, { fatal: true });
    const next = (chunk?: Uint8Array) => {
      try {
        return decoder.decode(chunk, { stream: chunk !== undefined });
      } catch {
        throw new UnreadableFile(
          `it is not ${encoding.toUpperCase()} text; save it as UTF-8, or name its encoding, as ` +
            "in encoding=windows-1252",
        );
      }
    };
    for await (const chunk of bytes) yield next(chunk);
    yield next();
  }
  return { head: new TextDecoder(encoding).decode(head.subarray(0, HEAD_BYTES)), text: text() };
}

async function peek(source: Bytes): Promise<{ head: Buffer; bytes: Bytes }> {
  const seen: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source.values({ preventCancel: true })) {
    seen.push(chunk);
    if ((size += chunk.length) >= SAMPLE_BYTES) break;
  }
  async function* whole() {
    yield* seen.splice(0);
    yield* source;
  }
  const head = Buffer.concat(seen, Math.min(size, SAMPLE_BYTES));
  return { head, bytes: ReadableStream.from(whole()) };
}

function gunzip(source: Bytes): Bytes {
  async function* inflate() {
    // Unlike DecompressionStream, this reads the joined files that `cat a.gz b.gz` makes.
    const inflated = pipeline(Readable.from(source), createGunzip({ chunkSize: 65_536 }), () => {});
    // What is over the ratio is held back, so that a bomb is refused before its rows are read.
    const held: Uint8Array[] = [];
    let [unpacked, passed] = [0, 0];
    for await (const chunk of inflated) {
      unpacked += chunk.length;
      if (unpacked > MAX_UNPACKED_BYTES) {
        throw new TooLarge(`The file unpacks to over ${MAX_UNPACKED_BYTES} bytes, the limit.`);
      }
      held.push(chunk);
      if (unpacked <= inflated.bytesWritten * MAX_COMPRESSION_RATIO) {
        yield* held.splice(0);
        passed = unpacked;
      } else if (unpacked - passed > RATIO_FREE_BYTES) {
        throw overCompressed();
      }
    }
    yield* held;
  }
  return ReadableStream.from(inflate());
}
