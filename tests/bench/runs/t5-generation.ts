import type { ModelData } from "../../../core/formats/model.ts";
import { quantisePhase, runThrough } from "../../../core/models/pretrained/filling.ts";
import { importFolder } from "../../../core/models/pretrained/import.ts";
import { tokenisersOf } from "../../../core/models/pretrained/model.ts";
import { pruneToTokens } from "../../../core/models/pretrained/prune.ts";
import { loadPretrained } from "../../../core/models/pretrained/serving.ts";
import { write } from "../../../core/models/pretrained/writer.ts";
import { rowsOf } from "../../../fixtures/recipes/graph-to-text/corpora.ts";
import { msPerToken } from "../support/measure.ts";

const { folder, texts, maxTokens } = await new Response(Deno.stdin.readable).json();
const whole = await importFolder(folder);

/** As a model that was pruned for tuning on WebNLG would be. Its outputs are not the others'. */
async function pruned(): Promise<ModelData> {
  const { tokeniser } = await tokenisersOf(whole);
  const corpus = (await rowsOf("webnlg")).map(({ example }) => example.text);
  const ids = new Set([...corpus, ...texts].flatMap((text) => tokeniser.ids(text)));
  return await runThrough(quantisePhase, await pruneToTokens(whole, ids));
}

async function timings(stored: ModelData) {
  const model = await loadPretrained(stored);
  return await msPerToken(texts, async (batch) => {
    const inputs = batch.map((text) => ({ text }));
    const written = await write(model, inputs, { beam: 1, maxLength: maxTokens });
    return written.map(([{ tokens, ended }]) => tokens.length + Number(ended));
  });
}

console.log(JSON.stringify({
  "Ieum, int8": await timings(whole),
  "Ieum, int8, vocabulary pruned to WebNLG": await timings(await pruned()),
}));
