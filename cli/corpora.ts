import { basename } from "node:path";
import { addOption, openFile, saveResponse, type Terminal, wholeNumber } from "./terminal.ts";
import { watchJob } from "./watch.ts";

export function corpusCommands(terminal: Terminal): void {
  const { program } = terminal;

  program.command("upload").description("add examples to a corpus")
    .argument("<corpus>")
    .argument("<files...>", "plain, gzipped or tar; - for standard input")
    .option("-k, --kind <kind>", "of a new corpus; graph-to-text by default")
    .option("-o, --option <name=value>", "for the reader, such as a column's name", addOption)
    .option("--rename <file>", "a JSON object of new names for labels and types")
    .option("--restore", "also add the rows that were deleted before")
    .option("--preview", "show what would be read, and store nothing")
    .action(async (corpus: string, paths: string[], { kind, option, rename, restore, preview }) => {
      if (rename) option = { ...option, rename: await new Response(await openFile(rename)).json() };
      kind ??= (await terminal.client.corpus(corpus).catch(() => undefined))?.kind ??
        "graph-to-text";
      for (const path of paths) {
        const query = {
          kind,
          filename: basename(path),
          restore: preview ? undefined : restore,
          ...option,
        };
        const send = preview ? "preview" : "upload";
        const result = await terminal.client[send](corpus, await openFile(path), query);
        const { skipped, skipped_count } = result;
        const lines = skipped.map(({ file = path, line, reason }) => `${file}:${line}: ${reason}`);
        if ("added" in result) {
          const { added, total } = result;
          const others = (["already_there", "relabelled", "deleted_before"] as const)
            .filter((count) => result[count])
            .map((count) => `, ${result[count]} ${count.replace("_", " ")}`).join("");
          lines.push(
            `${path}: ${added} added, ${skipped_count} skipped${others}; ${corpus} has ${total}.`,
          );
        } else {
          lines.unshift(...result.examples.map((example) => JSON.stringify(example)));
          lines.push(`${path}: ${result.count} readable, ${skipped_count} skipped; none stored.`);
        }
        terminal.show(result, lines.join("\n"));
      }
    });

  program.command("derive <corpus> <method> [corpora...]")
    .description("add examples made from other corpora or by a model")
    .option("--base <model>", "the model to use")
    .option("--seed <seed>", "the seed", wholeNumber)
    .option("-o, --option <name=value>", "for the method; may be repeated", addOption)
    .option("--no-wait", "print the job's id and return")
    .action(async (corpus: string, method: string, corpora: string[], flags) => {
      const { base, seed, option: options, wait } = flags;
      const job = await terminal.client.derive(corpus, { method, corpora, base, seed, options });
      await watchJob(terminal, job, wait);
    });

  program.command("methods").description("list the methods of `derive`; --json adds their options")
    .action(() => terminal.list(() => terminal.client.methods(), ["name", "summary"]));

  const corpora = program.command("corpora").description("list, export and delete corpora");
  corpora.command("list", { isDefault: true }).description("with their kinds and sizes")
    .action(() =>
      terminal.list((page) => terminal.client.corpora(page), ["name", "kind", "total"])
    );
  corpora.command("show <corpus>").description("its kind and size")
    .action(async (name: string) => terminal.show(await terminal.client.corpus(name)));
  corpora.command("examples <corpus>").description("each with its id and split")
    .option("--search <text>", "only those that contain it")
    .option("--label <label>", "only those with this label, predicate or relation")
    .action((corpus: string, { search: q, label }) =>
      terminal.list(
        (page) => terminal.client.examples(corpus, { ...page, q, label }),
        ["id", "split", "example"],
      )
    );
  corpora.command("labels <corpus>").description("how many examples each has")
    .action((corpus: string) =>
      terminal.list(
        async () => ({ ...await terminal.client.labels(corpus), has_more: false }),
        ["label", "count"],
      )
    );
  corpora.command("uploads <corpus>").description("with the ids that delete-examples undoes")
    .action((corpus: string) =>
      terminal.list(
        (page) => terminal.client.uploads(corpus, page),
        ["from", "to", "added", "relabelled", "source", "created_at"],
      )
    );
  corpora.command("export <corpus> [file]").description("to a file, or to standard output").option(
    "--format <format>",
    "jsonl or csv; by default as the file's name says",
  ).action(async (corpus: string, path = "-", { format }) => {
    format ??= /\.csv$/i.test(path) ? "csv" : "jsonl";
    await saveResponse(path, await terminal.client.exportCorpus(corpus, format));
  });
  corpora.command("delete <corpus>").description("with all its examples").action((name) =>
    terminal.client.delete("corpora", name)
  );
  corpora.command("edit-example <corpus>").description("replace one; it gets a new id")
    .argument("<id>", "its id", wholeNumber).argument("<example>", "the corrected one, as JSON")
    .action(async (corpus: string, id: number, example: string) =>
      terminal.show(await terminal.client.editExample(corpus, id, JSON.parse(example)))
    );
  corpora.command("delete-example <corpus>").description("one, which must exist")
    .argument("<id>", "its id", wholeNumber)
    .action((corpus: string, id: number) => terminal.client.deleteExample(corpus, id));
  corpora.command("delete-examples <corpus>").description("a range, such as one upload's")
    .argument("<from>", "the first id", wholeNumber).argument("[to]", "the last id", wholeNumber)
    .action(async (corpus: string, from: number, to?: number) => {
      const result = await terminal.client.deleteExamples(corpus, from, to);
      terminal.show(result, `${result.deleted} deleted.`);
    });
}
