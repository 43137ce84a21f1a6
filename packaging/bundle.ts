/** Bundles inference functions, each into one file that needs nothing but a Postgres server. */
import { cpSync, existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";

const root = resolve(import.meta.dirname!, "..");

/** The folders of `functions/` that serve tasks. */
export function inferenceFunctions(): string[] {
  return readdirSync(join(root, "functions")).filter((name) => {
    const entry = join(root, "functions", name, "index.ts");
    return existsSync(entry) && readFileSync(entry, "utf8").includes("inferenceRoutes");
  }).sort();
}

const absent = 'throw new Error("A bundle does not include this.");';

/** What serving on WASM never runs, by the path that imports it, and what stands in its place. */
const replacements: [RegExp, string][] = [
  [/\/training\.ts$/, absent],
  [/\/webgpu\/device\.ts$|^@tensorflow\/tfjs-backend-webgpu$/, absent],
  [/^(pg-native|node-fetch)$/, absent],
  [
    /^@tensorflow\/tfjs-layers$|\/tfjs-backend-wasm-threaded-simd(\.worker)?\.js$/,
    "module.exports = {};",
  ],
  [/\/locales\/index\.js$/, "export {};"],
];

const servingOnly: esbuild.Plugin = {
  name: "serving-only",
  setup(build) {
    // Deno 2.1.4 knows Node's modules only by their prefixed names.
    build.onResolve({ filter: /^\w+(\/\w+)?$/ }, ({ path }) => {
      if (isBuiltin(path)) return { path: `node:${path}`, external: true };
    });
    for (const [filter, contents] of replacements) {
      build.onResolve(
        { filter },
        ({ path }) => ({ path, namespace: "gone", pluginData: contents }),
      );
    }
    build.onLoad(
      { filter: /./, namespace: "gone" },
      ({ pluginData }) => ({ contents: pluginData }),
    );
  },
};

/** Word lists that ship as code, a statement for each word, load several times faster as JSON. */
const listsAsJson: esbuild.Plugin = {
  name: "lists-as-json",
  setup(build) {
    build.onResolve({ filter: /^wink-lexicon\// }, ({ path }) => ({ path, namespace: "list" }));
    build.onLoad({ filter: /./, namespace: "list" }, async ({ path }) => {
      const list = (await import(path)).default;
      const parsed = `JSON.parse(${JSON.stringify(JSON.stringify(list))})`;
      const value = Object.getPrototypeOf(list) ? parsed : `Object.setPrototypeOf(${parsed}, null)`;
      return { contents: `export default ${value};` };
    });
  },
};

const GUNZIP = 'import { gunzipSync } from "node:zlib";';
const LARGE_JSON = 30_000;

/** Code that unpacks to `content`. */
function packed(content: Uint8Array | string): string {
  const base64 = gzipSync(content, { level: 9 }).toString("base64");
  return `gunzipSync(Buffer.from("${base64}", "base64"), { chunkSize: 2 ** 21 })`;
}

/** Large JSON files, and modules that export files' bytes. A smaller bundle parses sooner. */
const packedData: esbuild.Plugin = {
  name: "packed-data",
  setup(build) {
    build.onLoad({ filter: /[/\\]core[/\\].*\.json$/ }, ({ path }) => {
      const json = JSON.stringify(JSON.parse(readFileSync(path, "utf8")));
      if (json.length < LARGE_JSON) return;
      return { contents: `${GUNZIP} export default JSON.parse(${packed(json)});` };
    });
    build.onLoad({ filter: /[/\\](analyser|edge)-files\.ts$/ }, async ({ path }) => {
      const source = join(root, relative(realpathSync(build.initialOptions.absWorkingDir!), path));
      const files: Record<string, Uint8Array> = await import(pathToFileURL(source).href);
      const exports = Object.entries(files)
        .map(([name, bytes]) => `export const ${name} = new Uint8Array(${packed(bytes)});`);
      return { contents: GUNZIP + exports.join("") };
    });
  },
};

/** A copy of the sources with the locked packages in `node_modules`, where esbuild looks. */
async function stage(folder: string): Promise<void> {
  for (const path of ["core", "functions", "packaging", "deno.json", "deno.lock"]) {
    cpSync(join(root, path), join(folder, path), { recursive: true });
  }
  const args = ["install", "--quiet", "--node-modules-dir=auto"];
  const { success } = await new Deno.Command(Deno.execPath(), { args, cwd: folder }).spawn().status;
  if (!success) throw new Error("The packages could not be installed.");
}

/** Writes `OUT/NAME/index.js` for each function, and returns their paths. */
export async function bundleFunctions(out: string, names: string[] = []): Promise<string[]> {
  const known = inferenceFunctions();
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new RangeError(`Expected one of ${known.join(", ")}; received ${unknown}.`);
  await using stack = new AsyncDisposableStack();
  const folder = await Deno.makeTempDir({ prefix: "ieum-bundle-" });
  stack.defer(() => Deno.remove(folder, { recursive: true }));
  stack.defer(esbuild.stop);
  await stage(folder);

  const paths = [];
  for (const name of names.length ? names : known) {
    const outfile = resolve(out, name, "index.js");
    await esbuild.build({
      stdin: {
        contents: `import "./packaging/edge.ts";
          import app from "./functions/${name}/index.ts";
          export default { fetch: app.fetch };`,
        resolveDir: folder,
      },
      absWorkingDir: folder,
      outfile,
      bundle: true,
      minify: true,
      format: "esm",
      platform: "node",
      // The V8 of Deno 2.1.4.
      target: "chrome130",
      supported: { "node-colon-prefix-import": true },
      mainFields: ["module", "main"],
      // Merely asking for an adapter loads the graphics drivers. A thread needs a file of its own.
      define: { "navigator.gpu": "undefined", Worker: "undefined" },
      // CommonJS packages expect these.
      banner: {
        js: `import { createRequire } from "node:module"; import process from "node:process";
          import { Buffer } from "node:buffer"; import { setImmediate } from "node:timers";
          const require = createRequire("/"), __dirname = "/", global = globalThis;`,
      },
      plugins: [servingOnly, listsAsJson, packedData],
      logLevel: "error",
    });
    paths.push(outfile);
  }
  return paths;
}
