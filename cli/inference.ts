import { extname } from "node:path";
import { openFile, readLines, type Terminal } from "./terminal.ts";

const DOCUMENTS: Record<string, string> = {
  ".ttl": "text/turtle",
  ".nt": "application/n-triples",
  ".jsonld": "application/ld+json",
  ".html": "application/ld+json",
  ".srj": "application/sparql-results+json",
};

export function inferenceCommands(terminal: Terminal): void {
  const { program } = terminal;

  program.command("describe").description("put facts into words")
    .argument(
      "[triples...]",
      'each as "subject | predicate | object", or one .ttl, .nt, .jsonld, .html or .srj file; by default, lines of standard input',
    )
    .option("-r, --record <json>", "a JSON record, a file of one, or - for standard input")
    .option("--subject <name>", "what to call the record, if it does not name itself")
    .option("-q, --question <question>", "state only the facts that answer it")
    .option("--you <entity>", "the entity that is the reader")
    .option("-m, --model <model>", "name or name@version")
    .option("-l, --language <language>", "en or ko")
    .option("--style <style>", "for Korean: plain, formal or polite")
    .action(async (facts: string[], { record, ...options }) => {
      const [task, { client }] = ["graph-to-text" as const, terminal];
      if (!facts.length && !record) facts = await Array.fromAsync(readLines("-"));
      const type = facts.length === 1 && !facts[0].includes("|") && !record &&
        DOCUMENTS[extname(facts[0]).toLowerCase()];
      const result = type
        ? await client.predictFrom(task, await openFile(facts[0]), type, options)
        : await client.predict(task, {
          triples: record && !facts.length ? undefined : facts.map(tripleOf),
          record: record && await recordOf(record),
          ...options,
        });
      terminal.show(result, `${result.text}`);
    });

  const phrasings = program.command("phrasings").description("your own sentences for predicates");
  phrasings.command("list", { isDefault: true }).description("with their keys").action(() =>
    terminal.list((page) => terminal.client.settings("phrasings", page), ["key", "template"])
  );
  phrasings.command("set <predicate> <template>").description(
    "such as '{subject} waits at {object}'",
  ).action(async (predicate, template) => {
    const stored = await terminal.client.putSetting("phrasings", { predicate, template });
    terminal.show(stored, stored.key);
  });
  phrasings.command("delete <key>").description("by the key that the list shows").action((key) =>
    terminal.client.delete("phrasings", key)
  );
}

async function recordOf(given: string) {
  const text = /^\s*[[{]/.test(given) ? given : await new Response(await openFile(given)).text();
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`--record is not JSON: ${(error as Error).message}`);
  }
}

function tripleOf(fact: string) {
  const [, subject, predicate, object] = fact.match(/^([^|]*)\|([^|]*)\|(.*)$/s) ?? [];
  if (!object) throw new Error(`Expected "subject | predicate | object"; received "${fact}".`);
  return { subject: subject.trim(), predicate: predicate.trim(), object: object.trim() };
}
