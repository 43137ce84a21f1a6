import assert from "node:assert/strict";
import { Client } from "../../library/client.ts";
import { openTerminal } from "../docs/pages.ts";
import { assertProblem, KEY } from "../support/server.ts";
import { testConsole } from "./user.ts";

testConsole("the console's sign-in, keys and reference", async (user) => {
  const { page, server, step, press, field, see, seeFault, visit, row, texts, inspect } = user;
  const clipboard = () => page.evaluate("navigator.clipboard.readText()");

  await step("refuses a wrong key, and keeps a right one in its tab alone", async () => {
    await press("Sign out");
    await field("Key").fill("틀린 키");
    await press("Sign in");
    await see("The key is not valid.");
    await inspect("sign-in");
    await user.signIn(KEY);
    assert(!JSON.stringify(await page.context().storageState()).includes(KEY));
  });

  await step("stays signed in through an outage, and says when it is over", async () => {
    await visit("keys");
    await page.route("**/v1/**", (route) => route.fulfill({ status: 503 }));
    await page.reload();
    await see("503");
    await page.unrouteAll();
    await field("Name").fill("shop");
    await page.context().setOffline(true);
    await press("Create");
    await see("The server does not answer.");
    await page.context().setOffline(false);
    await see("The server answers again.");
    assert.equal(await page.getByRole("alert").count(), 0);
  });

  await step("limits a key to the models that are ticked, and copies its secret", async () => {
    await field("rules").check();
    await field("rules").uncheck();
    await press("Create");
    await seeFault("/models", "This is needed.");
    await field("All, also later ones").check();
    await field("rules").check();
    await press("Add");
    await field("1").fill("https://shop.example");
    await press("Create");
    await press("Copy");
    const shop = new Client(server.url, await clipboard());
    await assertProblem(shop.predict("classify", { text: "Fine." }), 403, /may not use/);
    await inspect("keys");

    await user.onPhone();
    await press("Edit", row("shop"));
    await user.inSight(page.getByText("Edit shop"));
    await field("Unlimited").check();
    await press("Save");
    await see(/shop.example.*rules.*unlimited/);
    assert.equal(await page.locator(".secret").count(), 0);
    await press("Revoke", row("shop"));
    await row("shop").waitFor({ state: "detached" });
    await assertProblem(shop.access(), 401, /not valid/);
  });

  await step("gives every route a command that the server understands", async () => {
    await visit("api");
    const { paths } = await (await server.fetch("/openapi.json")).json();
    const commands = await texts(".curl");
    assert.equal(commands.length, Object.values(paths).flatMap(Object.keys).length);
    await press("Copy the line that sets it");
    await using terminal = await openTerminal({ JOB_ID: crypto.randomUUID() });
    await terminal.run(`${await clipboard()}; touch ieum.backup`);
    // Last what removes, and never what would reach the hub or write out every starter.
    const run = commands.filter((command) => !/\/(import|backup|restore|tick)"/.test(command))
      .sort((a, b) => a.includes("DELETE") - b.includes("DELETE"));
    const script = run.map((command) => `${command} -s -w '\\nstatus %{http_code}\\n'`).join("\n");
    const statuses = (await terminal.run(script)).match(/(?<=^status )\d+/gm);
    // A name in a command may be of something that does not exist, or is in use.
    assert.deepEqual(run.filter((_, at) => !/^2|404|409/.test(statuses[at])), []);

    await field("Search").fill("graph-to");
    await page.getByText("/v1/graph-to-text", { exact: true }).click();
    await see("Query, only with a body of another type");
    await inspect("reference");
  });
});
