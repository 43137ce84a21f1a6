// The starters through HTTP, one request at a time. A page is 3,000 characters.
//   deno task bench relations
import { testServer } from "../support/server.ts";
import { fastest, table } from "./support/measure.ts";

const SENTENCES = {
  en:
    "After ten years abroad, Ingrid Vale, who was born in Tromsø, joined Polar Freight in 2019 and now lives in Bergen.",
  ko:
    "통영에서 태어난 서다온 씨는 십 년의 유학을 마치고 2019년 한빛해운에 입사했으며, 지금은 가족과 함께 여수에 살고 있다.",
};

await using server = await testServer({ IEUM_WORKER: "off" });
const rows = [];
for (const [language, text] of Object.entries(SENTENCES)) {
  const extract = (text) => server.client.predict("extract-relations", { text });
  const { entities: [head, tail] } = await extract(text);
  const spans = {
    head: { start: head.start, end: head.end },
    tail: { start: tail.start, end: tail.end },
  };
  const median = async (request) => {
    const times = [];
    for (let run = 0; run < 400; run++) times.push(await fastest(request, { runs: 1, seconds: 0 }));
    return times.sort((a, b) => a - b)[200];
  };
  const pages = (count, sentence = text) => {
    const long = `${sentence} `.repeat(Math.ceil(3_000 * count / (sentence.length + 1)));
    return fastest(() => extract(long), { runs: 2, seconds: 0 });
  };
  rows.push([
    language,
    await median(() => server.client.predict("classify-relation", { text, ...spans })),
    await median(() => extract(text)),
    await pages(10),
    await pages(100),
    await pages(100, text.replace(/\.$/, ",")),
  ]);
}
table([
  "ms",
  "classify a pair",
  "extract a sentence",
  "10 pages",
  "100 pages",
  "100 pages as one sentence",
], rows);
