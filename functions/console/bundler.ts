/**
 * A thread that bundles the console and the client for browsers, and posts their code by name. It
 * runs esbuild as WASM, because the server may start no program.
 */
import * as esbuild from "esbuild-wasm/esm/browser.js";

/** That build of esbuild has no file system, so Deno finds and reads each module. */
const fromDeno: esbuild.Plugin = {
  name: "deno",
  setup(build) {
    build.onResolve({ filter: /./ }, ({ path, importer }) => ({
      path: path.startsWith(".") ? new URL(path, importer).href : import.meta.resolve(path),
      namespace: "deno",
    }));
    build.onLoad({ filter: /./ }, async ({ path }) => (
      { contents: await Deno.readTextFile(new URL(path)), loader: "default" }
    ));
  },
};

const wasm = await Deno.readFile(new URL(import.meta.resolve("esbuild-wasm/esbuild.wasm")));
await esbuild.initialize({ wasmModule: await WebAssembly.compile(wasm), worker: false });
const { outputFiles } = await esbuild.build({
  entryPoints: {
    main: import.meta.resolve("./page/main.tsx"),
    client: import.meta.resolve("../../library/client.ts"),
  },
  outdir: "/",
  write: false,
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  jsx: "automatic",
  jsxImportSource: "preact",
  plugins: [fromDeno],
});
(self as unknown as Worker).postMessage(
  Object.fromEntries(outputFiles.map(({ path, text }) => [path, text])),
);
