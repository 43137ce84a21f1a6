/** The self-hosted server, and the entry point on Deno Deploy. */
import { plainError } from "../core/store/errors.ts";
import { msUntilWork } from "../core/training/idle.ts";
import { provideEncoder } from "./_shared/encoder.ts";
import { readSettings } from "./_shared/settings.ts";
import { stopOnSignal } from "./_shared/signals.ts";
import { type Server, startServer } from "./server.ts";

async function greet({ url, firstKey, training }: Server): Promise<void> {
  const { name, sample, firstRequest = sample } = await Object.values(training.tasks)[0]();
  const body = JSON.stringify(firstRequest).replaceAll("'", "'\\''");
  console.log(`Ieum is listening on ${url}. Try it:

  curl ${url}/v1/${name} -H "Authorization: Bearer ${
    firstKey ?? "$IEUM_ADMIN_KEY"
  }" -H "Content-Type: application/json" -d '${body}'
`);
}

async function tickIfDue({ training: { database, drivers } }: Server): Promise<void> {
  if (await msUntilWork(database.sql) === 0) await drivers[0].run();
}

try {
  const settings = readSettings();
  const { DENO_DEPLOY, DENO_TIMELINE, HOST: hostname, PORT: port } = settings;
  const isPreview = DENO_DEPLOY && DENO_TIMELINE !== "production";
  const starting = isPreview ? undefined : startServer(settings);
  // Deno Deploy finds a cron only if it is declared before the first wait, even in a preview.
  if (settings.IEUM_WORKER === "cron") {
    // It stops an app after at most ten idle minutes, so a more frequent cron keeps it running.
    const times = settings.IEUM_CRON ?? (DENO_DEPLOY ? "*/15 * * * *" : "* * * * *");
    Deno.cron("ieum", times, () => starting?.then(tickIfDue));
  }
  if (starting) {
    const server = await starting;
    const signal = stopOnSignal(server);
    // On Deno Deploy every new instance is a start, so there `ieum setup` fetches it.
    if (!DENO_DEPLOY) {
      const work = settings.IEUM_WORKER === "on" ? server.training.wake : undefined;
      provideEncoder(server.training, work, undefined, signal);
    }
    await greet(server);
  } else Deno.serve({ hostname, port }, (await import("./preview.ts")).default.fetch);
} catch (error) {
  console.error(`Ieum cannot start. ${plainError(error).message}`);
  Deno.exit(1);
}
