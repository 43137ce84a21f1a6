// Follows the README and then each guide, as a newcomer would, on one new server.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { hasChromium, launchChromium, openPage } from "../console/browser.ts";
import { scratchDatabase } from "../support/databases.ts";
import { pathOf } from "../support/process.ts";
import { examplesOf, openTerminal } from "./pages.ts";

const inFolder = (folder) =>
  readdirSync(pathOf(folder)).filter((name) => name.endsWith(".md")).map((name) =>
    `${folder}/${name}`
  );
const PAGES = ["README.md", ...inFolder("docs/guides"), "docs/client.md", "docs/cli.md"];
/** Pages whose later examples need what a test lacks, such as a download or another host. */
const OPENINGS = [
  "api",
  "augmentation",
  "compute",

  "keys",
  "mcp",
  "operations",
  "performance",
  "reading",
]
  .map((name) => `docs/${name}.md`);
const LOOPBACK = { hostname: "127.0.0.1", port: 0, onListen() {} };

function freePort() {
  using listener = Deno.listen(LOOPBACK);
  return listener.addr.port;
}

Deno.test(
  "the examples of the README, the guides and the manual",
  { ignore: Deno.build.os === "windows" },
  async (t) => {
    await using stack = new AsyncDisposableStack();
    const { environment } = stack.use(await scratchDatabase("embedded"));
    const PORT = `${freePort()}`;
    const unset = {
      IEUM_ADMIN_KEY: "",
      IEUM_KEY: "",
      DATABASE_URL: "",
      IEUM_URL: `http://127.0.0.1:${PORT}`,
    };
    const terminal = stack.use(
      await openTerminal({ ...unset, ...environment, PORT, HOST: "127.0.0.1" }),
    );
    const withKeys = (code) => code.replaceAll(/\b[A-Z]+_KEY\b/g, (name) => terminal.env[name]);
    let html = "";
    const shop = stack.use(
      Deno.serve(LOOPBACK, () => new Response(html, { headers: { "Content-Type": "text/html" } })),
    );
    const [api, site] = [`http://127.0.0.1:${PORT}`, `http://127.0.0.1:${shop.addr.port}`];

    /** Leaves the server running, and pastes the line that exports its key. */
    async function start(line) {
      const server = terminal.command(`exec ${line}`, { stdout: "piped", stderr: "null" }).spawn();
      stack.defer(async () => {
        server.kill();
        await server.status;
      });
      let greeting = "";
      for await (const text of server.stdout.pipeThrough(new TextDecoderStream())) {
        if ((greeting += text).includes("curl")) break;
      }
      return await terminal.run(greeting.match(/export IEUM_ADMIN_KEY=\S+/)[0]);
    }

    const runners = {
      sh(code) {
        // The pinned release is the one that runs these tests.
        const script = code.replaceAll(/npx -y deno@[\d.]+/g, "deno");
        return script.startsWith("deno task start") ? start(script) : terminal.run(script);
      },
      async ts(code) {
        await Deno.writeTextFile(`${terminal.cwd}/example.ts`, code);
        return await terminal.run("deno run -A example.ts");
      },
      async json(code) {
        const { url, headers } = JSON.parse(withKeys(code)).mcpServers.ieum;
        const mcp = new Client({ name: "test", version: "1" });
        await mcp.connect(
          new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }),
        );
        assert((await mcp.listTools()).tools.length > 0);
        await mcp.close();
      },
      async html(code) {
        html = withKeys(code);
        await using browser = await launchChromium();
        const { page, faults } = await openPage(browser, [api, site]);
        await page.goto(site);
        const text = await page.locator("p:not(:empty)").textContent();
        assert.deepEqual(faults, []);
        return text;
      },
    };

    for (const page of [...PAGES, ...OPENINGS]) {
      const examples = examplesOf(page, {
        "http://127.0.0.1:8000": api,
        "http://localhost:3000": site,
      }).slice(0, OPENINGS.includes(page) ? 1 : undefined);
      assert(examples.length > 0, page);
      for (const [index, { language, code, prints }] of examples.entries()) {
        const ignore = language === "html" && !hasChromium;
        await t.step({
          name: `${page}, example ${index + 1}${ignore ? " (needs IEUM_TEST_CHROMIUM)" : ""}`,
          ignore,
          async fn() {
            const printed = await runners[language](code);
            for (const expected of prints) assert.match(printed, expected);
          },
        });
      }
    }
  },
);

Deno.test("every link between pages leads to a file and a heading", () => {
  const anchorsOf = (path) =>
    [...readFileSync(path, "utf8").matchAll(/^#+ (.*)/gm)]
      .map(([, title]) =>
        title.toLowerCase().replaceAll(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-")
      );
  const pages = new Set([...PAGES, ...inFolder("docs"), ...inFolder("fixtures/models")]);
  const broken = [...pages].flatMap((page) =>
    [...readFileSync(pathOf(page), "utf8").matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, file, anchor]) => {
        const target = pathOf(file ? join(dirname(page), file) : page);
        return !existsSync(target) || anchor && !anchorsOf(target).includes(anchor);
      })
      .map(([link]) => `${page}: ${link}`)
  );
  assert.deepEqual(broken, []);

  const readme = readFileSync(pathOf("README.md"), "utf8");
  assert.deepEqual(
    [...pages].filter((page) => page.startsWith("docs/") && !readme.includes(`(${page}`)),
    [],
  );
});

Deno.test("every starter has a card with its data, licence, scores and weaknesses", () => {
  const cards = inFolder("fixtures/models").map((card) => readFileSync(pathOf(card), "utf8"));
  const starters = readdirSync(pathOf("fixtures/models")).flatMap((file) =>
    file.match(/.*(?=\.safetensors$)/) ?? []
  );
  assert(starters.length > 0);
  for (const name of starters) {
    const card = cards.find((text) => text.split("\n")[0].split(/[ ,`]/).includes(name));
    for (const heading of ["Data and licence", "Scores", "Weaknesses"]) {
      assert(card?.includes(`\n## ${heading}\n`), `${name}: ${heading}`);
    }
  }
});
