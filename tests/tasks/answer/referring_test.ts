import assert from "node:assert/strict";
import { readModelFile } from "../../../core/formats/model-file.ts";
import { answer } from "../../../core/tasks/answer/index.ts";
import { claimsOf } from "../../../core/tasks/answer/referring.ts";
import { pathOf } from "../../support/process.ts";

Deno.test("an option that refers to others claims which of them hold", () => {
  const claimOf = (last) => claimsOf(["tea", "milk", "jam", last])?.claims[3];
  for (
    const all of ["All of the above.", "all of these are correct", "위의 것 모두", "모두 옳다"]
  ) {
    assert.deepEqual(claimOf(all), { holds: [0, 1, 2], fails: [] }, all);
  }
  for (const none of ["None of the above", "정답 없음", "보기 중 없음"]) {
    assert.deepEqual(claimOf(none), { holds: [], fails: [0, 1, 2] }, none);
  }
  for (const some of ["Both A and C", "A & C.", "(A) and (C) are right", "①과 ③"]) {
    assert.deepEqual(claimOf(some), { holds: [0, 2], fails: [1] }, some);
  }
  assert.deepEqual(claimOf("Neither A nor B"), { holds: [], fails: [0, 1] });
  for (const plain of ["All of the tea", "A and E", "a and b", "1 and 2", "none"]) {
    assert.equal(claimOf(plain), undefined, plain);
  }
});

Deno.test("the starter judges such an option by those that it refers to", async () => {
  const file = await Deno.readFile(pathOf("fixtures/models/answer-en.safetensors"));
  const model = await answer.load(await readModelFile(file));
  async function ask(bought, ...options) {
    const passages = [{ text: `It rained all day. At the market Noor bought ${bought}.` }];
    const question = "What did Noor buy at the market?";
    const [output] = await model.predict([{ question, passages, options }]);
    assert.match(output.evidence[0].text, /^At the market/);
    return options[output.answer];
  }
  const fruit = ["plums", "figs", "pears"];
  const [all, none, both] = ["All of the above", "None of the above", "Both A and B"];
  assert.equal(await ask("plums, figs and pears", ...fruit, all, none), all);
  assert.equal(await ask("a kettle", ...fruit, all, none), none);
  assert.equal(await ask("figs", ...fruit, all, none, both), "figs");
  assert.equal(await ask("plums and figs", ...fruit, all, both), both);
  assert.equal(await ask("pears", ...fruit, both), "pears");
  model.close();
});
