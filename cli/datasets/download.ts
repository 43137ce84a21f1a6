/** Fetches a public corpus from its pinned commits, laid out as the recipes read it. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { packTar, unpackTar } from "modern-tar";
import { withProgress } from "../progress.ts";
import { saveFile } from "../terminal.ts";

/** A file, or the member of the same name if `path` is an archive. The hash is of it unpacked. */
interface OneFile {
  path: string;
  sha256?: string;
}

/** A folder of `count` files, which become one archive or one file of JSON Lines. */
interface Folder {
  folder: string;
  count: number;
}

export interface Dataset {
  language: string;
  licence: string;
  origins: { repository: string; commit: string; files: Record<string, OneFile | Folder> }[];
}

type Members = { name: string; bytes: Uint8Array }[];

async function fetchBytes(url: string): Promise<ReadableStream<Uint8Array>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status} ${response.statusText}.`);
  return withProgress(
    basename(url),
    response.body!,
    Number(response.headers.get("Content-Length")),
  );
}

async function fetchArchive(url: string, wanted: (name: string) => boolean): Promise<Members> {
  const packed = await fetchBytes(url) as ReadableStream<BufferSource>;
  const entries = await unpackTar(packed.pipeThrough(new DecompressionStream("gzip")), {
    filter: ({ type, name }) => type === "file" && !/(^|\/)\.[^/]*$/.test(name) && wanted(name),
  });
  return entries.map(({ header, data }) => ({ name: header.name, bytes: data! }));
}

async function fetchFile(root: string, name: string, { path, sha256 }: OneFile) {
  const url = `${root}/${path}`;
  let bytes = path.endsWith(".tar.gz")
    ? (await fetchArchive(url, (member) => basename(member) === name))[0]?.bytes
    : await new Response(await fetchBytes(url)).bytes();
  if (!bytes) throw new Error(`${url} holds no ${name}.`);
  if (/(?<!\.tar)\.gz$/.test(path)) bytes = gunzipSync(bytes);
  const found = createHash("sha256").update(bytes).digest("hex");
  if (sha256 && found !== sha256) {
    throw new Error(`${url} has the SHA-256 ${found}; expected ${sha256}.`);
  }
  return bytes;
}

/** GitHub's archives hold one folder, named after the repository and commit. */
const inRepository = (member: string) => member.slice(member.indexOf("/") + 1);

/** The order of the files is that of the examples, on which the trained weights depend. */
async function joinFolder(archive: Members, name: string, { folder, count }: Folder) {
  const members = archive.filter((member) => inRepository(member.name).startsWith(`${folder}/`));
  if (members.length !== count) {
    throw new Error(`${folder} has ${members.length} files; expected ${count}.`);
  }
  if (name.includes(".jsonl")) {
    members.sort((a, b) => parseInt(basename(a.name)) - parseInt(basename(b.name)));
    const lines = members.map(({ bytes }) => JSON.parse(new TextDecoder().decode(bytes)))
      .map((value) => `${JSON.stringify(value)}\n`);
    return new TextEncoder().encode(lines.join(""));
  }
  members.sort((a, b) => a.name < b.name ? -1 : 1);
  return await packTar(members.map(({ name, bytes }) => (
    { header: { name: inRepository(name), size: bytes.length }, body: bytes }
  )));
}

/** Files that are already in `folder` are kept, so a broken download goes on where it stopped. */
export async function download({ origins }: Dataset, folder: string, site: string) {
  const fetched: string[] = [];
  for (const { repository, commit, files } of origins) {
    const folders = Object.values(files).flatMap((each) => "folder" in each ? each.folder : []);
    let archive: Members | undefined;
    for (const [name, source] of Object.entries(files)) {
      const target = join(folder, name);
      if (existsSync(target)) continue;
      let bytes: Uint8Array;
      if ("folder" in source) {
        archive ??= await fetchArchive(
          `${site}/${repository}/archive/${commit}.tar.gz`,
          (member) => folders.some((folder) => inRepository(member).startsWith(`${folder}/`)),
        );
        bytes = await joinFolder(archive, name, source);
      } else bytes = await fetchFile(`${site}/${repository}/raw/${commit}`, name, source);
      await Deno.mkdir(dirname(target), { recursive: true });
      await saveFile(target, ReadableStream.from([name.endsWith(".gz") ? gzipSync(bytes) : bytes]));
      fetched.push(name);
    }
  }
  return fetched;
}
