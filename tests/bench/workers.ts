/** How much sooner two workers, in two processes on a Postgres server, reach a validation loss. */
import { spawnServer } from "../support/process.ts";
import { table } from "./support/measure.ts";
import { newDatabase, trainOnWebNlg } from "./support/servers.ts";

const epochs = Number(Deno.args[0] ?? 6);

/** Each validation loss, with the seconds since the job was queued. */
async function curve(workers: number) {
  await using stack = new AsyncDisposableStack();
  const { environment } = stack.use(await newDatabase("server"));
  const hosts = [];
  while (hosts.length < workers) {
    hosts.push(stack.use(await spawnServer({ ...environment, IEUM_WORKER: "on" })));
  }
  const job = await trainOnWebNlg(hosts[0].client, { epochs, workers });
  const points = [];
  for await (const { phase, metrics, created_at } of hosts[0].client.follow(job.id)) {
    if (phase === "gate") break;
    const seconds = (Date.parse(created_at) - Date.parse(job.created_at)) / 1_000;
    if (metrics?.validation_loss) points.push({ loss: metrics.validation_loss, seconds });
  }
  console.error(points.map(({ loss, seconds }) => `${seconds} s: ${loss.toFixed(4)}`).join(", "));
  return points;
}

const curves = [await curve(1), await curve(2)];
const lowest = curves.map((points) => Math.min(...points.map(({ loss }) => loss)));
console.log(`Lowest validation loss: ${lowest.map((loss) => loss.toFixed(4)).join(" and ")}.\n`);
table(
  ["validation loss", "one worker, s", "two workers, s", "ratio"],
  [1.2, 1.1, 1.05, 1].map((share) => {
    const target = share * Math.max(...lowest);
    const [one, two] = curves.map((points) => points.find(({ loss }) => loss <= target).seconds);
    return [target, one, two, one / two];
  }),
);
