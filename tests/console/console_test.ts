import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Client } from "../../library/client.ts";
import { mockHub } from "../pretrained/mock-hub.ts";
import { tinyFolder } from "../pretrained/tiny.ts";
import { SMALL_CNN, world } from "../relations/toy.ts";
import { pathOf } from "../support/process.ts";
import {
  assertProblem,
  eventually,
  jsonLines,
  KEY,
  testServer,
  tickUntilIdle,
} from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";
import { inspect, openPage, testInChromium } from "./browser.ts";

const MARKUP = '<img src=x onerror="alert(1)">';

testInChromium("the console", async (t, browser) => {
  await using server = await testServer({ IEUM_WORKER: "off" });
  const { client } = server;
  const { page, faults } = await openPage(browser, [server.url]);
  const press = (name, within = page) =>
    within.getByRole("button", { name, exact: true }).first().click();
  const field = (name, within = page) => within.getByLabel(name, { exact: true }).first();
  const card = (title) =>
    page.locator(".card", { has: page.getByRole("heading", { name: title }) });
  const row = (text) => page.getByRole("row").filter({ hasText: text });
  const see = (text, within = page) =>
    within.getByText(text).filter({ visible: true }).first().waitFor();
  const visit = (address) => page.goto(`${server.url}/#/${address}`);
  const texts = async (selector) => {
    await page.locator(selector).first().waitFor();
    return await page.locator(selector).allTextContents();
  };
  /** Clicks, and works off the job that the click starts. */
  const startJobs = async (name, count = 1) => {
    const before = (await client.jobs()).data.length;
    await press(name);
    await eventually(async () => (await client.jobs()).data.length === before + count);
    await tickUntilIdle(client);
  };
  const step = (name, fn) =>
    t.step(name, async () => {
      await fn();
      assert.deepEqual(faults.splice(0), []);
    });

  await step("refuses a wrong key, and keeps a right one in its tab alone", async () => {
    await visit("");
    await field("Key").fill("wrong");
    await press("Sign in");
    await see("The key is not valid.");
    await inspect(page, "sign-in");
    await field("Key").fill(KEY);
    await page.keyboard.press("Enter");
    await see("Sign out");
    await page.reload();
    await see("Sign out");
    assert(!JSON.stringify(await page.context().storageState()).includes(KEY));
  });

  await step("goes from text to a graph and back", async () => {
    await field("Text").fill("😀 Mina Park was born in Busan. Bo Chen works for Acme.");
    await press("Run");
    await see("Mina Park was born in Busan.", card("Text again"));
    assert.deepEqual(
      await card("Graph").locator("mark").allTextContents(),
      ["Mina Park", "Busan", "Bo Chen", "Acme"],
    );
    assert.deepEqual(await texts(".graph .predicate"), ["place of birth", "employer"]);
    await inspect(page, "round-trip");
  });

  await step("keeps markup as text", async () => {
    await visit("play/graph-to-text");
    await press("Remove Triples 2");
    await press("Add");
    const added = field("Triples 3");
    const triple = { Subject: "constructor", Predicate: "owner", Object: MARKUP };
    for (const [name, value] of Object.entries(triple)) await field(name, added).fill(value);
    await press("Run");
    assert((await texts(".result mark")).includes(MARKUP));
    assert.equal(await page.locator(".graph .node").count(), 5);
    assert.equal(await page.locator("main img").count(), 0);
    await inspect(page, "graph-to-text");
  });

  await step("takes a span from the selection, and shows a refusal", async () => {
    await visit("play/classify-relation");
    await field("Text").fill("Mina Park works for Acme.");
    await press("Run");
    await see(/^tail: ends at 27/);
    await field("Text").evaluate((box) => box.setSelectionRange(20, 24));
    await press("Use the selected text", page.getByRole("group", { name: "Tail" }));
    await press("Run");
    assert.equal((await texts(".bars span"))[0], "employer");
    await inspect(page, "classify-relation");
  });

  await step("runs the sample of every task that has a starter", async () => {
    const served = new Set((await client.models()).data.map(({ task }) => task));
    for (const task of [...served, "augment"]) {
      await visit(`play/${task}`);
      await see(`POST /v1/${task}`);
      await press("Run");
      await page.locator(".result, .problem").waitFor();
      assert.deepEqual(await page.getByRole("alert").allTextContents(), [], task);
      if (["answer", "augment"].includes(task)) await inspect(page, task);
    }
  });

  await step("previews an upload with its skipped rows, and stores it only when told", async () => {
    await visit("corpora");
    const rows = [{
      ...toyExamples(0, 1)[0],
      triples: [{ subject: MARKUP, predicate: "p0", object: "it" }],
    }];
    const buffer = Buffer.from(
      `${jsonLines(rows)}{"text": "alone"}\n${jsonLines(toyExamples(1, 300))}`,
    );
    await page.locator("[type=file]").setInputFiles({
      name: "colours.jsonl",
      mimeType: "",
      buffer,
    });
    await field("Kind").selectOption("graph-to-text");
    await press("Preview");
    await see("Readable examples (300)");
    await see(MARKUP);
    assert.match(await row("triples").textContent(), /^2triples: /);
    assert.deepEqual((await client.corpora()).data, []);
    await inspect(page, "upload");
    await press("Add to colours");
    await see("300 added");

    await row("colours").getByRole("link").click();
    await press("Delete", row(MARKUP));
    await see("299 examples");
    await press("Next");
    await see("thing 50 ");
    const [download] = await Promise.all([page.waitForEvent("download"), press("Export")]);
    assert.equal(await Deno.readTextFile(await download.path()), jsonLines(toyExamples(1, 300)));
    await inspect(page, "corpus");
  });

  await step("trains a task that it has no code for, with a live curve", async () => {
    await visit("jobs");
    await field("Task").selectOption("toy");
    await field("Model").fill("painter");
    await field("colours").check();
    await page.getByText("More options").click();
    await field("Max steps").fill("120");
    await field("Step ms").pressSequentially("2.05");
    await inspect(page, "train");
    await press("Start");
    await see("queued");
    const points = async () =>
      (await page.locator("polyline").first().getAttribute("points")).split(" ");
    while ((await client.jobs()).data[0].step < 25) {
      await client.tick({ budget_ms: 40, chain: false });
    }
    const early = await points();
    await see(/^Time left\d+ sec$/);
    await press("Pause");
    await press("Resume");
    await see("Pause");
    await tickUntilIdle(client);
    await see("went live");
    assert((await points()).length > early.length);
    await inspect(page, "job");

    await visit("play/toy");
    await field("Predicate").fill("p1");
    await field("Model").fill("painter");
    await press("Run");
    assert.deepEqual(await texts(".result .marked"), ["green"]);
  });

  await step("compares versions, and rolls back", async () => {
    await client.upload("wrong", jsonLines(toyExamples(300, 600, 1)), { kind: "graph-to-text" });
    await client.train({ task: "toy", model: "painter", corpora: ["wrong"], promote: "always" });
    await tickUntilIdle(client);
    await visit("models/painter");
    await field("Corpus").selectOption("colours");
    await startJobs("Score", 2);
    await see(/^accuracy10-1$/, card("Score on one corpus"));
    await field("Predicate").fill("p1");
    await press("Run");
    assert.deepEqual(await texts(".result .marked"), ["green", "blue"]);
    await inspect(page, "model");
    await press("Roll back");
    await see("Make live");
    assert.equal((await client.model("painter")).live, 1);
  });

  await step("derives a corpus, and imports a model from the hub", async () => {
    await visit("corpora");
    await field("Into").fill("copied");
    await field("Method").selectOption("copy");
    await field("colours").check();
    await startJobs("Start");
    await page.getByText("See the corpus").click();
    await see("thing 1 ");

    await using _hub = await mockHub(await tinyFolder("bert"));
    await visit("models");
    await field("Name", card("Import")).fill("embed-en");
    await field("Source").fill("acme/tiny");
    await startJobs("Import");
    await see("went live");
    await visit("play/embed");
    await press("Run");
    await see(/^\d+ dimensions$/);
  });

  await step("makes, edits and deletes a schedule, keeping its weights", async () => {
    await visit("schedules");
    await field("Name").fill("nightly");
    await field("Task").selectOption("toy");
    await field("Model").fill("painter");
    await field("colours").check();
    await press("Save");
    await row("0 3 * * *").waitFor();
    await inspect(page, "schedules");

    const corpora = [{ name: "colours", weight: 3 }];
    await client.schedule("nightly", { cron: "@daily", task: "toy", model: "painter", corpora });
    await page.reload();
    await press("Edit");
    await see("Edit nightly");
    await field("Cron").fill("30 4 * * *");
    await press("Save");
    await row("30 4 * * *").waitFor();
    assert.deepEqual((await client.schedule("nightly")).corpora, corpora);
    await press("Delete");
    await see("None yet.");
  });

  await step("lists the sentences that the selector rejected", async () => {
    const examples = world(400, 1, 0.4).map((example) => ({ ...example, distant: true }));
    await client.upload("aligned", jsonLines(examples), { kind: "relations" });
    const options = { ...SMALL_CNN, epochs: 10 };
    await client.train({
      task: "classify-relation",
      model: "pairs",
      corpora: ["aligned"],
      options,
    });
    await tickUntilIdle(client);
    await visit("selector");
    await field("Model").selectOption("pairs");
    await field("Corpus").selectOption("aligned");
    await startJobs("Show rejected sentences");
    const sentences = await texts(".example");
    assert(
      sentences.length > 10 && sentences.every((text) => /dreamt of .*%$/.test(text)),
      `${sentences}`,
    );
    await inspect(page, "selector");
  });

  await step("makes, limits and revokes a key", async () => {
    await visit("keys");
    await field("Name").fill("shop");
    await press("Add");
    await field("1").fill("https://shop.example");
    await field("painter").check();
    await press("Create");
    const shop = new Client(server.url, (await texts(".secret"))[0]);
    assert.equal((await shop.predict("toy", { predicate: "p1", model: "painter" })).text, "green");
    await inspect(page, "keys");
    await press("Edit", row("shop"));
    await field("Unlimited").check();
    await press("Save");
    await see(/shop.example.*painter.*unlimited/);
    assert.equal(await page.locator(".secret").count(), 0);
    await press("Revoke", row("shop"));
    await row("shop").waitFor({ state: "detached" });
    await assertProblem(shop.predict("toy", { predicate: "p1" }), 401, /not valid/);
  });

  await step("shows every route in its reference", async () => {
    await visit("api");
    const { paths } = await (await server.fetch("/openapi.json")).json();
    assert.deepEqual(new Set(await texts(".route .badge + code")), new Set(Object.keys(paths)));
    await field("Search").fill("graph-to");
    await page.getByText("/v1/graph-to-text", { exact: true }).click();
    await see("predicate: string");
    await inspect(page, "reference");
  });

  await step("speaks Korean, in the dark too", async () => {
    await page.emulateMedia({ colorScheme: "dark" });
    await press("한국어");
    await visit("play");
    await page.reload();
    await press("실행");
    await see("박민아는 부산에서 태어났", card("다시 글로"));
    assert.equal(await page.locator("html").getAttribute("lang"), "ko");
    await inspect(page, "round-trip-ko");
    await page.emulateMedia({ colorScheme: "light" });
    await visit("corpora");
    const file = pathOf("fixtures/support-messages.csv");
    await page.locator("[type=file]").setInputFiles(file);
    await field("종류").selectOption("labelled-text");
    await press("미리 보기");
    await see("읽은 예제 (24)");
    await visit("jobs");
    await see("완료");
    await inspect(page, "jobs-ko");
  });

  await step("gives an inference key the playground alone", async () => {
    await press("로그아웃");
    await field("키").fill((await client.createKey({ name: "guest", scope: "inference" })).key);
    await press("로그인");
    assert.deepEqual(await texts("header nav a"), ["체험", "API"]);
    await visit("play/classify");
    await see("POST /v1/classify");
    await press("실행");
    assert.equal((await texts(".bars span"))[0], "positive");
  });
});
