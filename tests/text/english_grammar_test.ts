import assert from "node:assert/strict";
import { indefiniteArticle } from "../../core/text/english/articles.ts";
import {
  conjugate,
  isParticiple,
  isPlural,
  participleOf,
  pluralOf,
  singularOf,
  verbForm,
} from "../../core/text/english/inflection.ts";

Deno.test("a verb is read from its present or its past, and conjugated back", () => {
  for (
    const [lemma, present, past, participle] of [
      ["work", "works", "worked", "worked"],
      ["be", "is", "was", "been"],
      ["have", "has", "had", "had"],
      ["do", "does", "did", "done"],
      ["lead", "leads", "led", "led"],
      ["cost", "costs", "cost", "cost"],
      ["die", "dies", "died", "died"],
      ["apply", "applies", "applied", "applied"],
      ["create", "creates", "created", "created"],
      ["visit", "visits", "visited", "visited"],
      ["use", "uses", "used", "used"],
      ["pass", "passes", "passed", "passed"],
      ["ship", "ships", "shipped", "shipped"],
      ["occur", "occurs", "occurred", "occurred"],
      ["agree", "agrees", "agreed", "agreed"],
      ["co-write", "co-writes", "co-wrote", "co-written"],
    ]
  ) {
    assert.deepEqual(verbForm(present), { lemma, tense: "present" });
    assert.deepEqual(verbForm(past), { lemma, tense: "past" });
    assert.equal(conjugate(lemma, { tense: "present" }), present);
    assert.equal(conjugate(lemma, { tense: "past" }), past);
    assert.equal(participleOf(lemma), participle);
    assert(isParticiple(participle));
  }
  assert.deepEqual(verbForm("should"), { lemma: "should", tense: "present" });
  for (const word of ["the", "also", "speed", "Paris", "its"]) {
    assert.equal(verbForm(word), undefined);
  }
});

Deno.test("a verb agrees in person and number", () => {
  assert.equal(conjugate("be", { tense: "present", person: 1 }), "am");
  assert.equal(conjugate("be", { tense: "past", person: 2 }), "were");
  assert.equal(conjugate("have", { tense: "present", plural: true }), "have");
  assert.equal(conjugate("owe", { tense: "present", person: 2 }), "owe");
  assert.equal(conjugate("can", { tense: "past" }), "could");
});

Deno.test("a noun phrase's number is its head's", () => {
  for (
    const [one, many] of [
      ["head of state", "heads of state"],
      ["award received", "awards received"],
      ["position held", "positions held"],
      ["top speed", "top speeds"],
      ["shipping cost", "shipping costs"],
      ["check in time", "check in times"],
      ["order ID", "order IDs"],
      ["mother-in-law", "mothers-in-law"],
      ["number of pages", "numbers of pages"],
    ]
  ) {
    assert.deepEqual([pluralOf(one), singularOf(many)], [many, one]);
    assert.deepEqual([isPlural(one), isPlural(many)], [false, true]);
  }
});

Deno.test("the indefinite article goes by sound", () => {
  for (
    const phrase of [
      "a NASA engineer",
      "an FBI agent",
      "a UCLA student",
      "an hour",
      "a union",
      "an 8-bit chip",
      "a FIFA referee",
      "an HTML file",
      "an NCAA coach",
      "an x-ray",
    ]
  ) {
    const [article, following] = phrase.split(/(?<=^an?) /);
    assert.equal(indefiniteArticle(following), article, phrase);
  }
});
