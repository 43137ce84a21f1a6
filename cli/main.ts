/** The command line: `deno task ieum --help`. */
import { Command, Option } from "commander";
import { corpusCommands } from "./corpora.ts";
import { inferenceCommands } from "./inference.ts";
import { modelCommands } from "./models.ts";
import { relationCommands } from "./relations.ts";
import { openFile, saveFile, terminalOf } from "./terminal.ts";
import { trainingCommands } from "./training.ts";

const local = `http://127.0.0.1:${Deno.env.get("PORT") || 8000}`;
const program = new Command("ieum").description("Talks to a running Ieum server.")
  .addOption(new Option("--url <url>", "the server").env("IEUM_URL").default(local))
  .addOption(new Option("--key <key>", "its key").env("IEUM_ADMIN_KEY"))
  .option("--json", "print JSON")
  .showHelpAfterError();

const terminal = terminalOf(program);
inferenceCommands(terminal);
relationCommands(terminal);
corpusCommands(terminal);
trainingCommands(terminal);
modelCommands(terminal);
program.command("backup <file>").description("save everything but the keys")
  .action(async (path: string) => saveFile(path, (await terminal.client.backup()).body!));
program.command("restore <file>").description("load a backup into a new database")
  .action(async (path: string) => terminal.client.restore(await openFile(path)));

try {
  await program.parseAsync(Deno.args, { from: "user" });
} catch (error) {
  // Whoever reads our output, such as `head`, has had enough.
  if (error instanceof Deno.errors.BrokenPipe) Deno.exit();
  const { message, cause } = error as Error;
  console.error(cause instanceof Error ? `${message}: ${cause.message}` : message);
  Deno.exit(1);
}
