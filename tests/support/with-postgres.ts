/** Runs a command with TEST_DATABASE_URL naming a private Postgres server, and then removes it. */
import { startPostgres } from "./postgres.ts";

await using postgres = await startPostgres();
const [command, ...args] = Deno.args;
const env = { TEST_DATABASE_URL: postgres.url };
Deno.exitCode = (await new Deno.Command(command, { args, env }).spawn().status).code;
