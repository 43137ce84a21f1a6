/** How near the shared encoder puts a question, and each of its words, to each choice. */

import { cosine, dot } from "../../../models/vectors.ts";
import { spellValue } from "../graph/spell.ts";
import { familiesOf, TYPES } from "./associations.ts";
import { type Choice, nameOf } from "./choices.ts";
import { isNoun } from "./features.ts";
import type { Query } from "./question.ts";
import { sum } from "./score.ts";
import { isKorean, isWhole, type Token } from "./tokens.ts";
import { isLight, isStop } from "./words.ts";

/** A vector of length 1 for each text. */
export type Embed = (texts: string[]) => Promise<Map<string, Float32Array>>;

const MAX_LENGTH = 80;
const MAX_ASKS = 8;
const MAX_FAMILIES = 3;

const short = (text: string) => text.slice(0, MAX_LENGTH);

/** The parts of a Korean compound are tokens with one text. */
function textOf({ tokens }: Query): string {
  return tokens.map(({ text }) => text).filter((text, at, all) => text !== all[at - 1]).join(" ")
    .replace(/ (?=[?,.!])/g, "").replace(/ (?=(s|t|m|re|ve|ll|d)\b)/g, "'");
}

const wordOf = ({ text, stem }: Token) =>
  isKorean(text) && stem.length > 1 && text.includes(stem) ? stem : text.toLowerCase();

/** The ways to put a field, each of which is compared with the question. */
function viewsOf(choice: Choice) {
  const { field, candidate: { setting } } = choice;
  const { fact, sense, traits } = field;
  const families = familiesOf(field).filter((family) => !TYPES.includes(family)).slice(
    0,
    MAX_FAMILIES,
  );
  const { words, gloss } = fact.predicate;
  const inRole = (name: string) => setting.role ? `${setting.role} ${name}` : name;
  const key = nameOf(choice);
  const noun = inRole(sense?.noun[0] ?? (gloss ?? words).join(" "));
  const value = traits.has("flag") ? "" : spellValue(fact.object.value, "en");
  const opening = traits.has("flag")
    ? "Is it"
    : traits.has("date") || traits.has("time")
    ? "When is the"
    : traits.has("money")
    ? "How much is the"
    : traits.has("person")
    ? "Who is the"
    : "What is the";
  const frame = sense?.en?.split(" // ")[0].replace("{s}'s", "its").replace("{s}", "it")
    .replace(/\{o[^}]*\}/, () => value).replace(/\{[^}]*\}|\(s\)/g, "");
  return {
    key: [short(key)],
    name: [key, noun, ...sense ? [sense.noun[1]] : []].map(short),
    question: [`${opening} ${noun}?`, `${opening} ${key}?`].map(short),
    sentence: [`${key}: ${value}`, ...frame ? [frame] : []].map(short),
    asks: sense?.asks?.length ? [sense.asks.slice(0, MAX_ASKS).join(", ")] : [short(key)],
    family: [
      short(key),
      ...families.map(({ names, asks }) =>
        [names[0], ...asks.filter((ask) => /^[a-z]/.test(ask))].slice(0, MAX_ASKS).join(", ")
      ),
    ],
  };
}

export async function addMeaningFeatures(
  query: Query,
  choices: Choice[],
  blanks: string[],
  embed: Embed,
): Promise<void> {
  const { tokens } = query;
  const question = textOf(query);
  const words = tokens.flatMap((token, at) =>
    isStop(token.stem) || !isWhole(token.stem) ? [] : [{ at, text: short(wordOf(token)) }]
  );
  const views = choices.map(viewsOf);
  const empty = blanks.map(short);
  const vectors = await embed([
    question,
    ...words.map(({ text }) => text),
    ...views.flatMap((view) => Object.values(view).flat()),
    ...empty,
  ]);
  const near = (text: string, others: string[]) => {
    const own = vectors.get(text)!;
    return Math.max(0, ...others.map((other) => dot(own, vectors.get(other)!)));
  };
  const table = views.map((view) => {
    const each = Object.entries(view).map(([name, texts]) =>
      [name, near(question, texts)] as const
    );
    return { each, mean: sum(each.map(([, value]) => value)) / each.length };
  });
  const byWord = views.map(({ name, sentence }) =>
    words.map(({ text }) => near(text, [...name, sentence[0]]))
  );
  // Without what all the fields share, the record's topic, what tells them apart counts for more.
  const centre = vectors.get(question)!.map((_, i) =>
    sum(views.map(({ name }) => vectors.get(name[0])![i])) / (views.length + 1)
  );
  const centred = (text: string) => vectors.get(text)!.map((value, i) => value - centre[i]);
  const asked = centred(question);
  const average = sum(table.map(({ mean }) => mean)) / table.length;

  choices.forEach(({ features, bearings, fits, evidence }, own) => {
    const { each, mean } = table[own];
    const rivals = table.filter((_, other) => other !== own && choices[other].fits);
    const weighed = words.map(({ at, text }, word) => ({
      isLeft: !bearings[at].isExplained,
      isNoun: isNoun(tokens, at),
      isLight: isLight(tokens[at].stem),
      here: byWord[own][word],
      anywhere: Math.max(...byWord.map((row) => row[word])),
      /** How much of the question's meaning is this word's. */
      weight: near(question, [text]),
    }));
    const left = weighed.filter(({ isLeft }) => isLeft);
    const most = (values: number[]) => Math.max(0, ...values);
    const nouns = left.filter(({ isNoun }) => isNoun);
    const found = {
      ...Object.fromEntries(each.map(([name, value]) => [`near ${name}`, value])),
      "key behind": most(views.map(({ key }) => near(question, key))) -
        near(question, views[own].key),
      "key ahead": most([
        near(question, views[own].key) - most(
          views.filter(({ key }) => key[0] !== views[own].key[0]).map(({ key }) =>
            near(question, key)
          ),
        ),
      ]),
      "near apart from the topic": most(
        views[own].name.map((name) => cosine(asked, centred(name))),
      ),
      "near with no evidence": evidence > 0 ? 0 : mean,
      "near with a noun left": nouns.length > 0 ? mean : 0,
      "nearer than average": mean - average,
      "nearer than rivals": mean - most(rivals.map(({ mean }) => mean)),
      nearest: Number(fits && rivals.every((rival) => rival.mean < mean)) / 4,
      "blank is nearer": most([near(question, empty) - near(question, views[own].name) + 0.1]),
      "nearest word": most(weighed.filter(({ isLight }) => !isLight).map(({ here }) => here)),
      "nearest light word": most(weighed.filter(({ isLight }) => isLight).map(({ here }) => here)),
      "nearest left word": most(left.map(({ here }) => here)),
      "left noun is far": most(nouns.map(({ here }) => 1 - here)),
      "left noun is far from all": most(nouns.map(({ anywhere }) => 1 - anywhere)),
      "left word is another's": most(left.map(({ here, anywhere }) => anywhere - here)),
      "left word is weighty": most(left.map(({ weight }) => weight)),
      "left word is nearer": most(left.map(({ weight }) => weight - mean)),
      "left word is weighty and far": most(left.map(({ weight, here }) => weight * (1 - here))),
    };
    // Cosines differ by tenths, and the penalty on weights is the same for all features.
    for (const [name, value] of Object.entries(found)) features[name] = 4 * value;
  });
}
