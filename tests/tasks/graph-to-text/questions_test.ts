// A question selects exactly the fields that answer it, or none.
import assert from "node:assert/strict";
import { rules } from "../../../core/tasks/graph-to-text/describe.ts";

/** `cases` maps a question to the fields that answer it. Those that name a subject may come too. */
async function check(record, naming, cases) {
  for (const [question, expected] of Object.entries(cases)) {
    const [{ fields, unstated, answered }] = await rules.predict([{ record, question }]);
    const left = new Set(unstated.map(({ index }) => index));
    const stated = fields.filter((field, at) => !left.has(at) && !naming.test(field));
    assert.deepEqual(stated.join(" "), expected, question);
    assert.equal(answered, expected !== "", question);
  }
}

const order = {
  order_id: 73,
  status: "in_transit",
  order_date: "2031-03-02",
  eta: "2031-03-09",
  delivered_at: null,
  total: 64,
  carrier: "Swift Post",
  shipping_address: "3 Mill Lane, York",
  customer: { name: "Ola Berg", phone: "555-0101" },
  items: [{ name: "Teapot", qty: 1 }, { name: "Saucer", qty: 6 }],
};
const NAMES = /order_id|name$/;

Deno.test("a question in a customer's words selects its fact, in either language", () =>
  check(order, NAMES, {
    "When will it get here?": "/eta",
    "택배 언제 와요?": "/eta",
    "When did I place it?": "/order_date",
    "How much did I pay?": "/total",
    "Has it shipped yet?": "/status",
    "어디로 배송되나요?": "/shipping_address",
    "How many saucers did I order?": "/items/1/qty",
    "Hello. I am away next week. Who is delivering it?": "/carrier",
  }));

Deno.test("each part of a question is answered", () =>
  check(order, NAMES, {
    "What is the status, and when will it arrive?": "/status /eta",
    "총액이랑 택배사 알려주세요": "/total /carrier",
  }));

Deno.test("a question about what the record lacks selects nothing", () =>
  check(order, NAMES, {
    "Can I return it?": "",
    "When was it shipped?": "",
    "When was it delivered?": "",
    "How much is shipping?": "",
    "배송비는 얼마예요?": "",
    "What is the driver's phone number?": "",
    "Can I change the shipping address?": "",
    "When will order 905 arrive?": "",
    "How much was the toaster?": "",
    "?": "",
  }));

Deno.test("a name or a value picks out one row", () =>
  check(
    [
      { name: "Ida Roth", department: "Legal", hire_date: "2019-05-06" },
      { name: "Max Orr", department: "Design", hire_date: "2022-01-10" },
    ],
    NAMES,
    {
      "When did Max start?": "/1/hire_date",
      "Who works in Legal?": "/0/department",
      "When did Peter start?": "",
    },
  ));

Deno.test("Korean fields and fields that the lexicon lacks are found", () =>
  check({ 상품명: "전기 포트", 보증기간: "2년", cord_length: "80 cm" }, /상품명/, {
    "보증 기간이 어떻게 되나요?": "/보증기간",
    "How long is the warranty?": "/보증기간",
    "How long is the cord?": "/cord_length",
  }));

Deno.test("a general question selects everything", async () => {
  const questions = ["Tell me about my order", "주문 내역 알려주세요"];
  for (
    const { unstated } of await rules.predict(
      questions.map((question) => ({ record: order, question })),
    )
  ) {
    assert.deepEqual(unstated.filter(({ reason }) => reason === "not_asked"), []);
  }
});

Deno.test("a paraphrase finds its field, and never the opposite one", () =>
  check(
    { name: "Kiln 2", temp_c: 940, started_at: "2031-03-02T06:00:00", last_service: "2031-01-09" },
    /name/,
    {
      "How hot is it?": "/temp_c",
      "When does it finish?": "",
      "When is the next service?": "",
    },
  ));

Deno.test("the encoder is borrowed only for a question, and hears each field once", async () => {
  const [heard, loans] = [[], []];
  const predictor = {
    predict: (inputs) =>
      Promise.resolve(inputs.map(({ text }) => ({ embedding: [heard.push(text), 1] }))),
  };
  const library = {
    borrow: (_, name) => (loans.push(name), { predictor, [Symbol.dispose]() {} }),
  };
  await rules.predict([{ record: order }], undefined, library);
  assert.deepEqual(loans, []);
  const asked = ["What is the total?", "What is the carrier?"].map((question) => ({
    record: order,
    question,
  }));
  await rules.predict(asked, undefined, library);
  assert.deepEqual(loans, ["field-encoder", "field-encoder"]);
  assert.ok(heard.includes("carrier"));
  assert.equal(new Set(heard).size, heard.length);
});
