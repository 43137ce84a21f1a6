import { basename } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import type { Span } from "../core/formats/relations/example.ts";
import { addOption, openText, type Terminal, wholeNumber } from "./terminal.ts";

/** Open Multilingual Wordnet's Korean, from Wiktionary, at a commit that does not change. */
const KOREAN_LEXICON = "https://raw.githubusercontent.com/omwn/omw-data/" +
  "f75be19ec590da12a7a5665e361690b5badb7a25/wns/wikt/wn-wikt-kor.tab";

async function textOf(given: string | undefined, file: string): Promise<string> {
  return given ?? (await Array.fromAsync(await openText(file))).join("").trimEnd();
}

function spansOf(text: string, words: string): Span[] {
  const spans: Span[] = [];
  for (let start = -1; words && (start = text.indexOf(words, start + 1)) >= 0;) {
    spans.push({ start, end: start + words.length });
  }
  if (spans.length === 0) throw new InvalidArgumentError(`--protect: the text has no "${words}"`);
  return spans;
}

export function augmentCommands(terminal: Terminal): void {
  const { program } = terminal;

  program.command("augment").description("vary a text; for a corpus, see derive")
    .argument("[text]")
    .option("-f, --file <file>", "read the text from this, or from standard input", "-")
    .addOption(
      new Option("--method <method>", "paraphrase by default")
        .choices(["paraphrase", "embedding", "synonym", "antonym", "round-trip"]),
    )
    .option("-n, --count <count>", "the most variants", wholeNumber)
    .option("--seed <seed>", "the seed", wholeNumber)
    .option("--protect <words...>", "keep these wherever they occur")
    .option("-m, --model <model>", "the word vectors")
    .option("-o, --option <name=value>", "such as min_confidence=0.3; may be repeated", addOption)
    .action(async (given: string | undefined, { file, protect = [], option, ...fields }) => {
      const text = await textOf(given, file);
      const spans = protect.flatMap((words: string) => spansOf(text, words));
      const input = { ...option, ...fields, text, protect: spans };
      const result = await terminal.client.predict("augment", input);
      if (terminal.json || result.variants.length > 0) {
        terminal.show(result, result.variants.map(({ text }) => text).join("\n"));
      } else console.error(result.reason);
    });

  program.command("translate").description("translate a text")
    .argument("[text]")
    .requiredOption("--from <language>", "such as ko")
    .requiredOption("--to <language>", "such as en")
    .option("-f, --file <file>", "read the text from this, or from standard input", "-")
    .option("--beam <width>", "search more widely", wholeNumber)
    .option("-m, --model <model>", "translate-FROM-TO by default")
    .action(async (given: string | undefined, { file, ...fields }) => {
      const input = { ...fields, text: await textOf(given, file) };
      const result = await terminal.client.predict("translate", input);
      terminal.show(result, result.text);
    });

  program.command("download-lexicon")
    .description(
      "add Open Multilingual Wordnet's Korean synonyms (CC BY-SA 3.0), or another lexicon",
    )
    .argument("[corpus]", "the corpus to add it to", "lexicon-ko")
    .option("--source <url>", "a tab file, WN-LMF or TSV; plain or gzipped", KOREAN_LEXICON)
    .action(async (corpus: string, { source }) => {
      const { client } = terminal;
      const url = URL.parse(source);
      if (!url || !/^https?:$/.test(url.protocol)) {
        throw new Error(
          `--source: expected a web address; add a file with: ieum upload --kind lexicon`,
        );
      }
      const response = await fetch(url);
      if (!response.ok) {
        throw new Error(`${url} answered ${response.status} ${response.statusText}.`);
      }
      const query = { kind: "lexicon", filename: basename(url.pathname) };
      const result = await client.upload(corpus, response.body!, query);
      terminal.show(result, `${result.added} links added; ${corpus} has ${result.total}.`);
    });
}
