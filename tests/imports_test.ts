import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { pathOf } from "./support/process.ts";

const root = new URL("../", import.meta.url).href;
const local = (specifier: string) => specifier.replace(root, "");

interface Module {
  specifier: string;
  dependencies?: { code?: { specifier: string }; type?: { specifier: string }; isDynamic?: true }[];
}

async function modulesOf(entry: string): Promise<Module[]> {
  const args = ["info", "--json", entry];
  const { stdout } = await new Deno.Command(Deno.execPath(), { args, cwd: pathOf(".") }).output();
  return JSON.parse(new TextDecoder().decode(stdout)).modules;
}

/** What running `entry` can load, leaving out imports of types alone. */
async function loadedBy(entry: string, { dynamic = true } = {}): Promise<string[]> {
  const modules = new Map((await modulesOf(entry)).map((each) => [each.specifier, each]));
  const loaded = new Set([root + entry]);
  for (const specifier of loaded) {
    for (const { code, isDynamic } of modules.get(specifier)?.dependencies ?? []) {
      if (code && (dynamic || !isDynamic)) loaded.add(code.specifier);
    }
  }
  return [...loaded].map(local);
}

/** The console's page runs in the browser, on the client. */
const LAYERS = [
  "functions/console/page",
  "cli",
  "library",
  "functions",
  "core/training",
  "core/tasks",
  "core/models",
  "core/nn",
  "core/compute",
];
const layerOf = (path: string) => LAYERS.findIndex((layer) => path.startsWith(`${layer}/`));

/** Every import of the product's own modules, types included, as [from, to]. */
async function allImports(): Promise<string[][]> {
  const sources = ["cli", "core", "functions", "library"].flatMap((folder) =>
    readdirSync(pathOf(folder), { recursive: true }).map((file) => `${folder}/${file}`)
  ).filter((file) => /\.tsx?$/.test(file));
  const everything = sources.map((file) => `import "${root}${file}";`).join("");
  const modules = await modulesOf(`data:text/typescript,${encodeURIComponent(everything)}`);
  return modules.filter(({ specifier }) => sources.includes(local(specifier)))
    .flatMap(({ specifier, dependencies = [] }) =>
      dependencies.map(({ code, type }) => [local(specifier), local((code ?? type)!.specifier)])
    );
}

const imports = await allImports();

Deno.test("imports point one way", () => {
  assert(imports.some(([from]) => from.endsWith(".tsx")));
  const wrong = imports.filter(([from, to]) => {
    if (/^(tests|fixtures\/recipes)\//.test(to)) return true;
    // Tasks and models know nothing of HTTP, SQL or the queue.
    if (/^core\/(tasks|models)\//.test(from) && /^core\/store|^npm:\/?(hono|drizzle|pg)/.test(to)) {
      return true;
    }
    // The folders outside the layers, such as text and store, import none of them.
    return layerOf(to) >= 0 && (layerOf(from) < 0 || layerOf(from) > layerOf(to));
  });
  assert.deepEqual(wrong, []);
});

Deno.test("no task imports another, and only the registry imports any", () => {
  const taskOf = (path: string) => path.match(/^core\/tasks\/([^/]+)\//)?.[1];
  const inTasks = imports.filter(([from]) => from.startsWith("core/tasks/"));
  const crossing = inTasks.filter(([from, to]) =>
    to === "core/tasks/registry.ts" || taskOf(to) && taskOf(to) !== taskOf(from)
  );
  assert.deepEqual(new Set(crossing.map(([from]) => from)), new Set(["core/tasks/registry.ts"]));

  // Every folder is a task or a maker, and beside them are only their types.
  const registered = crossing.map(([, to]) => taskOf(to));
  assert.deepEqual(
    new Set(readdirSync(pathOf("core/tasks"))),
    new Set([...registered, "maker.ts", "registry.ts", "task.ts"]),
  );
});

Deno.test("an inference function loads its own task, and never the queue", async () => {
  const loaded = await loadedBy("functions/graph-to-text/index.ts");
  assert(loaded.includes("core/tasks/graph-to-text/index.ts"));
  assert.deepEqual(
    loaded.filter((path) => /pg-boss|^core\/training|tasks\/registry/.test(path)),
    [],
  );
});

Deno.test("the client loads no server code, and the CLI starts without TensorFlow.js", async () => {
  const client = await loadedBy("library/client.ts");
  assert.deepEqual(client.filter((path) => !path.includes("eventsource-parser")), [
    "library/client.ts",
  ]);
  const cli = await loadedBy("cli/main.ts", { dynamic: false });
  assert.deepEqual(cli.filter((path) => /tensorflow|^functions|^core\/store/.test(path)), []);
});
