import { log } from "../../core/telemetry.ts";

/** Under the 30 seconds after which Kubernetes kills. Nothing acknowledged is lost past it. */
export const STOP_MS = 25_000;

/**
 * Ends the process on SIGINT or SIGTERM, after disposing of `server` if that is done in time. The
 * signal that it returns aborts first.
 */
export function stopOnSignal(server: AsyncDisposable): AbortSignal {
  const stop = new AbortController();
  let stopping: PromiseLike<void> | undefined;
  for (const signal of Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM"]) {
    Deno.addSignalListener(signal as Deno.Signal, async () => {
      stop.abort();
      setTimeout(() => {
        log("error", "stopped without waiting any longer for the slice or the database");
        Deno.exit(1);
      }, STOP_MS);
      await (stopping ??= server[Symbol.asyncDispose]());
      Deno.exit();
    });
  }
  return stop.signal;
}
