/** Other runtimes, each run in a process of its own: JSON goes in, and JSON comes out. */
import { join } from "node:path";

const PEERS = join(import.meta.dirname!, "../../peers");

export async function runJson<Result>(
  command: string,
  args: string[],
  input: unknown,
  env = {},
): Promise<Result> {
  const child = new Deno.Command(command, { args: [...args], env, stdin: "piped", stdout: "piped" })
    .spawn();
  await new Blob([JSON.stringify(input)]).stream().pipeTo(child.stdin);
  const { success, stdout } = await child.output();
  if (!success) throw new Error(`${args.join(" ")} failed`);
  return JSON.parse(new TextDecoder().decode(stdout).trim().split("\n").at(-1)!);
}

/** A script in `runs/`. The number of threads is fixed when a process starts. */
export function ourRun<Result>(script: string, input: unknown, threads: number): Promise<Result> {
  const args = ["run", "-A", join(import.meta.dirname!, "../runs", script)];
  return runJson(Deno.execPath(), args, input, { IEUM_THREADS: `${threads}` });
}

/** These have their own deno.json, so that only benchmarks download them. */
export function denoPeer<Result>(script: string, input: unknown): Promise<Result> {
  return runJson(Deno.execPath(), [
    "run",
    "-Aq",
    "-c",
    join(PEERS, "deno.json"),
    join(PEERS, script),
  ], input);
}

/** IEUM_PYTHON names a Python that has tests/peers/requirements.txt installed. */
export function pythonPeer<Result>(
  script: string,
  input: unknown,
  variable = "IEUM_PYTHON",
): Promise<Result> {
  return runJson(Deno.env.get(variable) ?? "python3", [join(PEERS, script)], input, {
    OMP_NUM_THREADS: `${Object(input).threads ?? 1}`,
  });
}

export function needsPython(): void {
  if (Deno.env.get("IEUM_PYTHON")) return;
  console.log("Skipped: set IEUM_PYTHON as docs/pretrained.md describes.");
  Deno.exit();
}
