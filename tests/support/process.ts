import { fileURLToPath } from "node:url";
import { Client } from "../../library/client.ts";
import type { Environment } from "../../functions/_shared/settings.ts";
import { KEY, LOOPBACK } from "./server.ts";

/** Disposing of it is `kill -9`. */
export interface ServerProcess extends AsyncDisposable {
  url: string;
  client: Client;
  process: Deno.ChildProcess;
  /** What it printed on its way up. */
  greeting: string;
}

export const pathOf = (file: string) => fileURLToPath(new URL(`../../${file}`, import.meta.url));

/** Its worker is off unless asked for, and it never inherits a database from this environment. */
export async function spawnServer(
  environment: Environment,
  { script = "tests/support/serve.ts", stderr = "inherit" as "inherit" | "null" } = {},
): Promise<ServerProcess> {
  const process = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", pathOf(script)],
    env: { ...LOOPBACK, DATABASE_URL: "", IEUM_WORKER: "off", HF_HUB_OFFLINE: "1", ...environment },
    stdin: "null",
    stdout: "piped",
    stderr,
  }).spawn();
  let greeting = "";
  for await (const text of process.stdout.pipeThrough(new TextDecoderStream())) {
    const url = (greeting += text).match(/http:\/\/[\d.]+:\d+/)?.[0];
    if (!url) continue;
    let running = true;
    const ended = process.status.then(() => running = false);
    return {
      ...{ url, client: new Client(url, KEY), process, greeting },
      async [Symbol.asyncDispose]() {
        if (running) process.kill("SIGKILL");
        await ended;
      },
    };
  }
  throw new Error(`The server ended with status ${(await process.status).code}.`);
}

/** Resident memory now, and at its highest so far, in MB. Linux only. */
export function memoryOf({ process }: ServerProcess): { now: number; peak: number } {
  const status = Deno.readTextFileSync(`/proc/${process.pid}/status`);
  const field = (name: string) =>
    Math.round(Number(status.match(`${name}:\\s+(\\d+)`)![1]) / 1_024);
  return { now: field("VmRSS"), peak: field("VmHWM") };
}

/** In ms, on all its threads. Linux only. */
export function cpuOf({ process }: ServerProcess): number {
  const [user, system] = Deno.readTextFileSync(`/proc/${process.pid}/stat`).split(" ").slice(13);
  return 10 * (Number(user) + Number(system));
}
