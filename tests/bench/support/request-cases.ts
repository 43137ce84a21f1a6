/**
 * More cases, in the form of those in `route-cases.ts`: other kinds of request to a route, named
 * after a comma, and the routes that need a trained selector or the shared encoder.
 */
import { join } from "node:path";
import { SMALL_CNN, world } from "../../relations/toy.ts";
import { madeUpGraph } from "../../support/made-up-graphs.ts";
import { jsonLines, tickToSuccess } from "../../support/server.ts";

// No input is sent twice.
let number = 1e6;
const many = (length, make) => Array.from({ length }, make);
const sentence = () => madeUpGraph(number++).text;
const order = () => (
  { order_id: number++, status: "shipped", carrier: "UPS", total: number / 100, currency: "USD" }
);
const product = () => ({
  ...{ "@context": "https://schema.org", "@type": "Product", name: `Lamp ${number++}` },
  offers: { "@type": "Offer", price: number % 500, priceCurrency: "USD" },
});

export async function requestCases(admin, scale, folder) {
  const aligned = (count) =>
    jsonLines(world(count, 1, 0.4).map((each) => ({ ...each, distant: true })));
  await admin.upload("aligned", aligned(1_000 * scale), { kind: "relations" });
  const options = { ...SMALL_CNN, max_steps: 60 };
  await tickToSuccess(
    admin,
    admin.train({ task: "classify-relation", model: "pairs", corpora: ["aligned"], options }),
  );
  const record = (question?) => ({
    size: "1 order",
    ready: () => many(scale, order),
    call: (c, record) => c.predict("graph-to-text", { record, question }),
    words: (
      record,
    ) => ["describe", "-r", JSON.stringify(record), ...question ? ["-q", question] : []],
  });
  const labels = ["billing", "delivery", "returns", "account", "travel"];

  return {
    "POST /v1/graph-to-text, a record": record(),
    "POST /v1/graph-to-text, a question": record("How much was it?"),
    "POST /v1/graph-to-text, JSON-LD": {
      size: "1 product",
      async ready() {
        const [text, path] = [JSON.stringify(many(scale, product)), join(folder, "page.jsonld")];
        await Deno.writeTextFile(path, text);
        return { text, path };
      },
      call: (c, { text }) => c.predictFrom("graph-to-text", text, "application/ld+json"),
      words: ({ path }) => ["describe", path],
    },
    "POST /v1/classify/batch, own labels": {
      size: "2 sentences, 5 labels",
      ready: () => many(2 * scale, sentence),
      call: (c, texts) => c.predictAll("classify", texts.map((text) => ({ text, labels }))),
      words: (texts) => ["classify", ...labels.map((label) => `-l${label}`), ...texts],
    },
    "GET /v1/corpora/{name}/examples, a search": {
      size: "1,000 examples",
      ready() {},
      call: (c) => c.examples("graphs", { q: "in no example" }),
      words: () => ["corpora", "examples", "graphs", "--search", "in no example"],
    },
    "GET /v1/classify-relation/rejected": {
      size: "100 sentences",
      ready() {},
      call: (c) => c.rejected("pairs", "aligned", { limit: 100 * scale }),
      words: () => "rejected pairs aligned",
    },
    "GET /v1/access": {
      size: "the starters",
      ready() {},
      call: (c) => c.access(),
      words: () => "keys access",
    },
  };
}
