/** Real models and texts for the benchmarks. */
import { join } from "node:path";
import { streamModelFile } from "../../../core/formats/model-file.ts";
import type { ModelData } from "../../../core/formats/model.ts";
import { DATASETS } from "../../../fixtures/recipes/common.ts";
import { rowsOf } from "../../../fixtures/recipes/graph-to-text/corpora.ts";
import { evenly } from "../../../fixtures/recipes/common.ts";
import { spawnServer } from "../../support/process.ts";

export { evenly };
export * from "../../../fixtures/recipes/hub.ts";

/** A server on an embedded database that holds the models, freshly started after their upload. */
export async function serverWith(
  models: Record<string, ModelData & { task: string }>,
  environment = {},
) {
  const folder = await Deno.makeTempDir();
  addEventListener("unload", () => Deno.removeSync(folder, { recursive: true }));
  const settings = { IEUM_DATA_DIR: folder, ...environment };
  {
    await using server = await spawnServer(settings);
    for (const [name, model] of Object.entries(models)) {
      await server.client.uploadModel(
        name,
        ReadableStream.from(streamModelFile({ ...model, metrics: {} })),
      );
    }
  }
  return await spawnServer(settings);
}

const linesOf = (file: string) =>
  Deno.readTextFileSync(join(DATASETS, file)).split("\n").filter((line) => line.trim());

/** News and schoolbook sentences, from a few words to a hundred. */
export function sentences(language: "ko" | "en", count: number): string[] {
  const files = ["korean-english-park.dev.", "jhe-koen-dev."];
  return evenly(files.flatMap((file) => linesOf(`ko/koen-parallel/${file}${language}`)), count);
}

export function korSts() {
  return linesOf("ko/korsts/sts-test.tsv").slice(1).map((line) => line.split("\t"))
    .map(([, , , , score, ...pair]) => ({ score: Number(score), pair }));
}

/**
 * WebNLG's dev graphs as text. T5 has not learned to word them, so it is asked to translate them.
 */
export async function webNlgInputs(count: number): Promise<string[]> {
  return evenly(await rowsOf("webnlg-dev"), count).map(({ example: { triples } }) => {
    const facts = triples.map(({ subject, predicate, object }: Record<string, string>) =>
      `${subject} ${
        predicate.replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
      } ${object}.`
    );
    return `translate English to German: ${facts.join(" ").replaceAll("_", " ")}`;
  });
}
