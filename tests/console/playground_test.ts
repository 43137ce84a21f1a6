import assert from "node:assert/strict";
import { mockHub } from "../pretrained/mock-hub.ts";
import { tinyFolder } from "../pretrained/tiny.ts";
import { tickToSuccess } from "../support/server.ts";
import { MARKUP, testConsole } from "./user.ts";

testConsole("the console's playground", async (user) => {
  const { page, client, step, press, field, see, seeFault, visit, card, texts, inspect } = user;
  const stored = async (corpus) => (await client.examples(corpus)).data.map((row) => row.example);

  await step("answers a question about a record, in either language", async () => {
    await visit("play/graph-to-text");
    await press("Run");
    await see(/^[^{]*\$129\.50\.$/, card("Result"));
    await inspect("record");
    await field("Question").fill("Who won the cup?");
    await press("Run");
    await see("No fact answers this question.");
    await press("Korean example");
    await field("Style").selectOption("Polite (-요)");
    await press("Run");
    await see(/^[^{]*129,000원이에요\.$/, card("Result"));
  });

  await step("reads a page's JSON-LD, and points at what it cannot read", async () => {
    const data = {
      "@context": "https://schema.org",
      "@type": "Product",
      name: "Elm",
      color: "red",
    };
    await field("Record or page")
      .fill(`<html><script type="application/ld+json">${JSON.stringify(data)}</script></html>`);
    await field("Question").fill("What colour is it?");
    await press("Run");
    await see(/^[^{]*Elm is red\.$/, card("Result"));
    const unreadable = [['{"a": 1,}', "not valid JSON"], ["Hello", "Paste a JSON"], [
      "<a:b> <",
      "Not valid text/turtle",
    ]];
    for (const [text, message] of unreadable) {
      await field("Record or page").fill(text);
      await press("Run");
      await seeFault("/record", message);
    }
  });

  await step("saves a corrected guess as a phrasing", async () => {
    await field("Record or page").fill('{"name": "Crate 9", "hold": {"sorting_belt": "Belt Z"}}');
    await field("Question").fill("");
    await press("Run");
    await press("sorting_belt");
    assert.match(await field("Template").inputValue(), /\{subject\}.*\{object\}/);
    await field("Template").fill("{subject} rides along");
    await press("Save as a phrasing");
    await seeFault("/template", "Must contain {object}");
    await inspect("phrasing");
    await field("Template").fill("{subject} rides along {object}");
    await press("Save as a phrasing");
    await see(/rides along Belt Z/, card("Result"));
    await press("Delete", card("Stored phrasings"));
    await see("None yet.");
  });

  await step("keeps markup as text, and says in Korean which field is blank", async () => {
    await press("English example");
    await field("Type triples").check();
    const second = field("Triples 2");
    await field("Subject", second).fill("constructor");
    await field("Object", second).fill(MARKUP);
    await press("Run");
    assert((await texts(".result mark")).includes(MARKUP));
    assert.equal(await page.locator("main img").count(), 0);
    await field("Predicate", second).fill(" ");
    await user.onPhone();
    await press("한국어");
    await press("실행");
    await seeFault("/triples/1/predicate", "비워 둘 수 없습니다.");
    assert.equal(await page.locator(":focus").inputValue(), " ");
    await field("목적어", field("사실 2")).fill("");
    await press("실행");
    await seeFault("/triples/1/object", "꼭 필요한 항목입니다.");
    await inspect("triples");
  });

  await step("goes from text to a graph and back, and keeps both on going back", async () => {
    await visit("play/round-trip");
    const text = "😀 Mina Park was born in Busan. Bo Chen works for Acme.";
    await field("Text").fill(text);
    await press("Run");
    await see("Mina Park was born in Busan.", card("Text again"));
    assert.deepEqual(await texts(".graph .predicate"), ["place of birth", "employer"]);
    await page.getByRole("link", { name: "Keys" }).click();
    await page.goBack();
    await see("Mina Park was born in Busan.", card("Text again"));
    assert.equal(await field("Text").inputValue(), text);
    await inspect("round-trip");
  });

  await step("keeps spans on their words as the text is edited", async () => {
    await visit("play/classify-relation");
    await field("Text").fill("Yes, Mina Park works for Acme.");
    assert.equal(await field("Head").inputValue(), "Mina Park");
    await press("Run");
    await seeFault("/tail", "These words are not in the text.");
    await field("Text").evaluate((box) => box.setSelectionRange(25, 29));
    await press("Use the selected text", page.locator('[data-pointer="/tail"]'));
    await field("Text").fill("Mina Park works for Acme.");
    await press("Run");
    assert.deepEqual(await texts(".result mark"), ["Mina Park", "Acme"]);
    assert.equal((await texts(".bars span"))[0], "employer");
    await inspect("classify-relation");
  });

  await step("corrects a label into a corpus", async () => {
    await visit("play/classify");
    await field("Text").fill("Not bad at all.");
    await press("Run");
    await press("Correct this");
    await field("Right label").fill("mixed");
    await field("Corpus").fill("fixes");
    await press("Add to the corpus");
    await see("fixes: saved");
    assert.deepEqual(await stored("fixes"), [{ text: "Not bad at all.", label: "mixed" }]);
    await inspect("classify");
  });

  await step("shows each triple's evidence, and corrects the triples into a corpus", async () => {
    await visit("play/extract-relations");
    await press("Run");
    assert.deepEqual(await texts(".triples q"), [
      "😀 Mina Park was born in Busan.",
      "Bo Chen works for Acme.",
    ]);
    await press("Correct this");
    await press("Remove Triples 1");
    await field("Object").fill("Nowhere");
    await field("Corpus").fill("facts");
    await press("Add to the corpus");
    await see("Nowhere", page.getByRole("alert"));
    await field("Object").fill("Acme");
    await field("Predicate").fill("founded");
    await press("Add to the corpus");
    await see("facts: saved");
    assert.deepEqual((await client.labels("facts")).data, [{ label: "founded", count: 1 }]);
    await inspect("extract");
  });

  await step("sends labels with their descriptions, and says when it is unsure", async () => {
    await visit("play/classify");
    await field("Labels").fill("billing: about money\n\n delivery ");
    // Choosing among such labels takes the shared encoder, which these tests do not download.
    const labels = [{ label: "billing", score: 0.51 }, { label: "delivery", score: 0.49 }];
    const json = { labels, chosen: [], model: "m@1" };
    await page.route("**/v1/classify", (route) => route.fulfill({ json }), { times: 1 });
    const [request] = await Promise.all([page.waitForRequest("**/v1/classify"), press("Run")]);
    assert.deepEqual(request.postDataJSON().labels, [{
      label: "billing",
      description: "about money",
    }, "delivery"]);
    await see("Unsure");
    assert.equal(await page.locator("[data-best]").count(), 0);
  });

  await step("runs the other tasks, also those that need an imported model", async () => {
    await visit("play/complete");
    await see("This task has no model yet.");
    await using _t5 = await mockHub(await tinyFolder("t5"));
    await tickToSuccess(client, client.importModel("writer", { source: "acme/tiny" }));
    await using _bert = await mockHub(await tinyFolder("bert"));
    await tickToSuccess(client, client.importModel("embed-en", { source: "acme/tiny" }));
    for (const task of ["answer", "generate", "word-vectors", "augment", "embed", "complete"]) {
      await visit(`play/${task}`);
      await see(`POST /v1/${task}`);
      if (task === "complete") await field("Model").selectOption("writer");
      await press("Run");
      await page.locator(".result, [role=alert]").waitFor();
      assert.deepEqual(await page.getByRole("alert").allTextContents(), [], task);
      if (["answer", "augment", "complete"].includes(task)) await inspect(task);
    }
  });

  await step("offers a limited key its own models, and nothing else", async () => {
    const models = ["classify-ko", "rules"];
    await user.signIn((await client.createKey({ name: "guest", scope: "inference", models })).key);
    assert.deepEqual(await texts("header nav a"), ["Playground", "API"]);
    assert.deepEqual(await texts(".tabs a"), ["Graph to text", "Classify"]);
    await visit("play/classify");
    await press("Korean example");
    assert.deepEqual((await texts("[name=model] option")).slice(1), ["classify-ko"]);
    await page.emulateMedia({ colorScheme: "dark" });
    await press("한국어");
    await press("실행");
    assert.equal((await texts(".bars span"))[0], "긍정");
    await inspect("guest");
  });
});
