import assert from "node:assert/strict";
import { output } from "../support/hosts.ts";
import { pathOf } from "../support/process.ts";
import { KEY, testServer } from "../support/server.ts";

Deno.test("the examples in the library's and the client's doc comments", async () => {
  await using server = await testServer({ IEUM_WORKER: "off" });
  await using stack = new AsyncDisposableStack();
  const TMPDIR = stack.adopt(
    await Deno.makeTempDir(),
    (at) => Deno.remove(at, { recursive: true }),
  );
  const env = { IEUM_URL: server.url, IEUM_ADMIN_KEY: KEY, TMPDIR, NO_COLOR: "1" };
  // To check the library's types is to check all of Ieum's, which takes too long here.
  for (const files of ["library/client.ts", "--no-check library/ieum.ts library/models.ts"]) {
    const args = ["test", "-A", "--doc", ...files.split(" ")];
    assert.match(await output(Deno.execPath(), args, { cwd: pathOf("."), env }), /ok \| [1-9]/);
  }
});
