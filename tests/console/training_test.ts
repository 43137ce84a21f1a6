import assert from "node:assert/strict";
import { secondsLeft } from "../../functions/console/page/time-left.ts";
import { mockHub } from "../pretrained/mock-hub.ts";
import { tinyFolder } from "../pretrained/tiny.ts";
import { SMALL_CNN, world } from "../relations/toy.ts";
import { jsonLines, tickToSuccess, tickUntilIdle, uploadRows } from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";
import { testConsole } from "./user.ts";

Deno.test("time left follows the phase under way, and waits until that is a guide", () => {
  const at = (second, progress, type = "metrics") => (
    { type, progress, created_at: new Date(1_000 * second).toISOString() }
  );
  const quick = [at(0, 0), at(2, 0.3), at(2, 0.3, "phase"), at(3, 0.3)];
  assert.equal(secondsLeft(quick), undefined);
  assert.equal(secondsLeft([...quick, at(9, 0.31)]), undefined);
  assert.equal(Math.round(secondsLeft([...quick, at(63, 0.4)])), 360);
  assert.equal(secondsLeft([...quick, at(63, 0.4), at(900, undefined, "resumed")]), undefined);
});

testConsole("the console's jobs, models and schedules", async (user) => {
  const { page, client, step, press, field, see, seeFault, visit, card, row, texts, inspect } =
    user;
  await uploadRows(client, "colours", toyExamples(0, 300));

  await step("trains a task that it has no code for, with a live curve", async () => {
    await visit("jobs");
    await field("Task").selectOption("toy");
    await field("Model").fill("a painter");
    await press("한국어");
    await press("시작");
    await seeFault("/corpora", "꼭 필요한 항목입니다.");
    await field("colours").check();
    await press("시작");
    await seeFault("/model", "글자나 숫자로 시작하고");
    await press("English");
    await field("Model").fill("painter");
    await page.getByText("More options").click();
    assert.deepEqual(await texts("[name=promote] option"), [
      "If it is no worse",
      "Always",
      "Never",
    ]);
    await field("Max steps").fill("120");
    await field("Step ms").pressSequentially("2.05");
    await inspect("train");
    await press("Start");
    await see("queued");
    const points = async () =>
      (await page.locator("polyline").first().getAttribute("points")).split(" ");
    while ((await client.jobs()).data[0].step < 25) {
      await client.tick({ budget_ms: 40, chain: false });
    }
    const early = await points();
    await press("Pause");
    await press("Resume");
    await see("Pause");
    await tickUntilIdle(client);
    await see("painter@1 went live.");
    await see(/^Accuracy 100%$/);
    await see(/^On \d+ inputs that it was not trained on/);
    assert((await points()).length > early.length);
  });

  await step("words the gate's refusal, and compares versions on the same inputs", async () => {
    await uploadRows(client, "wrong", toyExamples(300, 600, 1));
    const job = client.train({ task: "toy", model: "painter", corpora: ["wrong"] });
    await visit(`jobs/${(await tickToSuccess(client, job)).id}`);
    await see("painter@2 was kept, but is not live. The new examples contradict version 1");
    await press("한국어");
    await see(/새 예제가 .*버전 1의 판단과 어긋납니다/);
    await inspect("refused");
    await press("English");

    await visit("models/painter");
    await see("cannot be compared");
    assert.equal(await page.getByText("Change", { exact: true }).count(), 0);
    await field("Corpus").selectOption("colours");
    await user.startJobs("Score", 2);
    await see(/^Accuracy100%0%-100 points$/);
    await field("Predicate").fill("p1");
    await press("Run");
    assert.deepEqual(await texts(".result .marked"), ["green", "blue"]);
    await inspect("model");
    await press("Make live");
    await press("Roll back");
    await see("Make live");
    assert.equal((await client.model("painter")).live, 1);
  });

  await step("imports a model by its page's address", async () => {
    await using _hub = await mockHub(await tinyFolder("bert"));
    await visit("models");
    await field("Name", card("Import")).fill("embed-en");
    await field("Source").fill(" https://huggingface.co/acme/tiny/tree/main?library=x ");
    await user.startJobs("Import");
    await see("went live");
  });

  const corpora = [{ name: "colours", weight: 3 }];
  const nightly = { cron: "@daily", task: "toy", model: "fresh", corpora };
  await step("never overwrites a schedule with a new one", async () => {
    await client.schedule("nightly", { ...nightly, options: { trouble: "throw" } });
    await visit("schedules");
    await field("Name").fill("nightly");
    await field("Task").selectOption("toy");
    await field("Model").fill("painter");
    await field("colours").check();
    await press("Save");
    await seeFault("/name", "A schedule has this name already.");
    assert.equal((await client.schedule("nightly")).model, "fresh");
    await field("Name").fill("weekly");
    await press("Save");
    await row("0 3 * * *").waitFor();
  });

  await step("says why a run failed, and renames a schedule with its weights", async () => {
    await press("Run now", row("nightly"));
    await see("queued");
    await tickUntilIdle(client);
    await see("It failed. The toy broke");
    await inspect("schedules");
    await user.onPhone();
    await press("Edit", row("nightly"));
    await user.inSight(page.getByText("Edit nightly"));
    await field("Name").fill("weekly");
    await press("Save");
    await seeFault("/name", "A schedule has this name already.");
    await field("Name").fill("daily");
    await press("Save");
    await row("nightly").waitFor({ state: "detached" });
    assert.deepEqual((await client.schedules()).data.map(({ name }) => name), ["daily", "weekly"]);
    assert.deepEqual((await client.schedule("daily")).corpora, corpora);
    await press("Delete", row("weekly"));
    await row("weekly").waitFor({ state: "detached" });
  });

  await step("shows a classifier's confusion, and what its selector rejected", async () => {
    const examples = world(400, 1, 0.4).map((example) => ({ ...example, distant: true }));
    await client.upload("aligned", jsonLines(examples), { kind: "relations" });
    const other = world(5, 2).map(({ text, ...rest }) => ({ text: `${text} Yes.`, ...rest }));
    await client.upload("other", jsonLines(other), { kind: "relations" });
    const request = { task: "classify-relation", model: "pairs", corpora: ["aligned"] };
    const job = client.train({ ...request, options: { ...SMALL_CNN, epochs: 10 } });
    const { id, metrics } = await tickToSuccess(client, job);
    await visit(`jobs/${id}`);
    assert.deepEqual(await texts(".matrix tbody th"), ["born", "lives", "No relation"]);
    assert.equal((await texts(".matrix td"))[0], `${metrics['confusion:["born","born"]']}`);
    assert.doesNotMatch(await page.locator("main").textContent(), /confusion:|_/);
    await inspect("job");

    const before = await client.corpora();
    await visit("selector");
    await field("Model").selectOption("pairs");
    await field("Corpus").selectOption("aligned");
    await press("Show rejected sentences");
    const sentences = await texts(".example");
    assert(
      sentences.length > 10 && sentences.every((text) => /dreamt of .*%/.test(text)),
      `${sentences}`,
    );
    await inspect("selector");
    await field("Corpus").selectOption("other");
    assert.equal(await page.locator(".example").count(), 0);
    await press("Show rejected sentences");
    await see("It never judged this corpus.");
    assert.deepEqual(await client.corpora(), before);
  });
}, { starters: null });
