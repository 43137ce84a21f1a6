/** The type of a field that the lexicon lacks, from the head of its name and the look of its value. */
import type { Qualifier } from "../graph/graph.ts";
import { valueType } from "../graph/spell.ts";
import { conceptsNamed } from "../lexicon/concepts.ts";
import data from "./heads.json" with { type: "json" };

const patterns = (table: Record<string, string>) =>
  Object.entries(table).map(([trait, pattern]) => [trait, new RegExp(pattern, "i")] as const);
const [OF_NUMBERS, OF_NAMES] = [patterns(data.number), patterns(data.name)];
const PERSON = new RegExp(data.person, "u");

export function guessedTrait({ predicate: { words }, object }: Qualifier): string | undefined {
  const type = valueType(object.value);
  if (type !== "number" && type !== "name") return;
  const key = words.join(" ");
  const headed = (type === "number" ? OF_NUMBERS : OF_NAMES).find(([, head]) => head.test(key));
  if (headed) return headed[0];
  if (type === "name") return PERSON.test(object.source) ? "person" : undefined;
  return conceptsNamed(words.slice(-1)).find((concept) => !concept.if)?.object;
}
