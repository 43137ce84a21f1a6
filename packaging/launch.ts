import { resolve } from "node:path";
import { permissions } from "./permissions.ts";

const pathOf = (file: string) => resolve(import.meta.dirname!, "..", file);

/** Runs the server as `deno task start` does, in the caller's folder. Returns its exit status. */
export async function launch(): Promise<number> {
  const server = new Deno.Command(Deno.execPath(), {
    args: [
      "run",
      `--config=${pathOf("deno.json")}`,
      ...permissions.flags(),
      `--allow-read=${permissions.read()}`,
      `--allow-write=${permissions.write()}`,
      pathOf("functions/main.ts"),
    ],
    env: { DENO_V8_FLAGS: permissions.v8() },
  }).spawn();
  // Windows sends Ctrl-C to both processes, and has no gentle signal to pass on.
  if (Deno.build.os === "windows") Deno.addSignalListener("SIGINT", () => {});
  else {
    for (const signal of ["SIGINT", "SIGTERM"] as const) {
      Deno.addSignalListener(signal, () => server.kill(signal));
    }
  }
  return (await server.status).code;
}
