// Writes a small graph-to-text model by the code of release 0.2 (ee5882b), in a checkout of it:
//   deno run -A tests/tasks/graph-to-text/released/record.ts CHECKOUT
import { resolve } from "node:path";

const released = (path) => import(`file://${resolve(Deno.args[0], path)}`);
const { streamModelFile } = await released("core/formats/model-file.ts");
const { graphToText } = await released("core/tasks/graph-to-text/index.ts");
const { trainInMemory } = await released("tests/support/phases.ts");

const examples = Array.from({ length: 120 }, (_, n) => {
  const [subject, object] = [`Crate ${100 + n}`, `Depot ${"ABCDEFG"[n % 7]}x`];
  return {
    triples: [{ subject, predicate: "depot", object }],
    text: `${subject} waits at ${object}.`,
  };
});
const options = { width: 8, encoder_layers: 1, decoder_layers: 1, max_steps: 30 };
const model = await trainInMemory(graphToText, examples, { options });
const file = streamModelFile({ ...model, task: "graph-to-text", metrics: {} });
await Deno.writeFile(new URL("0.2.safetensors", import.meta.url), ReadableStream.from(file));
