import assert from "node:assert/strict";
import { broadener } from "../../core/tasks/extract-relations/broader.ts";
import { isAsserted } from "../../core/models/relations/assertion.ts";
import { joinMentions } from "../../core/tasks/extract-relations/coreference.ts";
import { Extraction } from "../../core/tasks/extract-relations/extraction.ts";
import { Conditions } from "../../core/tasks/extract-relations/rules/conditions.ts";

/** A text, and the spans that its brackets mark. */
function marked(source) {
  const spans = [...source.matchAll(/\[(.*?)\]/gs)].map(({ 1: text, index }, count) => (
    { text, start: index - 2 * count, end: index - 2 * count + text.length }
  ));
  return { text: source.replace(/[[\]]/g, ""), spans };
}

Deno.test("a negation, a question, a denial, a wish or a condition asserts nothing", () => {
  const cases = {
    "[Ida] has not joined [Norda].": false,
    "[Ida] doesn’t own [Norda].": false,
    "Neither [Ida] nor Jon runs [Norda].": false,
    'Is [Ida] from [Bergen]?"': false,
    "[Ida] denied that she founded [Norda].": false,
    "[Norda] hopes to buy [Sudra].": false,
    "If [Ida] marries [Jon], we will cheer.": false,
    "[이다]는 [여수]에 살지 않는다.": false,
    "[이다] 님은 요즘은 [여수]에 안 산다.": false,
    "[이다] 씨는 [노르다]를 맡지 못했다.": false,
    "[이다]는 [여수]에서 살고 싶다고 말했다.": false,
    "[이다]는 [노르다]를 세웠다는 보도를 부인했다.": false,
    "[노르다]에 다니지 않는 [이다]가 왔다.": false,
    "[이다]는 [여수]에서 태어났나요?": false,
    "[Ida] runs [Norda], not Sudra.": true,
    "[Ida] was born not in Oslo but in [Bergen].": true,
    "[Ida], who never met Jon, runs [Norda].": true,
    "Jon did not meet [Norda] chief executive [Ida].": true,
    "In May [Ida] joined [Norda].": true,
    "[이다]는 부산이 아니라 [여수]에 산다.": true,
    "[이다]는 [여수]에 살지만 바다를 좋아하지 않는다.": true,
    "[노르다]에 다니는 [이다]는 술을 마시지 않는다.": true,
    "[이다]는 [노르다]에 지원했고 합격했다.": true,
  };
  for (const [source, expected] of Object.entries(cases)) {
    const { text, spans: [a, b] } = marked(source);
    assert.equal(isAsserted(text, { start: 0, end: text.length }, b, a), expected, source);
  }
});

Deno.test("short names and acronyms join their full names, unless two fit", () => {
  const joined = (names, aliases = []) =>
    joinMentions(
      names.map((name) => ({ text: name.split("/")[0], type: name.split("/")[1] ?? "PER" })),
      aliases,
    );
  assert.deepEqual(joined(["Ida Holm", "Holm", "Ida", "Holm/LOC", "Jon"]), [0, 0, 0, 0, 4]);
  const family = ["Ida Holm", "Holm", "Jon Holm", "Holm"];
  assert.deepEqual(joined(family, [[1, 2], [0, 3]]), [0, 0, 2, 3]);
  assert.deepEqual(joined(["Bank of Norda/ORG", "BN/ORG", "Norda/ORG"]), [0, 0, 2]);
  assert.deepEqual(joined(["New York/LOC", "York/LOC", "New\nYork/LOC"]), [0, 1, 0]);
  assert.deepEqual(joined(["Ida Margrethe Holm", "이다 홀름", "홀름"], [[0, 1]]), [1, 1, 1]);
});

Deno.test("a fact comes once, under the fullest names, with its best evidence", () => {
  const { text, spans } = marked(
    "[Ida Holm] left [Bergen]. [Holm] is in [Bergen]. [Holm] is not in [Oslo].",
  );
  const mentions = spans.map((span, i) => ({ ...span, type: i % 2 ? "LOC" : "PER", score: 1 }));
  const labels = ["in", "avoids"];
  const config = { labels, types: ["PER", "LOC"], threshold: 0.5, asserted: ["in"] };
  function extract(input) {
    const extraction = new Extraction(config, new Conditions("", config), { text, ...input });
    const pairs = [[0, 1, 1, -9], [2, 3, 2, -9], [4, 5, 3, 3]].map(([head, tail, ...logits]) => (
      { head: mentions[head], tail: mentions[tail], logits }
    ));
    extraction.add({ mentions, pairs });
    return extraction.result().triples.map(({ subject, predicate, object, head, evidence }) =>
      `${subject} ${predicate} ${object}, ${head}: ${text.slice(evidence.start, evidence.end)}`
    );
  }
  const facts = [
    "Ida Holm in Bergen, 0: Holm is in Bergen.",
    "Ida Holm avoids Oslo, 0: Holm is not in Oslo.",
  ];
  assert.deepEqual(extract({}), facts);
  assert.deepEqual(extract({ relations: ["avoids"] }), facts.slice(1));
  assert.throws(() => extract({ relations: ["on"] }), /relations: the model has no "on"/);
});

Deno.test("a broad relation takes the chances of its kinds, unless one of them is sure enough", () => {
  const labels = ["head", "chair", "chief"];
  const broaden = broadener({ labels, narrower: { head: ["chair", "chief"] } }, 0.5);
  function scoreOfHead(...scores) {
    const logits = Float32Array.from(scores, (score) => Math.log(score / (1 - score)));
    broaden(logits);
    return (1 / (1 + Math.exp(-logits[0]))).toFixed(3);
  }
  assert.equal(scoreOfHead(0.2, 0.25, 0.4), "0.640");
  assert.equal(scoreOfHead(0.2, 0.25, 0.6), "0.200");
});
