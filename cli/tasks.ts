/** Commands that serve every task, so that a new one needs none of its own. */
import { setTimeout } from "node:timers/promises";
import { readJsonLines } from "../core/formats/json-lines.ts";
import { IeumError } from "../library/client.ts";
import { addOption, openText, readLines, type Terminal } from "./terminal.ts";

/** Small enough for any body limit, and large enough to share the work. */
const INPUTS_PER_REQUEST = 100;
const CHARACTERS_PER_REQUEST = 100_000;
const MAX_WAITS = 10;

/** A long file outlasts a rate limit or a busy server, so those refusals are waited out. */
async function patiently<Result>(call: () => Promise<Result>): Promise<Result> {
  for (let waits = 0;; waits++) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof IeumError && error.retryAfter && waits < MAX_WAITS)) throw error;
      await setTimeout(error.retryAfter * 1_000);
    }
  }
}

/** Prints a line for each input, in order, a batch at a time. */
export async function printResults<Input, Output>(
  inputs: AsyncIterable<Input> | Input[],
  predictAll: (inputs: Input[]) => Promise<Output[]>,
  lineOf: (output: Output, input: Input) => string,
): Promise<void> {
  const batch: Input[] = [];
  let characters = 0;
  const flush = async () => {
    characters = 0;
    const results = await patiently(() => predictAll(batch));
    console.log(batch.splice(0).map((input, at) => lineOf(results[at], input)).join("\n"));
  };
  for await (const input of inputs) {
    characters += JSON.stringify(input).length;
    if (batch.push(input) === INPUTS_PER_REQUEST || characters > CHARACTERS_PER_REQUEST) {
      await flush();
    }
  }
  if (batch.length) await flush();
}

async function* inputsIn(path: string, isPlain: boolean, fields?: object) {
  if (isPlain) {
    for await (const text of readLines(path)) yield { ...fields, text };
    return;
  }
  for await (const records of readJsonLines(await openText(path))) {
    for (const record of records) {
      if ("reason" in record) throw new Error(`Line ${record.line} is ${record.reason}.`);
      yield fields ? { ...fields, ...record.value as object } : record.value as object;
    }
  }
}

export function taskCommands(terminal: Terminal): void {
  const { program } = terminal;

  program.command("predict").description("run any task on one input, giving JSON")
    .argument("<task>", "one that `tasks` lists")
    .argument("[text]", "the input's text")
    .option(
      "-o, --option <name=value>",
      "another field, such as count=3; may be repeated",
      addOption,
    )
    .option("-m, --model <model>", "name or name@version")
    .option("--stream", "print only the text, as it is written")
    .option("--accept <type>", "another form of result, such as text/turtle")
    .action(async (task: string, text: string | undefined, { option, model, stream, accept }) => {
      const [{ client }, input] = [terminal, { text, model, ...option }];
      if (accept) return console.log(await (await client.predictAs(task, input, accept)).text());
      if (!stream) return terminal.show(await client.predict(task, input));
      await ReadableStream.from(client.stream(task, input)).pipeThrough(new TextEncoderStream())
        .pipeTo(Deno.stdout.writable, { preventClose: true });
      console.log();
    });

  program.command("run").description("run any task on JSON Lines, giving JSON Lines")
    .argument("<task>", "one that `tasks` lists")
    .argument("[file]", "one input a line", "-")
    .option("--text", "each line is a plain text")
    .option("-o, --option <name=value>", "a field for every input; may be repeated", addOption)
    .option("-m, --model <model>", "name or name@version")
    .action((task: string, path: string, { text, option, model }) =>
      printResults(
        inputsIn(path, text, option),
        (inputs) => terminal.client.predictAll(task, inputs, model),
        (result) => JSON.stringify(result),
      )
    );

  program.command("tasks").description("list the tasks; --json adds their training options")
    .action(() => terminal.list(() => terminal.client.tasks(), ["name", "summary"]));
}
