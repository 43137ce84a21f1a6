/** LoRA steps on the 12-layer multilingual MiniLM, against release 0.2 and PyTorch. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { tokenisersOf } from "../../core/models/pretrained/model.ts";
import { table } from "./support/measure.ts";
import { needsPython, ourRun, pythonPeer } from "./support/peers.ts";
import { CACHE, download, MULTILINGUAL, sentences } from "./support/pretrained.ts";

needsPython();
const [root, release] = [resolve(import.meta.dirname!, "../.."), join(CACHE, "ieum-0.2")];
if (!existsSync(release)) {
  const script = 'git archive --prefix=ieum-0.2/ ee5882b core | tar -xC "$0"';
  await new Deno.Command("sh", { args: ["-c", script, CACHE], cwd: root }).spawn().status;
}

const folder = await download(MULTILINGUAL);
const { tokeniser } = await tokenisersOf(await importFolder(folder));
// Sorted, so that PyTorch pads little.
const sequences = sentences("ko", 48).map((text) => tokeniser.framed(tokeniser.ids(text)))
  .sort((a, b) => a.length - b.length);
const batches = [0, 16, 32].map((first) => sequences.slice(first, first + 16));
const request = { folder, batches, classes: 7 };
const speed = (ms: number) => 1_000 * sequences.flat().length / ms;

const old = { ...request, root: release, pretrained: "core/tasks/pretrained" };
const released = speed(await ourRun("lora.ts", old, 1));
const rows = [["Ieum 0.2", 1, released, 1]];
for (const threads of [1, 2]) {
  const own = { ...request, root, pretrained: "core/models/pretrained" };
  const speeds = {
    Ieum: speed(await ourRun("lora.ts", own, threads)),
    "PyTorch, f32": speed(await pythonPeer("lora.py", { ...request, threads })),
  };
  rows.push(...Object.entries(speeds).map(([name, own]) => [name, threads, own, own / released]));
}
table(["runtime", "threads", "tokens a second", "÷ Ieum 0.2"], rows);
