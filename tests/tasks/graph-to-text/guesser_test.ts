// Frames for predicates that the lexicon lacks, by the grammar's own order and by the starters.
import assert from "node:assert/strict";
import { randomStream } from "../../../core/compute/random.ts";
import { readModelFile } from "../../../core/formats/model-file.ts";
import { STARTERS } from "../../../core/formats/starters.ts";
import { splitWords } from "../../../core/tasks/graph-to-text/graph/predicate.ts";
import { englishCandidates } from "../../../core/tasks/graph-to-text/guessing/english/candidates.ts";
import { loadGuesser } from "../../../core/tasks/graph-to-text/guessing/guesser.ts";

const starter = async (language) =>
  loadGuesser(
    await readModelFile(await Deno.readFile(new URL(`starter-${language}.safetensors`, STARTERS))),
  );
const rules = await loadGuesser();
const GUESSERS = { en: [rules, await starter("en")], ko: [rules, await starter("ko")] };

/** Each line is a predicate, the value's type or truth, and a pattern for the frame. */
function assertFrames(language, table) {
  for (const line of table.trim().split("\n")) {
    const [predicate, type, expected] = line.trim().split(" | ");
    const value = /^(true|false)$/.test(type) ? { type: "flag", on: type === "true" } : { type };
    const pattern = new RegExp(`^${expected.replace(/[{}]|\(s\)/g, RegExp.escape)}$`);
    for (const guesser of GUESSERS[language]) {
      assert.match(guesser.frame({ words: splitWords(predicate) }, value, language).frame, pattern);
    }
  }
}

Deno.test("a verb gets the right voice", () =>
  assertFrames(
    "en",
    `
    escapedFrom | name | {s} escaped from {o}
    apologisedTo | name | {s} apologised to {o}
    paidWith | name | {s} paid with {o}
    readBy | name | {s} (was|is) read by {o}
    emails | name | {s} emails {o}
    live in | name | {s} lives in {o}
    owe | money | {s} owes {o}
    shipsFrom | name | {s} ships from {o}
    fumigated_at | date | {s} was fumigated {when o}
    permit_revoked_on | date | {s}'s permit was revoked {when o}
    usedToDetect | name | {s} is used to detect {o}`,
  ));

Deno.test("a noun is an attribute, a count or a role", () =>
  assertFrames(
    "en",
    `
    has part(s) | name | {s}('s part is| has the part(s)) {o}
    hullColour | name | {s}'s hull colour is {o}
    medals awarded | name | {s}'s awarded medals include {o}
    place of mooring | name | {s}'s place of mooring is {o}
    declared_weight | name | {s}'s declared weight is {o}
    sla_owner | name | {s}'s SLA owner is {o}
    berth_count | number | {s} has {o} berth(s)
    drop_off_point | name | {s}'s drop-off point is {o}
    apprenticeOf | name | {s} is an apprentice of {o}
    idle since | date | {s} has been idle since {o}`,
  ));

Deno.test("a flag is a state, and false denies it", () =>
  assertFrames(
    "en",
    `
    is_dormant | false | {s} is not dormant
    hasTowbar | true | {s} has a towbar
    hasTowbar | false | {s} has no towbar
    bicycles_allowed | false | {s} does not allow bicycles
    can_reverse | false | {s} cannot reverse
    not_insured | false | {s} is insured
    nut_free | true | {s} is nut-free
    do_not_disturb | true | {s} is marked “do not disturb”`,
  ));

Deno.test("a Korean predicate in any form gets its particle", () =>
  assertFrames(
    "ko",
    `
    하역장 수 | number | {s}의 하역장 수는 {o}이다
    ~에 납품한다 | name | {s}은 {o}에 납품한다
    호환됩니다 | name | {s}은 {o}과 호환된다
    설치됨 | name | {s}은 {o}에 설치되었다
    검수됨 | date | {s}은 {when o} 검수되었다
    ~보다 무겁다 | name | {s}은 {o}보다 무겁다
    땅콩 포함 | true | {s}에는 땅콩이 포함되어 있다
    땅콩 포함 | false | {s}에는 땅콩이 포함되어 있지 않다
    흡연 가능 여부 | false | {s}은 흡연이 가능하지 않다`,
  ));

Deno.test("a predicate in the other language is translated, and an unknown word stays", () => {
  assertFrames(
    "ko",
    `
    warranty_end_date | date | {s}의 보증 (종료|만료)일은 {o}이다
    approvedBy | name | {s}은 {o}이 승인했다
    installedIn | name | {s}은 {o}에 설치되(었|어 있)다
    zorp_score | number | {s}의 zorp 점수는 {o}이다
    can_be_cancelled | false | {s}은 취소될 수 없다`,
  );
  assertFrames(
    "en",
    `
    검수 결과 | name | {s}'s inspection result is {o}
    ~에 의존한다 | name | {s} depends on {o}
    승인됨 | date | {s} was approved {when o}
    조식 포함 | true | {s} includes breakfast`,
  );
});

Deno.test("any words give a frame with each slot once, and English adds no content word", () => {
  const random = randomStream(7);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const words = `is has was not no of by to in at the can be number count date sold name open units
    max first {o} // (s) constructor __proto__ 3 ID - 포함 여부 ~에 된다 중 가능`.split(/\s+/);
  const allowed =
    /^(a|an|the|is|are|was|were|has|have|been|does|do|did|not|no|cannot|of|in|by|includes?|marked|maximum|sells?|s|o|when)$/;
  for (let trial = 0; trial < 2_000; trial++) {
    const predicate = { words: Array.from({ length: 1 + random() ** 2 * 14 }, () => pick(words)) };
    const value = { type: pick(["name", "date", "number", "money", "flag"]), on: random() < 0.5 };
    for (const language of ["en", "ko"]) {
      const { frame } = rules.frame(predicate, value, language);
      const slots = frame.match(/[{}]|\bundefined\b| \/\/ /g).join("");
      assert.equal(slots, value.type === "flag" ? "{}" : "{}{}", `${predicate.words}: ${frame}`);
    }
    if (!predicate.words.every((word) => /^[a-z]+$/.test(word))) continue;
    for (const { frame } of englishCandidates(predicate, value)) {
      const isOwn = (word) => predicate.words.some((own) => word.slice(0, 3) === own.slice(0, 3));
      const added = frame.match(/[a-z]+/g).filter((word) => !allowed.test(word) && !isOwn(word));
      assert.deepEqual(added, [], frame);
    }
  }
});
