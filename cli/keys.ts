import { type Command, Option, type OptionValues } from "commander";
import { type Terminal, wholeNumber } from "./terminal.ts";

function withRules(command: Command): Command {
  return command
    .option("--origins [origins...]", "the sites whose pages may use it, or *; bare for none")
    .option("--models <models...>", "the models that it may use, or *")
    .option("--per-minute <inputs>", "its rate limit", wholeNumber)
    .addOption(new Option("--unlimited", "no rate limit").conflicts("perMinute"));
}

const rulesOf = ({ origins, models, perMinute, unlimited }: OptionValues) => (
  {
    origins: origins === true ? [] : origins,
    models,
    inputs_per_minute: unlimited ? null : perMinute,
  }
);

export function keyCommands(terminal: Terminal): void {
  const keys = terminal.program.command("keys").description("create, limit and revoke keys");
  keys.command("list", { isDefault: true }).description("without their secrets").action(() =>
    terminal.list(
      (page) => terminal.client.keys(page),
      ["name", "scope", "origins", "models", "inputs_per_minute"],
    )
  );
  withRules(keys.command("create <name>").description("print a new key, which is shown only once"))
    .addOption(
      new Option("--scope <scope>", "what it may do").choices(["inference", "tick", "admin"])
        .default("inference"),
    )
    .action(async (name: string, flags) => {
      const made = await terminal.client.createKey({ name, scope: flags.scope, ...rulesOf(flags) });
      terminal.show(made, made.key);
    });
  keys.command("show <name>").description("its scope and rules")
    .action(async (name: string) => terminal.show(await terminal.client.keyRules(name)));
  keys.command("access").description("the scope and models of the key in use")
    .action(async () => terminal.show(await terminal.client.access()));
  withRules(keys.command("set <name>").description("change an inference key's rules"))
    .action(async (name: string, flags) => {
      terminal.show(await terminal.client.keyRules(name, rulesOf(flags)));
    });
  keys.command("revoke <name>").description("delete a key")
    .action((name: string) => terminal.client.delete("keys", name));
}
