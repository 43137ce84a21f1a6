/** What the commands share: the client, files, and printing. */
import { basename, resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { linesOf } from "../core/formats/lines.ts";
import { Client, everyItem, type Page, type PageQuery } from "../library/client.ts";
import { withProgress } from "./progress.ts";

export interface Terminal {
  program: Command;
  readonly client: Client;
  /** Whether `--json` was given. */
  readonly json: boolean;
  /** Prints `value` as JSON under `--json` or when there is no `text` for people. */
  show(value: unknown, text?: string): void;
  /** Prints a whole list: a table of `columns`, or JSON Lines. */
  list<Item extends object>(
    fetchPage: (query: PageQuery) => Promise<Page<Item>>,
    columns: (keyof Item & string)[],
  ): Promise<void>;
}

export function terminalOf(program: Command): Terminal {
  return {
    program,
    get client() {
      const { url, key = Deno.env.get("IEUM_KEY") || Deno.env.get("IEUM_ADMIN_KEY") } = program
        .opts();
      if (!key) throw new Error("Set IEUM_ADMIN_KEY to the key that the first start printed.");
      return new Client(url, key);
    },
    get json() {
      return !!program.opts().json;
    },
    show(value, text) {
      console.log(program.opts().json || !text ? JSON.stringify(value, null, 2) : text);
    },
    async list(fetchPage, columns) {
      const rows = [];
      // The first column is the key that the list pages by.
      for await (const item of everyItem(fetchPage, columns[0])) {
        if (program.opts().json) console.log(JSON.stringify(item));
        else rows.push(columns.map((column) => item[column]));
      }
      if (!program.opts().json) console.log(table([columns, ...rows]));
    },
  };
}

function cell(value: unknown): string {
  if (typeof value === "number") return `${Number.isInteger(value) ? value : +value.toFixed(4)}`;
  return typeof value === "string" ? value : value === null ? "-" : JSON.stringify(value);
}

export function table(rows: unknown[][]): string {
  const cells = rows.map((row) => row.map(cell));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((width, row) => Math.max(width, row[column].length), 0)
  );
  const line = (row: string[]) => row.map((text, at) => text.padEnd(widths[at])).join("  ");
  return cells.map((row) => line(row).trimEnd()).join("\n");
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Expected a whole number.");
  return Number(text);
}

/** Collects a repeated `name=value`, reading each value as JSON where it is. */
export function addOption(pair: string, options: Record<string, unknown> = {}) {
  const [, name, text] = pair.match(/^([^=]+)=(.*)$/s) ?? [];
  if (!name) throw new InvalidArgumentError("Expected name=value.");
  try {
    return { ...options, [name]: JSON.parse(text) };
  } catch {
    return { ...options, [name]: text };
  }
}

/** A path as the user meant it: `deno task` runs in the project's root, not where they stand. */
export function userPath(path: string): string {
  return resolve(Deno.env.get("INIT_CWD") ?? ".", path);
}

/** `-` is standard input. */
export async function openFile(path: string): Promise<ReadableStream<Uint8Array>> {
  if (path === "-") return Deno.stdin.readable;
  const file = await Deno.open(userPath(path));
  const { isDirectory, size } = await file.stat();
  if (isDirectory) throw new Error(`${path} is a folder, not a file.`);
  return withProgress(basename(path), file.readable, size);
}

export async function openText(path: string): Promise<ReadableStream<string>> {
  return (await openFile(path)).pipeThrough(new TextDecoderStream("utf-8", { fatal: true }));
}

/** Those that are not blank. */
export async function* readLines(path: string): AsyncGenerator<string> {
  for await (const lines of linesOf(await openText(path), Infinity)) {
    yield* lines.filter((line) => line.trim());
  }
}

/** `-` is standard output. A download that breaks off leaves an older file as it was. */
export async function saveFile(path: string, bytes: ReadableStream<Uint8Array>): Promise<void> {
  if (path === "-") return await bytes.pipeTo(Deno.stdout.writable, { preventClose: true });
  const draft = `${userPath(path)}.part`;
  await Deno.writeFile(draft, bytes);
  await Deno.rename(draft, userPath(path));
}

export function saveResponse(path: string, { body, headers }: Response): Promise<void> {
  return saveFile(path, withProgress(basename(path), body!, Number(headers.get("Content-Length"))));
}
