import assert from "node:assert/strict";
import { InputError, Models } from "../../library/mod.ts";
import { scratchDatabase } from "../support/databases.ts";
import { output } from "../support/hosts.ts";
import { pathOf } from "../support/process.ts";

Deno.test("the library's examples print what they say, from a project of their own", async () => {
  const page = await Deno.readTextFile(pathOf("docs/library.md"));
  const examples = [...page.matchAll(/```\w+\n(.*?)```/gs)].map(([, code]) => code);
  const [config] = examples.splice(1, 1);
  assert.equal(examples.length, 2);
  await using stack = new AsyncDisposableStack();
  const cwd = await Deno.makeTempDir();
  stack.defer(() => Deno.remove(cwd, { recursive: true }));
  await Deno.symlink(
    stack.use(await scratchDatabase("embedded", true)).environment.IEUM_DATA_DIR,
    `${cwd}/data`,
  );
  await Deno.writeTextFile(`${cwd}/deno.json`, config.replace("../ieum", pathOf(".")));
  // So that the test asks no registry.
  await Deno.copyFile(pathOf("deno.lock"), `${cwd}/deno.lock`);
  for (const example of examples) {
    await Deno.writeTextFile(`${cwd}/main.ts`, example);
    const allowed = example.includes("openIeum") ? "-A" : "-RE";
    const printed = await output(Deno.execPath(), ["run", allowed, "main.ts"], { cwd });
    assert.equal(printed, example.match(/\/\/ (.*)/)[1]);
  }
});

Deno.test("Models names what is wrong", async () => {
  await using models = new Models({ broken: new Uint8Array(3) });
  const classify = (input) => models.predict("classify", { text: "Fine.", ...input });
  await assert.rejects(classify({ text: " " }), InputError);
  await assert.rejects(classify({ colour: 1 }), /colour/);
  await assert.rejects(classify({ model: "../models/classify-en" }), /no starter/);
  await assert.rejects(classify({ model: "starter-ko" }), /is for graph-to-text/);
  await assert.rejects(classify({ model: "broken" }), /safetensors/);
});
