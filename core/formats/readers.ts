/** The file formats that each kind of corpus takes, told apart by how a file starts. */
import type { CorpusKind } from "./examples.ts";
import { graphsReader } from "./graphs/reader.ts";
import { labelledTextReader } from "./labelled-text.ts";
import { lexiconReader } from "./lexicon/reader.ts";
import { parallelReader } from "./parallel.ts";
import { questionsReader } from "./questions/reader.ts";
import type { ReaderOptions } from "./reader-options.ts";
import type { Reader, Waiting } from "./record.ts";
import { relationsReader } from "./relations/reader.ts";
import { textReader } from "./text.ts";
import { triplesReader } from "./triples.ts";

export interface Formats {
  /** For the message about a file that is in none of them. */
  names: string;
  readerFor(file: { head: string; name: string }, options: ReaderOptions, waiting: Waiting): Reader;
}

export const formats: Record<CorpusKind, Formats> = {
  "graph-to-text": {
    names: "JSON Lines, WebNLG XML, K2NLG or AGENDA",
    readerFor: ({ head }) => graphsReader(head),
  },
  relations: {
    names: "JSON, CSV, TSV, xlsx, SemEval's records, <e1> TSV or KLUE-NER's",
    readerFor: ({ head }, options) => relationsReader(head, options),
  },
  "labelled-text": {
    names: "CSV, TSV, xlsx, JSON or fastText's format",
    readerFor: ({ head }, options) => labelledTextReader(head, options),
  },
  questions: {
    names: "JSON Lines, or the formats of the CSAT, CLIcK, RACE, DREAM or MCTest",
    readerFor: (file, _, waiting) => questionsReader(file, waiting),
  },
  triples: {
    names: "JSON Lines, CSV, Turtle or N-Triples",
    readerFor: triplesReader,
  },
  text: {
    names: "plain text, JSON Lines or CSV",
    readerFor: textReader,
  },
  parallel: {
    names: "JSON, CSV, TSV or xlsx",
    readerFor: ({ head }, options) => parallelReader(head, options),
  },
  lexicon: {
    names: "JSON, CSV, TSV, an Open Multilingual Wordnet tab file or WN-LMF",
    readerFor: ({ head }) => lexiconReader(head),
  },
};
