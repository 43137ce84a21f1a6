/** Median time through HTTP on the starters, from three triples up to the limits. */
import { spawnServer } from "../support/process.ts";
import { table } from "./support/measure.ts";
import { newDatabase, quantile, timed } from "./support/servers.ts";

const PREDICATES = ["birthPlace", "employer", "mentoredBy", "hobby", "award received"];
const triples = (count, subjects) => ({
  triples: Array.from({ length: count }, (_, n) => ({
    subject: `Person${n % subjects}x`,
    predicate: PREDICATES[Math.floor(n / subjects) % PREDICATES.length],
    object: `Thing${n}x`,
  })),
});
const orders = (count) => ({
  record: Array.from({ length: count }, (_, n) => ({
    order_id: n,
    status: "shipped",
    total: 20 + n,
    currency: "USD",
    items: [{ name: `Part ${n}`, quantity: 2 }],
  })),
});
const cases = {
  "3 triples": triples(3, 1),
  "200 triples, 40 subjects": triples(200, 40),
  "2,000 triples, 400 subjects": triples(2_000, 400),
  "200 triples, one subject": triples(200, 1),
  "2,000 triples, one subject": triples(2_000, 1),
  "1 order": orders(1),
  "1 order and a question": { ...orders(1), question: "How much was it?" },
  "50 orders": orders(50),
  "500 orders": orders(500),
};

await using database = await newDatabase("embedded");
await using server = await spawnServer(database.environment);
const rows = [];
for (const [name, input] of Object.entries(cases)) {
  const medians = [];
  for (const language of ["en", "ko"]) {
    const times = [];
    for (const end = performance.now() + 700; times.length < 7 || performance.now() < end;) {
      times.push(
        (await timed(() => server.client.predict("graph-to-text", { ...input, language }))).ms,
      );
    }
    medians.push(quantile(times, 0.5));
  }
  rows.push([name, ...medians]);
}
table(["input", "English, ms", "Korean, ms"], rows);
