import type { ModelResource } from "./client.ts";
import { openFile, saveFile, table, type Terminal, wholeNumber } from "./terminal.ts";

function showModel(terminal: Terminal, model: ModelResource): void {
  const rows = model.versions.map((
    { version, origin, created_at, sha256 },
  ) => [
    `${model.name}@${version}`,
    version === model.live ? "live" : "",
    origin,
    created_at,
    sha256,
  ]);
  terminal.show(model, table(rows));
}

export function modelCommands(terminal: Terminal): void {
  const models = terminal.program.command("models").description("list, move and roll back models");
  models.command("list", { isDefault: true })
    .action(() => terminal.list((page) => terminal.client.models(page), ["name", "task", "live"]));
  models.command("show <name>")
    .action(async (name: string) => showModel(terminal, await terminal.client.model(name)));
  models.command("live <name>").description("promote a version, or roll back to one")
    .argument("<version>", "its number", wholeNumber)
    .action(async (name: string, version: number) => {
      showModel(terminal, await terminal.client.setLive(name, version));
    });
  models.command("delete <model>").description("delete a model, or only name@version")
    .action((reference: string) => {
      const [name, version] = reference.split("@");
      const { client } = terminal;
      if (version === undefined) return client.delete("models", name);
      return client.deleteVersion(name, wholeNumber(version));
    });
  models.command("export <model> <file>").action(async (model: string, path: string) => {
    await saveFile(path, (await terminal.client.exportModel(model)).body!);
  });
  models.command("import <name> <file>").option("--live", "make it the live version")
    .action(async (name: string, path: string, { live }) => {
      showModel(terminal, await terminal.client.uploadModel(name, await openFile(path), { live }));
    });
}
