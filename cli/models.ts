import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { Option } from "commander";
import type { ModelResource } from "../library/client.ts";
import { openFile, saveFile, table, type Terminal, userPath, wholeNumber } from "./terminal.ts";
import { watchJob } from "./watch.ts";

/** Not a literal, or Deno would read all that it imports at the start of every command. */
const pretrained = (): Promise<typeof import("./pretrained.ts")> =>
  import(import.meta.resolve("./pretrained.ts"));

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
  models.command("list", { isDefault: true }).description("with their tasks and live versions")
    .action(() => terminal.list((page) => terminal.client.models(page), ["name", "task", "live"]));
  models.command("show <name>").description("its versions")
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
  models.command("export <model> <path>").description("save a version as a file, or as a folder")
    .addOption(new Option("--format <format>").choices(["ieum", "transformers"]).default("ieum"))
    .option("--probes <corpus>", "examples for the file to carry, by which the gate judges")
    .action(async (model: string, path: string, { format, probes }) => {
      const file = (await terminal.client.exportModel(model, { probes })).body!;
      if (format === "ieum") await saveFile(path, file);
      else await (await pretrained()).saveFolder(userPath(path), file);
    });
  models.command("import <name>").description("add a version")
    .argument("<source>", "a model file, a transformers folder, or a name on Hugging Face")
    .option("--live", "for a file or folder: make it live even if another version is")
    .option("--format <format>", "for a file that Ieum did not export")
    .option("--revision <revision>", "on Hugging Face: a branch, tag or commit")
    .addOption(new Option("--precision <precision>", "to serve in").choices(["int8", "f32"]))
    .addOption(new Option("--languages <languages...>", "prune to these").choices(["ko", "en"]))
    .option("--corpora <corpora...>", "on Hugging Face: prune to the tokens that these use")
    .option("--no-head", "leave a classifier's head out, and import its encoder for embed")
    .option("--no-wait", "print the job's id and return")
    .action(async (name: string, source: string, flags) => {
      const { live, format, revision, precision, languages, corpora, head, wait } = flags;
      const { client } = terminal;
      const local = statSync(userPath(source), { throwIfNoEntry: false });
      // A mistyped path must not be taken for a stranger's model on the hub.
      if (!local && /^[\w-]+\/[\w.-]+$/.test(source) && !existsSync(dirname(userPath(source)))) {
        const job = await client.importModel(name, {
          source,
          revision,
          precision,
          languages,
          corpora,
          head,
        });
        return await watchJob(terminal, job, wait);
      }
      if (corpora) throw new Error("--corpora works only with a name on Hugging Face.");
      const file = local?.isDirectory()
        ? await (await pretrained()).readFolder(userPath(source), {
          precision,
          languages,
          head,
        })
        : await openFile(source);
      showModel(terminal, await client.uploadModel(name, file, { live, format }));
    });
}
