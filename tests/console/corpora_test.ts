import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { sentence } from "../relations/toy.ts";
import { jsonLines } from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";
import { MARKUP, testConsole } from "./user.ts";

testConsole("the console's corpora", async (user) => {
  const { page, client, step, press, field, see, seeFault, visit, card, row, inspect } = user;
  const choose = (name, text) =>
    field("File").setInputFiles({ name, mimeType: "", buffer: Buffer.from(text) });
  const ticket = (number) => `Ticket ${number},${number % 10 ? "billing" : "배송"}\n`;
  const tickets = `text,label\n${
    Array.from({ length: 6_010 }, (_, at) => ticket(at + 1)).join("")
  }`;

  await step("previews a file with its skipped rows, and stores it only when told", async () => {
    await visit("corpora");
    await choose("first.csv", "text,label\n");
    await choose("may tickets.csv", `${tickets}${MARKUP.replaceAll('"', "")},bug\nNo label,\n`);
    assert.equal(await field("Name").inputValue(), "may-tickets");
    await press("Preview");
    await seeFault("/kind", "This is needed.");
    await field("Kind").selectOption("Labelled texts");
    await field("Name").fill("tickets");
    await visit("keys");
    await page.goBack();
    await press("Preview");
    await see("Readable examples (6,011)");
    await see("Skipped rows (1)");
    assert.deepEqual((await client.corpora()).data, []);
    await inspect("upload");
    await press("Add to tickets");
    await see("6,011 added");
  });

  await step("says so when the chosen file has changed on disk", async () => {
    const path = await Deno.makeTempFile({ suffix: ".csv" });
    await Deno.writeTextFile(path, "text,label\nOne,a\n");
    await field("File").setInputFiles(path);
    assert.notEqual(await field("Name").inputValue(), "tickets");
    await press("Preview");
    await see("Readable examples (1)");
    await Deno.writeTextFile(path, "text,label\nOne,a\nTwo,b\n");
    await Deno.utime(path, 0, 1e9);
    await press("Preview");
    await seeFault("/file", "The file has changed");
    await field("File").setInputFiles(path);
    await press("Preview");
    await see("Readable examples (2)");
    await Deno.remove(path);
  });

  await step("finds a row by its number, its words or its label", async () => {
    await visit("corpora/tickets");
    await field("From number").fill("6000");
    await press("Search");
    await row("Ticket 6000").waitFor();
    await see("<img src=x");
    await field("From number").fill("");
    await field("Contains").fill("ticket 599");
    await press("배송 601");
    await row("Ticket 5990").waitFor();
    assert.equal(await card("Examples").locator("tbody tr").count(), 1);
    await inspect("corpus");
  });

  await step("edits a row, deletes one, and exports CSV", async () => {
    await press("Edit");
    await field("Text").fill(" ");
    await press("Save");
    await seeFault("/example/text", "This cannot be blank.");
    await inspect("edit");
    await field("Text").fill("Ticket 5990, again");
    await field("Label").fill("bug");
    await press("Save");
    await see("No example matches.");
    await field("Contains").fill("");
    await press("bug 2");
    await press("Delete", row("<img"));
    await see("6,010 examples");
    const [download] = await Promise.all([page.waitForEvent("download"), press("Export CSV")]);
    assert.match(await Deno.readTextFile(await download.path()), /"Ticket 5990, again","bug"\s*$/);
  });

  await step("undoes an upload, with the labels that it changed", async () => {
    await choose("wrong.csv", "text,label\nTicket 1,spam\nBuy now,spam\n");
    await press("Preview");
    await press("Add to tickets");
    await see("spam 2");
    await press("Undo", row("wrong.csv"));
    await page.getByText("spam 2").waitFor({ state: "detached" });
    const { data } = await client.examples("tickets", {
      q: "Ticket 1",
      label: "billing",
      limit: 1,
    });
    assert.equal(data[0].example.text, "Ticket 1");
  });

  await step("edits a relation and its text, keeping the entities", async () => {
    await client.upload("towns", jsonLines([sentence("Alda", "born", "Nyby")]), {
      kind: "relations",
    });
    await visit("corpora/towns");
    await press("Edit");
    await field("Text").fill("Alda lives");
    await press("Save");
    await seeFault("/example/text", "A marked name is no longer in the text.");
    await field("Text").fill("Alda lives in Nyby.");
    await field("Label").fill("lives");
    await inspect("edit-relation");
    await press("Save");
    await see("lives 1");
    assert.deepEqual(
      (await client.examples("towns")).data[0].example,
      sentence("Alda", "lives", "Nyby"),
    );
  });

  await step("derives a corpus", async () => {
    await client.upload("colours", jsonLines(toyExamples(0, 30)), { kind: "graph-to-text" });
    await visit("corpora");
    await field("Into").fill("copied");
    await field("Method").selectOption("copy");
    await field("colours").check();
    await user.startJobs("Start");
    await see("30 examples were added.");
    await page.getByText("See the corpus").click();
    await see("thing 1 ");
  });
}, { starters: null });
