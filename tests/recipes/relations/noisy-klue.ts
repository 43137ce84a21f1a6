// KLUE-RE relabelled by distant supervision, with the truth known.
import { NO_RELATION } from "../../../core/formats/relations/example.ts";

export const namesOf = ({ text, entities }) =>
  entities.map(({ start, end }) => text.slice(start, end)).join("\t");

/**
 * The knowledge base is the examples' own positive triples, and each marked pair gets every label
 * that it has there. Each label is one example, with `isRight` and the `bag` that it belongs to.
 */
export function relabel(examples) {
  const facts = new Map();
  for (const example of examples) {
    const [names, [{ label }]] = [namesOf(example), example.relations];
    if (label !== NO_RELATION) facts.set(names, (facts.get(names) ?? new Set()).add(label));
  }
  return examples.flatMap((example) =>
    [...facts.get(namesOf(example)) ?? []].map((label) => ({
      ...example,
      relations: [{ head: 0, tail: 1, label }],
      distant: true,
      isRight: label === example.relations[0].label,
      bag: `${namesOf(example)}\t${label}`,
    }))
  );
}
