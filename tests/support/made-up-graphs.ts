/** Any number of distinct graph-to-text examples about people and places that do not exist. */
import { mixSeed, randomStream } from "../../core/compute/random.ts";
import type { ExampleOf } from "../../core/formats/examples.ts";

const SYLLABLES = ["ka", "lo", "mi", "ren", "su", "ta", "vor", "ne", "bi", "dal"];
const WORDINGS: Record<string, string[]> = {
  birthPlace: ["was born in", "comes from"],
  employer: ["works for", "is employed by"],
  spouse: ["is married to", "is the spouse of"],
  almaMater: ["studied at", "graduated from"],
  club: ["plays for", "is a member of"],
  residence: ["lives in", "is a resident of"],
};

function nameOf(number: number): string {
  const name = [...`${number + 10}`].map((digit) => SYLLABLES[Number(digit)]).join("");
  return name[0].toUpperCase() + name.slice(1);
}

export function madeUpGraph(number: number): ExampleOf<"graph-to-text"> {
  const random = randomStream(mixSeed(number));
  const below = (count: number) => Math.floor(random() * count);
  const subject = `${nameOf(below(90))} ${nameOf(number)}`;
  const triples = Object.keys(WORDINGS).slice(below(4)).slice(0, 1 + below(3))
    .map((predicate) => ({ subject, predicate, object: nameOf(1_000 + below(9_000)) }));
  const clauses = triples.map(({ predicate, object }) =>
    `${WORDINGS[predicate][below(2)]} ${object}`
  );
  return { triples, text: `${subject} ${clauses.join(" and ")}.` };
}

export const madeUpGraphs = (count: number) =>
  Array.from({ length: count }, (_, n) => madeUpGraph(n));

/** The real graph-to-text network at its smallest, with dropout on. */
export const TINY = {
  width: 32,
  encoder_layers: 1,
  decoder_layers: 1,
  dropout: 0.1,
  batch_size: 8,
};
