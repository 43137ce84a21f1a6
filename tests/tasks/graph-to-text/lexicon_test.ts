// Every entry of the lexicon's data files is well formed.
import assert from "node:assert/strict";
import { z } from "zod";
import { allConcepts } from "../../../core/tasks/graph-to-text/lexicon/concepts.ts";
import { spellingKey } from "../../../core/tasks/graph-to-text/lexicon/spelling.ts";
import domains from "../../../core/tasks/graph-to-text/lexicon/domains.json" with { type: "json" };

const folder = new URL("../../../core/tasks/graph-to-text/lexicon/", import.meta.url);
const read = (name) => JSON.parse(Deno.readTextFileSync(new URL(`${name}.json`, folder)));
const concepts = allConcepts();

const kinds = Object.keys(read("kinds"));
const READINGS = "term class state country language money count percent duration date code text";
const TYPES = "name node date time number money duration range address hours flag text code";
const SLOT = /\{(s|((a|the|bare|when|adjective) )?o)\}/g;

const phrase = z.string().refine((text) => !/[{}]/.test(text.replace(SLOT, "")), "unknown slot");
const frame = phrase.refine(
  (text) => text.split(" // ").every((form) => form.includes("{s}") && !form.endsWith(".")),
  "needs {s}, and no full stop",
);
const korean = frame.regex(/다$/);
const condition = z.strictObject({
  subject: z.array(z.enum(kinds)),
  value: z.array(z.enum(TYPES.split(" "))),
  is: z.array(z.union([z.string(), z.boolean()])),
  like: z.string(),
  with: z.array(z.enum(concepts.map(({ id }) => id))),
}).partial();
const sense = z.strictObject({
  if: condition,
  noun: z.tuple([z.string().regex(/^[^가-힣]+$/), z.string()]),
  topic: z.enum(read("topics")),
  about: z.enum(kinds),
  object: z.enum([...kinds, ...READINGS.split(" ")]),
  unit: z.string(),
  en: frame,
  ko: korean,
  brief: z.tuple([phrase, phrase]),
  before: z.tuple([phrase, phrase]),
  timeless: z.boolean(),
  successive: z.boolean(),
  ends: z.boolean(),
  group: z.boolean(),
  unstated: z.enum(["housekeeping", "secret", "implied"]),
  asks: z.array(z.string()),
}).partial();
const statesValue = ({ if: condition, en, ko }) =>
  condition?.is !== undefined || [en, ko].every((text) => text?.includes("o}") ?? true);
const concept = sense.required({ noun: true, topic: true }).extend({
  id: z.string(),
  names: z.array(z.string()).optional(),
  senses: z.array(sense.required({ if: true }).refine(statesValue, "needs {o}")).optional(),
}).refine(statesValue, "needs {o}");

function faults(schema, entries) {
  return entries.flatMap(([id, entry]) =>
    schema.safeParse(entry).error?.issues.map(({ path, message }) =>
      `${id}: ${path.join(".")}: ${message.slice(0, 80)}`
    ) ?? []
  );
}

Deno.test("concepts are well formed", () => {
  assert.deepEqual(faults(concept, concepts.map((entry) => [entry.id, entry])), []);
});

Deno.test("no two concepts share an id, nor a spelling unless a condition tells them apart", () => {
  const claims = concepts.flatMap(({ id, names = [], if: condition }) =>
    [`id ${id}`, ...new Set(condition ? [] : [id, ...names].map(spellingKey))]
      .map((key) => ({ key, id }))
  );
  const shared = [...Map.groupBy(claims, ({ key }) => key)].filter(([, all]) => all.length > 1);
  assert.deepEqual(shared.map(([key, all]) => `${key}: ${all.map(({ id }) => id)}`), []);
});

Deno.test("values are well formed", () => {
  const names = z.array(z.string()).optional();
  const flag = z.boolean().optional();
  const schemas = {
    classes: z.tuple(
      [z.string(), z.enum(kinds)],
      z.enum(["ended", "implied", "general", "mass", "the", "the of"]),
    ).or(z.enum(Object.keys(read("values/classes")))),
    places: z.strictObject({
      ko: z.string(),
      adjective: z.string().optional(),
      the: flag,
      ended: flag,
      names,
    }),
    states: z.strictObject({
      off: flag,
      names,
      en: frame,
      ko: korean,
      senses: z.array(sense.pick({ if: true, en: true, ko: true })).optional(),
    }),
    terms: z.string().min(1),
    words: z.string().min(1),
  };
  for (const [name, schema] of Object.entries(schemas)) {
    assert.deepEqual(faults(schema, Object.entries(read(`values/${name}`))), []);
  }
});

Deno.test("a key's senses depend only on listed domains and types", () => {
  const types = "* name code number money date time flag weight person".split(" ");
  const unknown = Object.values(domains.keys).flatMap(Object.keys)
    .flatMap((condition) => condition.split(/[ |]/))
    .filter((part) => !types.includes(part) && !(part in domains.domains));
  assert.deepEqual(unknown, []);
});

Deno.test("a combination has a slot for each of its parts", () => {
  for (const { parts, subject = [], value = [], ...frames } of read("combinations")) {
    assert.deepEqual(subject.filter((kind) => !kinds.includes(kind)), []);
    assert.deepEqual(value.filter((type) => !TYPES.includes(type)), []);
    for (const source of Object.values(frames)) {
      const slots = [...source.matchAll(/(\w)\}/g)].map(([, slot]) => slot).sort();
      assert.deepEqual(slots, [..."opqr".slice(0, parts.length), "s"], source);
    }
  }
});
