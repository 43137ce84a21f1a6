import assert from "node:assert/strict";
import { complete } from "../../../core/tasks/complete/index.ts";
import { importFolder } from "../../../core/models/pretrained/import.ts";
import { translate } from "../../../core/tasks/translate/index.ts";
import { tinyFolder, tinyModel } from "../../pretrained/tiny.ts";
import { libraryOf } from "../../../fixtures/recipes/augmentation/support.ts";
import { scoreInMemory, trainInMemory } from "../../support/phases.ts";
import { textsOf } from "../augment/support.ts";

const WHO = {
  doctor: "의사가",
  physician: "의사가",
  cat: "고양이가",
  pilot: "조종사가",
  baker: "제빵사가",
};
const WHAT = { tea: "차를", milk: "우유를", rice: "밥을", bread: "빵을" };
const DOES = { likes: "좋아한다", sells: "판다", wants: "원한다" };
const pairs = Object.keys(WHO).flatMap((who) =>
  Object.keys(WHAT).flatMap((what) =>
    Object.keys(DOES).map((does) => ({
      text: `The ${who} ${does} ${what}.`,
      translation: `${WHO[who]} ${WHAT[what]} ${DOES[does]}.`,
    }))
  )
);

async function once(task, model, input) {
  const predictor = await task.load(model);
  try {
    return (await predictor.predict([input]))[0].text;
  } finally {
    predictor.close();
  }
}

Deno.test("a translator trained from scratch", async (t) => {
  const options = { width: 32, layers: 1, max_steps: 200, learning_rate: 0.01 };
  const model = await trainInMemory(translate, pairs.filter((_, i) => i % 7), { options });

  await t.step("translates sentences that it never saw", async () => {
    const { chrf } = await scoreInMemory(translate, model, pairs.filter((_, i) => i % 7 === 0));
    assert(chrf > 95, `${chrf}`);
  });

  await t.step("goes both ways, a sentence at a time, and keeps the layout", async () => {
    const text = " 고양이가 차를 판다.\n\n---\n\n조종사가 빵을 원한다.";
    assert.equal(
      await once(translate, model, { text, from: "ko", to: "en" }),
      " The cat sells tea.\n\n---\n\nThe pilot wants bread.",
    );
  });

  await t.step(
    "refuses other languages, unknown letters and a sentence past its window",
    async () => {
      await assert.rejects(
        once(translate, model, { text: "Hi", from: "en", to: "de" }),
        /en to ko and ko to en/,
      );
      await assert.rejects(
        once(translate, model, { text: "Łó", from: "en", to: "ko" }),
        /spell "Łó"/,
      );
      const text = "The cat ".repeat(200);
      await assert.rejects(once(translate, model, { text, from: "en", to: "ko" }), /under 256/);
    },
  );

  await t.step("makes a round trip", async () => {
    const library = libraryOf({ models: { mine: model } });
    const fields = { library, translator: "mine", pivot: "ko", count: 1 };
    assert.deepEqual(await textsOf("The doctor sells milk.", "round-trip", fields), [
      "The physician sells milk.",
    ]);
  });
});

Deno.test("T5 is asked in words, and Marian is given the text alone", async () => {
  const input = { text: "The ferry", from: "en", to: "de" };
  for (const [family, prefix] of [["t5", "translate English to German: "], ["marian", ""]]) {
    const model = await tinyModel(family, { precision: "f32" });
    const plain = await once(complete, model, { text: prefix + input.text, max_tokens: 8 });
    assert(plain.trim() && (await once(translate, model, input)).startsWith(plain.trim()), family);
  }
});

Deno.test("a model is refused what it cannot do", async () => {
  const input = { text: "The ferry", from: "en", to: "ru" };
  await assert.rejects(once(translate, await tinyModel("t5"), input), /cannot spell Russian/);
  await assert.rejects(once(translate, await tinyModel("gpt2"), input), /an encoder and a decoder/);
  const files = { "tokenizer_config.json": { source_lang: "kor", target_lang: "eng" } };
  const marian = await importFolder(await tinyFolder("marian", files));
  await assert.rejects(once(translate, marian, input), /translates kor to eng, not en to ru/);
  await once(translate, marian, { ...input, from: "ko", to: "en" });
  const unnamed = [{ text: "tea", translation: "Tee" }];
  await assert.rejects(trainInMemory(translate, unnamed), /from and to/);
});

Deno.test("an imported base learns a corpus's translations", async () => {
  const examples = [{ text: "ferry", translation: "tea" }, { text: "Mina", translation: "Oslo" }];
  const options = {
    from: "en",
    to: "de",
    tuning: "full",
    epochs: 120,
    batch_size: 2,
    learning_rate: 0.02,
  };
  const model = await trainInMemory(translate, examples, {
    options,
    base: await tinyModel("marian"),
  });
  for (const { text, translation } of examples) {
    assert.equal(await once(translate, model, { text, from: "en", to: "de" }), translation);
  }
});
