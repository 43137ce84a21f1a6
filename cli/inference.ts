import { extname } from "node:path";
import { readJsonLines } from "../core/formats/json-lines.ts";
import { openFile, type Terminal } from "./terminal.ts";

/** Small enough for any body limit, and large enough to share the work. */
const INPUTS_PER_REQUEST = 100;

const RDF: Record<string, string> = {
  ".ttl": "text/turtle",
  ".nt": "application/n-triples",
  ".jsonld": "application/ld+json",
};

export function inferenceCommands(terminal: Terminal): void {
  const { program } = terminal;

  program.command("describe").description("put facts into words")
    .argument(
      "<triples...>",
      'each as "subject | predicate | object", or one .ttl, .nt or .jsonld file',
    )
    .option("-m, --model <model>", "name or name@version")
    .option("-l, --language <language>", "en or ko")
    .option("--style <style>", "for Korean: plain, formal or polite")
    .action(async (facts: string[], options) => {
      const [task, { client }] = ["graph-to-text", terminal];
      const type = facts.length === 1 && !facts[0].includes("|") &&
        RDF[extname(facts[0]).toLowerCase()];
      const result = type
        ? await client.predictFrom(task, await openFile(facts[0]), type, options)
        : await client.predict(task, { triples: facts.map(tripleOf), ...options });
      terminal.show(result, `${result.text}`);
    });

  const phrasings = program.command("phrasings").description("your own sentences for predicates");
  phrasings.command("list", { isDefault: true }).action(() =>
    terminal.list((page) => terminal.client.settings("phrasings", page), ["key", "template"])
  );
  phrasings.command("set <predicate> <template>").action(async (predicate, template) => {
    const stored = await terminal.client.putSetting("phrasings", { predicate, template });
    terminal.show(stored, stored.key);
  });
  phrasings.command("delete <key>").action((key) => terminal.client.delete("phrasings", key));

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
