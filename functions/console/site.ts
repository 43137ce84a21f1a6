/**
 * The console's files, as a browser takes them. They are made from the source when first asked for,
 * so there is no build step, and only what the entry modules import can ever be served. The
 * server may start no program, and esbuild as WASM takes ten times the time and 230 MB.
 */
import { basename, extname } from "node:path";
import { init, parse } from "es-module-lexer";
import { transform } from "sucrase";

/** By path from the server's root. */
export type Site = Record<string, { type: string; body: string }>;

const PAGE = new URL("./page/", import.meta.url);
const CLIENT = new URL("../../library/client.ts", import.meta.url);
const SCRIPT = "text/javascript";

const read = (url: URL | string) => Deno.readTextFile(new URL(url, PAGE));

async function scriptAt(url: string): Promise<string> {
  const source = await read(url);
  if (!/\.tsx?$/.test(url)) return source.replace(/^\/\/# sourceMappingURL=.*/m, "");
  return transform(source, {
    transforms: url.endsWith("x") ? ["typescript", "jsx"] : ["typescript"],
    jsxRuntime: "automatic",
    jsxImportSource: "preact",
    production: true,
    disableESTransforms: true,
  }).code;
}

/** Every module that the entries import, in one folder, with their imports pointed at it. */
async function modulesFrom(entries: URL[]): Promise<Record<string, string>> {
  await init();
  const names = new Map<string, string>();
  const nameOf = (url: string) => {
    const stem = basename(url, extname(url));
    const isTaken = [...names.values()].includes(`${stem}.js`);
    if (!names.has(url)) names.set(url, `${stem}${isTaken ? `-${names.size}` : ""}.js`);
    return names.get(url)!;
  };
  entries.forEach(({ href }) => nameOf(href));

  const modules: Record<string, string> = {};
  for (const [url, name] of names) {
    let code = await scriptAt(url);
    for (const { specifier, start, end } of parse(code)[0].toReversed()) {
      if (!specifier) continue;
      const target = specifier.startsWith(".")
        ? new URL(specifier, url).href
        : import.meta.resolve(specifier);
      code = `${code.slice(0, start)}./${nameOf(target)}${code.slice(end)}`;
    }
    modules[name] = code;
  }
  return modules;
}

export async function buildSite(): Promise<Site> {
  const modules = await modulesFrom([new URL("main.tsx", PAGE), CLIENT]);
  const preloads = Object.keys(modules)
    .map((name) => `<link rel="modulepreload" href="assets/${name}">`);
  const page = (await read("index.html")).replace("</head>", `${preloads.join("\n")}\n</head>`);
  const site: Site = {
    "/": { type: "text/html", body: page },
    "/client.js": { type: SCRIPT, body: 'export * from "./assets/client.js";\n' },
    "/assets/style.css": { type: "text/css", body: await read("style.css") },
    "/assets/icon.svg": { type: "image/svg+xml", body: await read("icon.svg") },
  };
  for (const [name, body] of Object.entries(modules)) {
    site[`/assets/${name}`] = { type: SCRIPT, body };
  }
  return site;
}
