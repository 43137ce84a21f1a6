/** How near int8 embeddings stay to f32 ones, and what that costs on KorSTS. */
import { embed } from "../../core/tasks/embed/index.ts";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { table } from "./support/measure.ts";
import { download, korSts, MINILM, MULTILINGUAL, sentences } from "./support/pretrained.ts";

const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;
const cosine = (a: number[], b: number[]) =>
  a.reduce((sum, x, i) => sum + x * b[i], 0) / Math.hypot(...a) / Math.hypot(...b);

/** Ranks about their mean, with ties sharing theirs. */
function centredRanks(values: number[]): number[] {
  return values.map((value) => values.reduce((sum, other) => sum + Math.sign(value - other), 0));
}

async function bothWays(name: string, texts: string[]) {
  const results = [];
  for (const precision of ["f32", "int8"] as const) {
    const embedder = await embed.load(await importFolder(await download(name), { precision }));
    results.push(
      (await embedder.predict(texts.map((text) => ({ text })))).map(({ embedding }) => embedding),
    );
    embedder.close();
  }
  return results;
}

const pairs = korSts();
const rows = [];
for (
  const [name, texts] of [[MINILM, sentences("en", 1_000)], [
    MULTILINGUAL,
    pairs.flatMap(({ pair }) => pair),
  ]] as const
) {
  const [exact, rounded] = await bothWays(name, texts);
  const cosines = exact.map((vector, i) => cosine(vector, rounded[i]));
  const spearman = (vectors: number[][]) => {
    const similarities = pairs.map((_, i) => cosine(vectors[2 * i], vectors[2 * i + 1]));
    return (100 * cosine(centredRanks(similarities), centredRanks(pairs.map(({ score }) => score))))
      .toFixed(2);
  };
  const scores = name === MULTILINGUAL ? [exact, rounded].map(spearman) : ["", ""];
  rows.push([
    name,
    `${texts.length}`,
    mean(cosines).toFixed(4),
    Math.min(...cosines).toFixed(4),
    ...scores,
  ]);
}
table(["model", "texts", "mean cosine", "least", "KorSTS Spearman, f32", "int8"], rows);
