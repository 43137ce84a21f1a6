import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { packTar, unpackTar } from "modern-tar";
import catalogue from "../../cli/datasets/catalogue.json" with { type: "json" };
import { download } from "../../cli/datasets/download.ts";
import { ieumProgram } from "../../cli/program.ts";
import { DATASETS } from "../../fixtures/recipes/common.ts";
import { pathOf } from "../support/process.ts";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const unpacked = (path: string) =>
  path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path);
const archive = async (files: Record<string, string>) =>
  gzipSync(
    await packTar(
      Object.entries(files).map(([name, body]) => ({ header: { name, size: body.length }, body })),
    ),
  );
const entries = Object.entries(catalogue).flatMap(([name, { language, origins }]) =>
  origins.flatMap(({ files, ...origin }) =>
    Object.entries(files).map(([file, source]) => (
      { ...origin, ...source, local: `${language}/${name}/${file}` }
    ))
  )
);

function mockGitHub(bodyAt: (path: string) => BodyInit | undefined) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const body = bodyAt(new URL(url).pathname);
    return new Response(body, { status: body ? 200 : 404 });
  });
  return Object.assign(server, { url: `http://127.0.0.1:${server.addr.port}` });
}

Deno.test("datasets are fetched, checked, joined in order, and kept", async () => {
  const served = {
    "/acme/data/raw/c0/deep/a.tsv": "one\ttwo\n",
    "/acme/data/raw/c0/b.tsv.gz": gzipSync("three"),
    "/acme/data/raw/c0/news.tar.gz": await archive({ "./news.en": "rain", "./._news.en": "x" }),
    "/acme/data/archive/c0.tar.gz": await archive({
      "data-c0/items/10.json": '{\n  "n": 10\n}',
      "data-c0/items/9.json": '{"n": 9}',
      "data-c0/items/.DS_Store": "x",
      "data-c0/items-old/1.json": "{}",
      "data-c0/tree/b/x.xml": "<b/>",
      "data-c0/tree/a/x.xml": "<a/>",
    }),
  };
  await using site = mockGitHub((path) => served[path]);
  const folder = await Deno.makeTempDir();
  const get = (files) =>
    download({ origins: [{ repository: "acme/data", commit: "c0", files }] }, folder, site.url);
  const files = {
    "in/a.tsv.gz": { path: "deep/a.tsv", sha256: sha256("one\ttwo\n") },
    "b.tsv.gz": { path: "b.tsv.gz", sha256: sha256("three") },
    "news.en": { path: "news.tar.gz", sha256: sha256("rain") },
    "items.jsonl": { folder: "items", count: 2 },
    "tree.tar.gz": { folder: "tree", count: 2 },
  };
  assert.deepEqual(await get(files), Object.keys(files));
  assert.equal(`${unpacked(`${folder}/in/a.tsv.gz`)}`, "one\ttwo\n");
  assert.equal(`${unpacked(`${folder}/b.tsv.gz`)}`, "three");
  assert.equal(`${unpacked(`${folder}/news.en`)}`, "rain");
  assert.equal(`${unpacked(`${folder}/items.jsonl`)}`, '{"n":9}\n{"n":10}\n');
  const members = await unpackTar(unpacked(`${folder}/tree.tar.gz`));
  assert.deepEqual(members.map(({ header }) => header.name), ["tree/a/x.xml", "tree/b/x.xml"]);
  assert.deepEqual(await get(files), []);

  await assert.rejects(
    get({ bad: { path: "deep/a.tsv", sha256: "00" } }),
    /SHA-256 .* expected 00/,
  );
  await assert.rejects(get({ bad: { path: "gone" } }), /gone answered 404/);
  await assert.rejects(get({ bad: { folder: "items", count: 3 } }), /2 files; expected 3/);
  assert(!existsSync(`${folder}/bad`));
  await Deno.remove(folder, { recursive: true });
});

Deno.test("the catalogue has every file that a recipe or benchmark names", () => {
  const scripts = ["fixtures/recipes", "tests/bench"].flatMap((folder) =>
    readdirSync(pathOf(folder), { recursive: true }).map((file) => pathOf(`${folder}/${file}`))
  ).filter((file) => file.endsWith(".ts"));
  const named = scripts.flatMap((file) =>
    readFileSync(file, "utf8").match(/(?<=["`]|\}\/)(en|ko)\/[\w-]+\/[\w./-]*/g) ?? []
  );
  assert(named.length > 30);
  const missing = named.filter((path) => !entries.some(({ local }) => local.startsWith(path)));
  // Derived files, with no origin to fetch them from. docs/cli.md names them.
  const derived = [
    "en/fewrel-train/train_cased.json.gz",
    "ko/klue-ner-train/klue-ner-v1.1_train.tsv.gz",
    "ko/klue-ynat/ynat_",
    "ko/krdict-relations/relations.tsv.gz",
    "ko/massive/",
    "ko/nsmc/ratings_train.rebuilt.txt.gz",
  ];
  assert.deepEqual(new Set(missing), new Set(derived));
});

Deno.test("`datasets get` lays out what the recipes read (needs the corpora in IEUM_DATASETS)", {
  ignore: !existsSync(`${DATASETS}/en/semeval2010-task8`),
}, async () => {
  const own = entries.filter(({ local }) => local.startsWith("en/semeval2010-task8/"));
  await using site = mockGitHub((url) => {
    const entry = own.find(({ repository, commit, path }) =>
      url === `/${repository}/raw/${commit}/${path}`
    );
    return entry && unpacked(`${DATASETS}/${entry.local}`);
  });
  const to = await Deno.makeTempDir();
  const words = ["datasets", "get", "semeval2010-task8", "--to", to, "--site", site.url];
  await ieumProgram().parseAsync(words, { from: "user" });
  for (const { local } of own) {
    assert(unpacked(`${to}/${local}`).equals(unpacked(`${DATASETS}/${local}`)), local);
  }
  await Deno.remove(to, { recursive: true });
});
