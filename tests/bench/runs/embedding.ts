import { importFolder } from "../../../core/models/pretrained/import.ts";
import { embed } from "../../../core/tasks/embed/index.ts";
import { fastestEach } from "../support/measure.ts";

const BATCH = 64;
const { folder, texts, singles } = await new Response(Deno.stdin.readable).json();
const { predict } = await embed.load(await importFolder(folder));
const embedAll = (batch: string[]) => predict(batch.map((text) => ({ text })));

const batches = Array.from({ length: texts.length / BATCH }, () => texts.splice(0, BATCH));
const all = await fastestEach(batches, embedAll, { seconds: 8 });
const one = await fastestEach(singles, (text: string) => embedAll([text]), { seconds: 3 });
console.log(JSON.stringify({ "Ieum, int8": [one / singles.length, all] }));
