import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { Client, everyItem, IeumError } from "../../library/client.ts";
import { apiTypes, REAL_REGISTRY } from "../support/api-types.ts";
import { pathOf } from "../support/process.ts";
import { jsonLines, KEY, testServer } from "../support/server.ts";

async function output(program, ...args) {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, cwd: pathOf(".") })
    .output();
  assert(success, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

Deno.test("the client imports one library, even for its types", async () => {
  const { modules } = JSON.parse(
    await output(Deno.execPath(), "info", "--json", "library/client.ts"),
  );
  const names = modules.map(({ specifier }) =>
    specifier.match(/library\/\w+\.ts$|(?<=npm:\/)[\w-]+/)?.[0]
  );
  assert.deepEqual(names.sort(), ["eventsource-parser", "library/api.ts", "library/client.ts"]);
});

Deno.test("the client's types follow a task's name", async () => {
  await output(Deno.execPath(), "check", "tests/cli/client-types.ts");
});

Deno.test("the client says how long a refusal lasts, and what a proxy answered", async () => {
  const fetch = () =>
    new Response("<h1>Busy</h1>", { status: 503, headers: { "Retry-After": "7" } });
  const error = await new Client("https://ieum.example", KEY, { fetch }).models().catch((error) =>
    error
  );
  assert(error instanceof IeumError);
  assert.deepEqual([error.problem.status, error.retryAfter], [503, 7]);
  assert.match(error.message, /^https:\/\/ieum.example: 503/);
});

Deno.test("the client and the console's files, from a server", async (t) => {
  await using server = await testServer({ IEUM_WORKER: "off" }, {
    registry: REAL_REGISTRY,
    starters: null,
  });
  const { client } = server;

  await t.step("library/api.ts is current; if not, run `deno task api-types`", async () => {
    const document = await (await server.fetch("/openapi.json")).json();
    assert.equal(await Deno.readTextFile(pathOf("library/api.ts")), await apiTypes(document));
  });

  await t.step("walks every page of a list, and stops when told", async () => {
    const rows = Array.from({ length: 2_001 }, (_, index) => ({ text: `Line ${index}.` }));
    await client.upload("lines", jsonLines(rows), { kind: "text", filename: "lines.jsonl" });
    const items = await Array.fromAsync(everyItem((page) => client.examples("lines", page), "id"));
    assert.deepEqual(items.map(({ example }) => example), rows);
    await assert.rejects(client.until(AbortSignal.abort()).corpora(), { name: "AbortError" });
  });

  await t.step("serves the console with no key, under its policy, and no other file", async () => {
    const page = await fetch(server.url);
    assert.match(
      page.headers.get("Content-Security-Policy"),
      /^default-src 'none'; script-src 'self';/,
    );
    assert.match(await page.text(), /assets\/main\.js/);
    const again = await fetch(server.url, {
      headers: { "If-None-Match": page.headers.get("ETag") },
    });
    assert.equal(again.status, 304);
    for (const path of ["deno.json", "main.tsx", "..%2Froutes.ts", "constructor"]) {
      const { status } = await (await fetch(`${server.url}/assets/${path}`)).json();
      assert.equal(status, 404);
    }
  });

  const ignore = !!spawnSync("node", ["--version"]).error;
  await t.step({
    name: `runs in Node${ignore ? " (skipped: needs node)" : ""}`,
    ignore,
    async fn() {
      const folder = await Deno.makeTempDir();
      const urls = new Set([`${server.url}/client.js`]);
      for (const url of urls) {
        const [code, path] = [await (await fetch(url)).text(), folder + new URL(url).pathname];
        for (const [, file] of code.matchAll(/from ?["'](\..*?)["']/g)) {
          urls.add(new URL(file, url).href);
        }
        await Deno.mkdir(dirname(path), { recursive: true });
        await Deno.writeTextFile(path, code);
      }
      await Deno.writeTextFile(`${folder}/package.json`, '{"type": "module"}');
      await Deno.writeTextFile(
        `${folder}/main.js`,
        `import { Client } from "./client.js";
        const ieum = new Client(...process.argv.slice(2));
        const triples = [{ subject: "Mina", predicate: "job", object: "pilot" }];
        let text = "";
        for await (const piece of ieum.stream("graph-to-text", { triples, model: "rules" })) text += piece;
        const { added } = await ieum.upload("말뭉치", new Blob([text]).stream(), { kind: "text" });
        const { problem } = await ieum.corpus("none").catch((error) => error);
        console.log(JSON.stringify([text, added, problem.status]));`,
      );
      const printed = await output("node", `${folder}/main.js`, server.url, KEY);
      assert.deepEqual(JSON.parse(printed), ["Mina is a pilot.", 1, 404]);
      await Deno.remove(folder, { recursive: true });
    },
  });
});
