import { readJsonLines } from "../core/formats/json-lines.ts";
import { openFile, type Terminal } from "./terminal.ts";

/** Small enough for any body limit, and large enough to share the work. */
const INPUTS_PER_REQUEST = 100;

export function inferenceCommands(terminal: Terminal): void {
  const { program } = terminal;

  program.command("describe").description("put facts into words")
    .argument("<triples...>", 'each as "subject | predicate | object"')
    .option("-m, --model <model>", "name or name@version")
    .option("-l, --language <language>")
    .action(async (facts: string[], options) => {
      const input = { triples: facts.map(tripleOf), ...options };
      const result = await terminal.client.predict<{ text: string }>("graph-to-text", input);
      terminal.show(result, result.text);
    });

  program.command("run").description("run any task on JSON Lines, giving JSON Lines")
    .argument("<task>")
    .argument("[file]", "one input a line", "-")
    .option("-m, --model <model>", "name or name@version")
    .action(async (task: string, path: string, { model }) => {
      const inputs: object[] = [];
      const flush = async () => {
        const results = await terminal.client.predictAll(task, inputs.splice(0), model);
        console.log(results.map((result) => JSON.stringify(result)).join("\n"));
      };
      const text = (await openFile(path)).pipeThrough(
        new TextDecoderStream("utf-8", { fatal: true }),
      );
      for await (const records of readJsonLines(text)) {
        for (const record of records) {
          if ("reason" in record) throw new Error(`Line ${record.line} is ${record.reason}.`);
          if (inputs.push(record.value as object) === INPUTS_PER_REQUEST) await flush();
        }
      }
      if (inputs.length) await flush();
    });
}

function tripleOf(fact: string) {
  const [, subject, predicate, object] = fact.match(/^([^|]*)\|([^|]*)\|(.*)$/s) ?? [];
  if (!object) throw new Error(`Expected "subject | predicate | object"; received "${fact}".`);
  return { subject: subject.trim(), predicate: predicate.trim(), object: object.trim() };
}
