import { openFile, type Terminal } from "./terminal.ts";

export function relationCommands(terminal: Terminal): void {
  const { program } = terminal;

  program.command("extract").description("find the facts that a text states")
    .argument("[text]")
    .option("-f, --file <file>", "read the text from this, or from standard input", "-")
    .option("-m, --model <model>", "name or name@version")
    .action(async (text: string | undefined, { file, model }) => {
      text ??= new TextDecoder("utf-8", { fatal: true }).decode(
        await new Response(await openFile(file)).bytes(),
      );
      const result = await terminal.client.predict("extract-relations", { text, model });
      const lines = result.triples.map(({ subject, predicate, object }) =>
        `${subject} | ${predicate} | ${object}`.replace(/\s+/g, " ")
      );
      if (terminal.json || lines.length > 0) terminal.show(result, lines.join("\n"));
    });

  program.command("rejected <model> <corpus>")
    .description("list the sentences that a relation classifier's selector left out")
    .action((model: string, corpus: string) =>
      terminal.list((page) => terminal.client.rejected(model, corpus, page), ["id", "example"])
    );

  program.command("rules").description("propose rules from a corpus, or show a model's")
    .option("--corpus <corpus>", "of kind relations")
    .option("-m, --model <model>", "an extractor")
    .action(async (source) => {
      const result = await terminal.client.rules(source);
      terminal.show(result, result.rules.trimEnd() || "# no rules");
    });
}
