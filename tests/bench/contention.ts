/** Embeddings on two threads against one, when the second core is not to be had. Linux only. */
import { setTimeout } from "node:timers/promises";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { embed } from "../../core/tasks/embed/index.ts";
import { table } from "./support/measure.ts";
import { download, MINILM, sentences } from "./support/pretrained.ts";

const [WARM_MS, TIMED_MS] = [4_000, 8_000];

if (Deno.args[0] === "ours") {
  const { predict } = await embed.load(await importFolder(await download(MINILM)));
  const inputs = sentences("en", 16).map((text) => ({ text }));
  let rate = 0;
  for (const ms of [WARM_MS, TIMED_MS]) {
    const startedAt = performance.now();
    let count = 0;
    while (performance.now() < startedAt + ms) count += (await predict(inputs)).length;
    rate = 1_000 * count / (performance.now() - startedAt);
  }
  console.log(rate);
  Deno.exit();
}

/** Acts as a container's quota of one core does: past 100 ms of CPU in 100 ms, all threads stop. */
async function throttle(child: Deno.ChildProcess): Promise<void> {
  const tasks = `/proc/${child.pid}/task`;
  const usedMs = () =>
    [...Deno.readDirSync(tasks)].reduce((sum, { name }) => {
      return sum + parseInt(Deno.readTextFileSync(`${tasks}/${name}/schedstat`)) / 1e6;
    }, 0);
  for (let allowedMs = 0;; child.kill("SIGCONT")) {
    const endsAt = performance.now() + 100;
    allowedMs = Math.min(allowedMs, usedMs()) + 100;
    await setTimeout(50);
    while (performance.now() < endsAt && usedMs() < allowedMs) await setTimeout(10);
    if (performance.now() < endsAt) child.kill("SIGSTOP");
    await setTimeout(Math.max(0, endsAt - performance.now()));
  }
}

async function rate(threads: number, { cores = "0,1", hogs = 0, hasQuota = false }) {
  const others = Array.from({ length: hogs }, () => {
    return new Deno.Command("sh", { args: ["-c", "while :; do :; done"] }).spawn();
  });
  const child = new Deno.Command("taskset", {
    args: ["-c", cores, Deno.execPath(), "run", "-A", import.meta.filename!, "ours"],
    env: { IEUM_THREADS: `${threads}`, NO_COLOR: "1" },
    stdout: "piped",
  }).spawn();
  // It ends by failing to find the process.
  if (hasQuota) throttle(child).catch(() => {});
  const { stdout } = await child.output();
  for (const other of others) other.kill();
  return Number(new TextDecoder().decode(stdout));
}

const cases = {
  "both cores free": {},
  "one core busy": { hogs: 1 },
  "both cores busy": { hogs: 2 },
  "held to one core": { cores: "0" },
  "a quota of one core": { hasQuota: true },
};
const rows = [];
for (const [name, conditions] of Object.entries(cases)) {
  const [one, two] = [await rate(1, conditions), await rate(2, conditions)];
  rows.push([name, one, two, two / one]);
}
table(["sentences a second", "one thread", "two threads", "ratio"], rows);
