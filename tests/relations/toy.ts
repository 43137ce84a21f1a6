// A small world in which the verb decides the relation.
import { randomStream } from "../../core/compute/random.ts";

const names = (starts, ends) => starts.split(" ").flatMap((a) => ends.split(" ").map((b) => a + b));
export const PEOPLE = names("Al Ber Cor Dag El Fri Gun Hal", "a bert da mund rik win");
export const TOWNS = names("Ny Sand Tor Ul Vik Ost", "by holm sund vik");
export const VERBS = { born: "was born in", lives: "lives in", no_relation: "dreamt of" };

export function sentence(person, label, town, said = label) {
  const text = `${person} ${VERBS[said]} ${town}.`;
  const entities = [
    { start: 0, end: person.length, type: "PER" },
    { start: text.length - town.length - 1, end: text.length - 1, type: "LOC" },
  ];
  return { text, entities, relations: [{ head: 0, tail: 1, label }] };
}

/** As in distant supervision, a share `noise` of the sentences that state nothing get a label. */
export function world(count, seed, noise = 0) {
  const random = randomStream(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  return Array.from({ length: count }, () => {
    const said = pick(Object.keys(VERBS));
    const label = said === "no_relation" && random() < noise ? pick(["born", "lives"]) : said;
    return sentence(pick(PEOPLE), label, pick(TOWNS), said);
  });
}

export const isRight = ({ text, relations: [{ label }] }) => text.includes(VERBS[label]);

export const SMALL_CNN = {
  width: 8,
  filters: 8,
  batch_size: 32,
  learning_rate: 0.02,
  dropout: 0.1,
};
export const SMALL_EXTRACTOR = { width: 16, layers: 1, learning_rate: 0.01, dropout: 0.05 };
