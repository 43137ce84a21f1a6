/** One question on one thread: the starter and Flan-T5-small, on 300 words and on far more. */
import { readModelFile } from "../../core/formats/model-file.ts";
import { prompt } from "../../core/formats/questions/flatten.ts";
import { parseQuestion } from "../../core/formats/questions/parse.ts";
import { answer } from "../../core/tasks/answer/index.ts";
import { imported, raceDev } from "../../fixtures/recipes/reading/corpora.ts";
import { testServer } from "../support/server.ts";
import { fastest, onOneCore, table } from "./support/measure.ts";
import { pythonPeer } from "./support/peers.ts";
import { download } from "./support/pretrained.ts";

const FLAN = "google/flan-t5-small";
const questions = (await raceDev()).map(({ answer: _, ...input }) => input);
const wordsIn = ({ question, passages, options }) =>
  [question, passages[0].text, ...options].join(" ").split(/\s+/).length;
const short = questions.find((each) => wordsIn(each) === 300);
const everything = [...new Set(questions.map(({ passages }) => passages[0].text))].join("\n\n");
const withWords = (count: number) => (
  { ...short, passages: [{ text: everything.split(" ").slice(0, count).join(" ") }] }
);
const inputs = [short, withWords(5_000), withWords(50_000)];

async function timings(time: typeof fastest, ask: (input: typeof short) => unknown) {
  const times = [];
  for (const input of inputs) times.push(await time(() => ask(input), { runs: 2, seconds: 0.5 }));
  return times;
}

const starter = new URL("../../fixtures/models/answer-en.safetensors", import.meta.url);
const models = {
  starter: await readModelFile(await Deno.readFile(starter)),
  flan: await imported(FLAN),
};
const rows: (string | number)[][] = [];
for (const [name, model] of Object.entries(models)) {
  const predictor = await answer.load(model);
  rows.push([name, ...await timings(onOneCore, (input) => predictor.predict([input]))]);
  predictor.close();
}
{
  await using server = await testServer({ IEUM_WORKER: "off" });
  const times = await timings(fastest, (input) => server.client.predict("answer", input));
  rows.push(["starter through HTTP", ...times]);
}
if (Deno.env.get("IEUM_PYTHON")) {
  const parsed = parseQuestion(short);
  const request = { folder: await download(FLAN), prompt: prompt(parsed), options: parsed.options };
  rows.push(["flan in PyTorch, f32", await pythonPeer<number>("options.py", request), "", ""]);
}
table(["model", "300 words, ms", "5,000 words, ms", "50,000 words, ms"], rows);
