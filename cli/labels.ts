import { printResults } from "./tasks.ts";
import { readLines, type Terminal, wholeNumber } from "./terminal.ts";

type Label = { label: string; description?: string };

export function labelCommands(terminal: Terminal): void {
  const { program } = terminal;

  program.command("classify")
    .description("print each text's label and score")
    .argument("[texts...]")
    .option("-f, --file <file>", "read one text a line from this, or from standard input", "-")
    .option("-m, --model <model>", "name or name@version")
    .option(
      "-l, --label <label>",
      "a label to choose among, as NAME or NAME=DESCRIPTION; repeat it for each",
      (given: string, labels: Label[] = []) => {
        const [label, description] = given.split(/=(.+)/s);
        return [...labels, { label, description }];
      },
    )
    .option(
      "--chosen",
      "print the labels to act on, which may be none or several, not the best one",
    )
    .action((texts: string[], { file, model, label: labels, chosen }) =>
      printResults(
        texts.length ? texts : readLines(file),
        (batch) =>
          terminal.client.predictAll("classify", batch.map((text) => ({ text, labels })), model),
        (result, text) => {
          const [{ label, score }] = result.labels;
          const shown = chosen ? result.chosen.join(",") : label;
          return terminal.json ? JSON.stringify(result) : `${shown}\t${score.toFixed(3)}\t${text}`;
        },
      )
    );

  program.command("generate").description("write new texts of a label")
    .argument("<label>", "such as positive")
    .option("-n, --count <count>", "how many", wholeNumber)
    .option("--seed <seed>", "the seed", wholeNumber)
    .option("--text <text>", "rewrite this under the label")
    .option("-m, --model <model>", "name or name@version")
    .action(async (label: string, options) => {
      const result = await terminal.client.predict("generate", { label, ...options });
      terminal.show(result, result.texts.join("\n"));
    });
}
