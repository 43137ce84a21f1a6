/**
 * Word-level augmentation with the starter filter, through HTTP, on sentences that it meets for the
 * first time. Run it under `taskset -c 0`, so that the server and the client share one core.
 */
import process from "node:process";
import { DATASETS } from "../../fixtures/recipes/common.ts";
import { testServer } from "../support/server.ts";
import { table } from "./support/measure.ts";
import { quantile } from "./support/servers.ts";

await using server = await testServer();
const { client } = server;
const lexicon = await Deno.open(`${DATASETS}/ko/krdict-relations/relations.tsv.gz`);
await client.upload("krdict", lexicon.readable, { kind: "lexicon" });

/** In ms. Time spent waiting for a core does not count. */
async function timed(work) {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(usage);
  return Math.min(performance.now() - start, (user + system) / 1_000);
}

const rows = [];
for (const language of ["en", "ko"]) {
  const lines = ["korean-english-park.test", "jhe-koen-eval"].flatMap((name) =>
    Deno.readTextFileSync(`${DATASETS}/ko/koen-parallel/${name}.${language}`).trim().split(/\r?\n/)
  );
  for (const [index, method] of ["paraphrase", "embedding", "synonym", "antonym"].entries()) {
    const own = lines.filter((_, at) => at % 4 === index);
    const inputs = own.map((text) => ({ text, method, language }));
    const singles = [];
    for (const input of inputs.splice(0, 100)) {
      singles.push(await timed(() => client.predict("augment", input)));
    }
    const batch = await timed(() => client.predictAll("augment", inputs));
    const long = (size) =>
      timed(() =>
        client.predict("augment", { text: own.join(" ").repeat(5).slice(0, size), method })
      );
    rows.push([
      `${language} ${method}`,
      1_000 * inputs.length / batch,
      quantile(singles, 0.5),
      await long(10_000),
      await long(100_000),
    ]);
  }
}
table(["method", "sentences/s", "one, ms", "10,000 characters, ms", "100,000, ms"], rows);
