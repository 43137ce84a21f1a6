/** Turns aligned texts into what the network trains on. */
import type { Fact } from "../graph/graph.ts";
import { MAX_PASSAGE } from "../wording/passages.ts";
import { frameOf } from "../wording/discourse.ts";
import type { Cast, Clause, Language, Reader } from "../wording/language.ts";
import type { Licences } from "../wording/licences.ts";
import { END, linkToken, type Planned, START, type Vocabulary } from "../wording/tokens.ts";

export interface Lesson {
  source: number[];
  target: number[];
  labels: number[];
}

/** Shares of examples in which every predicate that can be, or some, are shown as unknown. */
const ALL_UNKNOWN = 0.12;
const SOME_UNKNOWN = 0.15;
/** The share of examples whose entities are shown as if the corpus had never named them. */
const STRANGERS = 0.15;

export function lesson(
  vocabulary: Vocabulary,
  clauses: (Pick<Clause, "link" | "body"> & Planned)[],
  cast: Cast,
): Lesson {
  const target: number[] = [];
  const labels: number[] = [];
  clauses.forEach(({ link, body }, index) => {
    const features = vocabulary.features(clauses, index);
    for (const token of [index === 0 ? START : linkToken(link), ...body]) {
      target.push(vocabulary.id(token), ...features);
      labels.push(vocabulary.id(token));
    }
  });
  return {
    source: vocabulary.source(clauses, cast),
    target,
    labels: [...labels.slice(1), vocabulary.id(END)],
  };
}

/** Runs of whole sentences, each short enough to be one passage. */
function passages(language: Language, clauses: Clause[]): Clause[][] {
  const runs: Clause[][] = [];
  for (let start = 0; start < clauses.length;) {
    const window = clauses.slice(start, start + MAX_PASSAGE + 1);
    const cut = window.findLastIndex(({ link }) => link.role === "sentence");
    const length = window.length <= MAX_PASSAGE ? window.length : cut > 0 ? cut : MAX_PASSAGE;
    const [{ fact }, ...rest] = window.slice(0, length);
    if (window[0].link.form === undefined && window[0].link.role !== "list") {
      runs.push([{ fact, link: language.links[0], body: frameOf(window[0]) }, ...rest]);
    }
    start += length;
  }
  return runs;
}

/** With `random`, some predicates and entities are disguised, so that unknown ones are learned too. */
export function lessonsOf(
  { licences, vocabulary, reader }: { licences: Licences; vocabulary: Vocabulary; reader: Reader },
  facts: Fact[],
  aligned: Clause[],
  random: () => number = () => 1,
): Lesson[] {
  const draw = random();
  const cast = licences.cast(facts);
  if (draw < ALL_UNKNOWN || random() < STRANGERS) {
    for (const traits of cast.values()) traits.type = undefined;
  }
  const unknownShare = draw < ALL_UNKNOWN ? 1 : draw < ALL_UNKNOWN + SOME_UNKNOWN ? 0.4 : 0;
  return passages(licences.language, aligned).map((clauses) => {
    let phrasing: Planned["phrasing"];
    const shown = clauses.map((clause) => {
      if (clause.link.role === "list") return { ...clause, phrasing };
      const isUnknown = !vocabulary.has(`predicate:${clause.fact.predicate.key}`) ||
        random() < unknownShare;
      const pattern = isUnknown ? reader.asPattern(clause) : undefined;
      phrasing = pattern;
      return { ...clause, body: pattern?.body ?? clause.body, phrasing };
    });
    return lesson(vocabulary, shown, cast);
  });
}
