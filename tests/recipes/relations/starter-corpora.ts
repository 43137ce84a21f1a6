// What the starters learn from, and are scored on.
import { streamModelFile } from "../../../core/formats/model-file.ts";
import { NO_RELATION } from "../../../core/formats/relations/example.ts";
import { unrelatedPairs } from "../../../core/tasks/relations/unrelated.ts";
import { sentences } from "../../../core/text/sentences.ts";
import { scoreInMemory } from "../../support/phases.ts";
import { corpus, drawOf, report } from "./corpora.ts";
import { writtenExamples } from "./written/compose.ts";
import { english } from "./written/en.ts";
import { korean } from "./written/ko.ts";

const RENAMED = {
  ...{ Peop: "PER", Org: "ORG", Loc: "LOC", TIME: "DAT", TIM: "DAT" },
  ...{ Work_For: "employer", Live_In: "residence", Located_In: "located in" },
  ...{ OrgBased_In: "headquarters location", P159: "headquarters location" },
  ...{ P108: "employer", P551: "residence", P131: "located in", P69: "educated at" },
  ...{ P19: "place of birth", P20: "place of death", P569: "date of birth", P570: "date of death" },
  ...{ P26: "spouse", P40: "child", P112: "founded by", P571: "inception" },
};
const KNOWN = new Set(Object.values(RENAMED));

/** Each sentence of a document, with the facts that lie within it. */
function bySentence({ text, entities, relations }) {
  return sentences(text).map(({ start, end }) => {
    const own = [...entities.keys()].filter((i) =>
      entities[i].start >= start && entities[i].end <= end
    );
    return {
      text: text.slice(start, end),
      entities: own.map((i) => ({
        ...entities[i],
        start: entities[i].start - start,
        end: entities[i].end - start,
      })),
      relations: relations.map(({ head, tail, label }) => ({
        head: own.indexOf(head),
        tail: own.indexOf(tail),
        label,
      }))
        .filter(({ head, tail }) => head >= 0 && tail >= 0),
    };
  });
}

/** A corpus in the English starters' names, without the relations that they do not know. */
export async function inEnglishNames(name) {
  const examples = await corpus(name, RENAMED);
  return (name.startsWith("redocred") ? examples.flatMap(bySentence) : examples).map((example) => ({
    ...example,
    // CoNLL04's Other covers dates, numbers and more, which have types of their own here.
    entities: example.entities.map((entity) => ({
      ...entity,
      type: entity.type === "Other" ? undefined : entity.type,
    })),
    relations: example.relations.filter(({ label, head }) =>
      KNOWN.has(label) && (label !== "located in" || example.entities[head].type === "LOC")
    ),
  }));
}

function namesIn(examples, patterns) {
  const mentions = examples.flatMap(({ text, entities }) =>
    entities.map(({ start, end, type }) => ({ type, name: text.slice(start, end) }))
  );
  return Object.fromEntries(
    Object.entries(patterns).map(([type, pattern]) => [
      type,
      mentions.filter((each) => each.type === type && pattern.test(each.name)).map(({ name }) =>
        name
      ),
    ]),
  );
}

/** For a classifier, which learns a relation's direction from the reverse pair being unrelated. */
function withReverses(example) {
  if (example.partial) return example;
  const listed = new Set(example.relations.map(({ head, tail }) => `${head} ${tail}`));
  const reverses = example.relations.filter(({ head, tail }) => !listed.has(`${tail} ${head}`))
    .map(({ head, tail }) => ({ head: tail, tail: head, label: NO_RELATION }));
  return {
    ...example,
    relations: [...example.relations, ...reverses, ...unrelatedPairs(example)],
    partial: ["relations"],
  };
}

/** Named corpora, each with its weight. */
export async function starterCorpora(task, language, listShare?) {
  const parts = [];
  if (language === "en") {
    const [wiki, news] = [
      await inEnglishNames("redocred-dev"),
      await inEnglishNames("conll04-train"),
    ];
    const name = /^\p{Lu}\p{Ll}+( \p{Lu}\p{Ll}+){0,2}$/u;
    const names = namesIn([...wiki, ...news], {
      PER: name,
      ORG: /^\p{Lu}[\p{L} ]+$/u,
      LOC: /^(?!.*(an|ish|ese|ch)$)\p{Lu}[\p{L} ]+$/u,
      DAT: /^[\w ,]*\d{4}$/,
    });
    parts.push(["wiki", wiki, 3], ["news", news, 3], [
      "written",
      writtenExamples(english, names, 20_000, 1, listShare),
      1,
    ]);
  } else {
    const [pairs, named] = [await corpus("klue-train"), await corpus("klue-ner", RENAMED)];
    const name = /^[가-힣 ]{2,10}$/;
    const names = namesIn([...pairs, ...named], {
      PER: name,
      ORG: name,
      LOC: name,
      DAT: /^\d{4}년[\d 월일]*$/,
    });
    // Most pairs in real text are unrelated, and most of KLUE-RE's are not.
    const unrelated = pairs.filter(({ relations }) => relations[0].label === NO_RELATION);
    parts.push(["pairs", [...pairs, ...unrelated], 1], [
      "written",
      writtenExamples(korean, names, 12_000, 1),
      1,
    ]);
    if (task === "extract-relations") parts.push(["named", named, 2]);
  }
  return parts.map(([name, examples, weight]) => ({
    name,
    weight,
    examples: task === "extract-relations"
      ? examples
      : examples.map(withReverses).filter(({ relations }) => relations.length),
  }));
}

export const isHeldOut = (example) => drawOf(example) < 0.04;

/** Writes the model, and prints its scores on the held-out part of each corpus. */
export async function saveStarter(task, model, path, corpora) {
  const file = streamModelFile({ ...model, task: task.name, metrics: {} });
  await Deno.writeFile(path, ReadableStream.from(file));
  const shown = task.name === "extract-relations"
    ? ["precision", "recall", "f1", "entity_f1"]
    : ["micro_f1"];
  for (const { name, examples } of corpora) {
    report(
      { path, held_out_of: name },
      await scoreInMemory(task, model, examples.filter(isHeldOut)),
      ...shown,
    );
  }
}
