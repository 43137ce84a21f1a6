/** The self-hosted server, and the entry point on Deno Deploy. */
import { plainError } from "../core/store/errors.ts";
import { readSettings } from "./_shared/settings.ts";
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

try {
  const settings = readSettings();
  const starting = startServer(settings);
  // Deno Deploy finds a cron only if it is declared before the first wait.
  if (settings.IEUM_WORKER === "cron") {
    Deno.cron("ieum", "* * * * *", async () => (await starting).training.drivers[0].run());
  }
  const server = await starting;
  await greet(server);

  let stopping: PromiseLike<void> | undefined;
  for (const signal of Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM"]) {
    Deno.addSignalListener(signal as Deno.Signal, async () => {
      await (stopping ??= server[Symbol.asyncDispose]());
      Deno.exit();
    });
  }
} catch (error) {
  console.error(`Ieum cannot start. ${plainError(error).message}`);
  Deno.exit(1);
}
