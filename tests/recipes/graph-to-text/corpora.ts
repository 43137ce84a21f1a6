// The public corpora that the graph-to-text recipes use.
import { readCorpus } from "../../../core/formats/corpus.ts";
import { jsonLines } from "../../support/server.ts";

export const DATASETS = Deno.env.get("IEUM_DATASETS") ?? "../shared/data";

export const FILES = {
  webnlg: { kind: "graph-to-text", files: ["en/webnlg2017/train.tar.gz"] },
  "webnlg-dev": { kind: "graph-to-text", files: ["en/webnlg2017/dev.tar.gz"] },
  "webnlg-test": { kind: "graph-to-text", files: ["en/webnlg2017/testdata_with_lex.xml.gz"] },
  k2nlg: { kind: "graph-to-text", files: ["ko/k2nlg/train.jsonl.gz"] },
  "k2nlg-dev": { kind: "graph-to-text", files: ["ko/k2nlg/val.jsonl"] },
  "k2nlg-test": { kind: "graph-to-text", files: ["ko/k2nlg/test.jsonl"] },
  agenda: { kind: "graph-to-text", files: ["en/agenda/preprocessed.val.tsv.gz"] },
  "agenda-test": { kind: "graph-to-text", files: ["en/agenda/preprocessed.test.tsv.gz"] },
  "relations-en": {
    kind: "relations",
    files: [
      "en/redocred/dev_revised.json.gz",
      "en/conll04/conll04_train.json",
      "en/semeval2010-task8/TRAIN_FILE.TXT.gz",
    ],
  },
  "relations-ko": {
    kind: "relations",
    files: [
      "ko/klue-re/klue-re-v1.1_train.json.gz",
      "ko/bert-ko-re/train_gi.tsv.gz",
      "ko/bert-ko-re/train_agreement.tsv",
      "ko/kor-re-gold/agreement_content.txt",
    ],
  },
  "relations-ko-test": {
    kind: "relations",
    files: ["ko/kor-re-gold/conflict2agreement_content.txt"],
  },
};

const open = async (file) => (await Deno.open(`${DATASETS}/${file}`)).readable;

/** Re-DocRED's labels are Wikidata ids, whose names are in a file of their own. */
async function renaming(file) {
  if (!file.includes("redocred")) return {};
  return JSON.parse(await Deno.readTextFile(`${DATASETS}/en/redocred/rel_info.json`));
}

/** Rows in file order, each with its `example` and WebNLG's `category`. */
export async function rowsOf(name) {
  const { kind, files } = FILES[name];
  const rows = [];
  for (const file of files) {
    for await (
      const batch of readCorpus(kind, await open(file), file, { rename: await renaming(file) })
    ) {
      rows.push(...batch.filter((row) => "example" in row));
    }
  }
  return rows;
}

/** Each entry's references, in file order. A stored corpus would drop the repeated ones. */
export function entriesOf(rows) {
  const entries = [];
  for (const { example, category } of rows) {
    const last = entries.at(-1);
    const isSame = JSON.stringify(last?.triples) === JSON.stringify(example.triples);
    if (isSame) last.references.push(example.text);
    else entries.push({ triples: example.triples, category, references: [example.text] });
  }
  return entries;
}

export async function upload(client, name, keep?, as = name) {
  const { kind, files } = FILES[name];
  if (keep) {
    const examples = (await rowsOf(name)).filter(keep).map(({ example }) => example);
    return void await client.upload(as, jsonLines(examples), { kind });
  }
  for (const file of files) {
    const rename = JSON.stringify(await renaming(file));
    await client.upload(as, await open(file), { kind, filename: file, rename });
  }
}

export async function succeeded(client, started, onEvent?) {
  const { id } = await started;
  for await (const event of onEvent ? client.follow(id) : []) onEvent(event);
  const job = await client.finished(id);
  if (job.status !== "succeeded") throw new Error(`job ${job.status}: ${job.error}`);
  return job;
}

export function train(client, request, onEvent?) {
  const defaults = { task: "graph-to-text", seed: 1, promote: "always" };
  return succeeded(client, client.train({ ...defaults, ...request }), onEvent);
}
