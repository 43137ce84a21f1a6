// Eight WebNLG categories, then the other two through a schedule (or, with `full`, all ten at once).
// Then a batch of examples with shuffled texts, which must not go live.
//   deno run -A tests/recipes/graph-to-text/incremental.ts [full]
import process from "node:process";
import { eventually, testServer, uploadRows } from "../../support/server.ts";
import { entriesOf, rowsOf, train, upload } from "./corpora.ts";
import { score } from "./scores.ts";

const isNew = ({ category }) => category === "Building" || category === "SportsTeam";
const isOld = (row) => !isNew(row);

await using server = await testServer({}, { starters: null });
const { client } = server;
const dev = entriesOf(await rowsOf("webnlg-dev"));

/** Processor time, which other work on the machine does not stretch. */
const spent = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
let started = spent();

async function report(stage, model, job) {
  const seconds = Math.round(spent() - started);
  const [old, added] = [dev.filter(isOld), dev.filter(isNew)];
  console.log(JSON.stringify({
    stage,
    status: job.status,
    promoted: job.promoted,
    reason: job.reason ?? job.error,
    seconds,
    old: (await score(client, model, old)).bleu,
    new: (await score(client, model, added)).bleu,
  }));
  started = spent();
}

async function scheduledJob(after?) {
  const lastJob = async () => (await client.schedules()).data[0].last_job;
  await eventually(async () => await lastJob() && await lastJob() !== after?.id);
  return client.finished(await lastJob());
}

if (Deno.args[0] === "full") {
  await upload(client, "webnlg");
  await report("all ten", "full", await train(client, { model: "full", corpora: ["webnlg"] }));

  await server[Symbol.asyncDispose]();
  Deno.exit();
}

await upload(client, "webnlg", isOld, "growing");
await report("eight", "live", await train(client, { model: "live", corpora: ["growing"] }));

await upload(client, "webnlg", undefined, "growing");
const schedule = {
  cron: "* * * * * *",
  task: "graph-to-text",
  model: "live",
  corpora: ["growing"],
};
await client.schedule("often", schedule);
const increment = await scheduledJob();
await report("two more", "live", increment);

const examples = (await rowsOf("webnlg")).map(({ example }) => example);
const shuffled = examples.filter((_, index) => index % 9 === 0).map(({ triples }, index) => ({
  triples,
  text: examples[(index * 7_919 + 5_000) % examples.length].text,
}));
await uploadRows(client, "growing", shuffled);
await report("shuffled", "live", await scheduledJob(increment));
