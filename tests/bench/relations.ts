// The starters and the defaults through HTTP, one request at a time. A page is 3,000 characters.
//   deno task bench relations
import { readModelFile } from "../../core/formats/model-file.ts";
import { SHARED_ENCODER } from "../../core/formats/names.ts";
import { fastest, table } from "./support/measure.ts";
import { serverWith, sharedEncoderFile } from "./support/pretrained.ts";

const SENTENCES = {
  en:
    "After ten years abroad, Ingrid Vale, who was born in Tromsø, joined Polar Freight in 2019 and now lives in Bergen.",
  ko:
    "통영에서 태어난 서다온 씨는 십 년의 유학을 마치고 2019년 한빛해운에 입사했으며, 지금은 가족과 함께 여수에 살고 있다.",
};

const encoder = await readModelFile(await Deno.readFile(await sharedEncoderFile()));
await using server = await serverWith({ [SHARED_ENCODER]: encoder });
const rows = [];
for (const [kind, version] of [["starter", 1], ["default", 2]]) {
  for (const [language, text] of Object.entries(SENTENCES)) {
    const predict = (task, input) =>
      server.client.predict(task, { ...input, model: `${task}-${language}@${version}` });
    const extract = (text) => predict("extract-relations", { text });
    const [head, tail] = (await extract(text)).entities.map(({ start, end }) => ({ start, end }));
    const median = async (request) => {
      const times = [];
      while (times.length < 41) times.push(await fastest(request, { runs: 1, seconds: 0 }));
      return times.sort((a, b) => a - b)[20];
    };
    const perSecond = async (pages) => {
      const count = Math.ceil(3_000 * pages / (text.length + 1));
      const long = `${text} `.repeat(count);
      return 1_000 * count / await fastest(() => extract(long), { runs: 1, seconds: 0 });
    };
    rows.push([
      `${kind}, ${language}`,
      await median(() => predict("classify-relation", { text, head, tail })),
      await median(() => extract(text)),
      await perSecond(2),
      await perSecond(20),
    ]);
  }
}
table([
  "model",
  "classify a pair, ms",
  "extract a sentence, ms",
  "sentences a second, 2 pages",
  "20 pages",
], rows);
