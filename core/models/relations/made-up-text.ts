/** A relation model cannot write, so it is replayed random strings of the words that it knows. */
import { randomStream } from "../../compute/random.ts";
import { readJsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData } from "../../formats/model.ts";
import type { RelationsExample, Span } from "../../formats/relations/example.ts";
import { words } from "../../text/words.ts";
import { languageOf } from "../../text/language.ts";
import { WORD } from "../backbones/word-features.ts";
import type { Examples } from "../phase.ts";
import { tokenisersOf } from "../pretrained/model.ts";
import { clauseMaker } from "./made-up-clause.ts";
import { isFact } from "./facts.ts";

export type Example = RelationsExample & { madeUp?: boolean };

const SAMPLED_EXAMPLES = 200;
const PER_LABEL = 6;
const CLAUSE_SHARE = 0.4;

/** A few made-up examples of each relation, and about half as many in all that state none. */
export function sampledByLabel(examples: RelationsExample[]): Example[] {
  const byLabel = Map.groupBy(examples, ({ relations }) => relations.find(isFact)?.label);
  const kept = new Set(
    [...byLabel].flatMap(([label, same]) =>
      same.slice(0, PER_LABEL * (label === undefined ? byLabel.size / 2 + 1 : 1))
    ),
  );
  return examples.flatMap((example) => kept.has(example) ? { ...example, madeUp: true } : []);
}

/** The commonest first. Of a pretrained backbone, the tokens that start a word, in the corpus's script. */
async function knownWords(base: ModelData, text: string): Promise<string[]> {
  if (base.tensors.features) {
    return (await readJsonTensor<string[]>(base, "features"))
      .filter((feature) => feature.startsWith(WORD)).map((feature) => feature.slice(WORD.length));
  }
  const whole = languageOf(text) === "ko" ? /^▁[가-힣]+$/ : /^[▁Ġ][a-z]{2,}$/;
  const listed = (await tokenisersOf(base)).tokeniser.texts.filter((token) => whole.test(token));
  // Not every tokeniser marks where a word starts.
  return listed.length > 0
    ? listed.map((token) => token.slice(1))
    : words(text).map(({ text }) => text.toLowerCase());
}

/** Gives `count` texts, each of two or three names among other words. */
export async function textMaker(base: ModelData, train: Examples<RelationsExample>) {
  const examples = await train.sample(0, SAMPLED_EXAMPLES);
  const known = await knownWords(base, examples.map(({ text }) => text).join("\n"));
  const clause = clauseMaker(known, examples);
  return (count: number, seed: number): { text: string; names: Span[] }[] => {
    const random = randomStream(seed);
    const upTo = (most: number) => Math.floor(random() * (most + 1));
    // By Zipf's law, from `first` on.
    const word = (first = 1) =>
      (known[Math.floor(first * (known.length / first) ** random()) - 1] ?? "a")
        .replaceAll("0", () => `${1 + upTo(8)}`);
    const capitalised = () => word(100).replace(/^./u, (letter) => letter.toUpperCase());
    const name = () =>
      random() < 0.15
        ? `${1900 + upTo(120)}`
        : Array.from({ length: 1 + upTo(1) }, capitalised).join(" ");
    const others = (length: number) => Array.from({ length }, () => `${word(3)} `).join("");
    return Array.from({ length: count }, () => {
      if (clause && random() < CLAUSE_SHARE) return clause(random);
      let text = "";
      const names = Array.from({ length: 2 + upTo(1) }, (_, index) => {
        const start = (text += others(index ? 1 + upTo(3) : upTo(1))).length;
        return { start, end: (text += `${name()} `).length - 1 };
      });
      return { text: `${(text + others(upTo(2))).trimEnd()}.`, names };
    });
  };
}
