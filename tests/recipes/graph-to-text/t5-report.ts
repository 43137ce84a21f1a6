// Scores a model file on the WebNLG test set, in int8 on WASM, by default with a thread for each core.
//   IEUM_BACKEND=wasm deno run -A tests/recipes/graph-to-text/t5-report.ts FILE [THREADS]
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { once } from "node:events";
import { readModelFile } from "../../../core/formats/model-file.ts";
import { graphToText } from "../../../core/tasks/graph-to-text/index.ts";
import { scoreOf, tallies, webnlgTest } from "./scores.ts";

if (isMainThread) {
  const test = await webnlgTest();
  const threads = Number(Deno.args[1] ?? navigator.hardwareConcurrency);
  const found = {};
  for (const [name, all] of Object.entries(test)) {
    const parts = Array.from({ length: threads }, async (_, part) => {
      const entries = all.filter((_, index) => index % threads === part);
      const worker = new Worker(new URL(import.meta.url), {
        workerData: { file: Deno.args[0], entries },
      });
      const [message] = await once(worker, "message");
      await worker.terminate();
      return message;
    });
    found[name] = (await Promise.all(parts)).flat();
    console.log(name, JSON.stringify(scoreOf(found[name])));
  }
  console.log("all", JSON.stringify(scoreOf(Object.values(found).flat())));
} else {
  const predictor = await graphToText.load(
    await readModelFile(await Deno.readFile(workerData.file)),
  );
  parentPort.postMessage(await tallies(predictor, workerData.entries));
}
