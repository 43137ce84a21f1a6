// Distant supervision through a job, at a tenth of the size and in full.
//   deno task bench alignment [SENTENCES...]
import { randomStream } from "../../core/compute/random.ts";
import { jsonLines, testServer, tickUntilIdle } from "../support/server.ts";
import { table } from "./support/measure.ts";

const random = randomStream(1);
const draw = (count) => Math.floor(random() * count);
const spelt = (number, letters) => [...String(number)].map((digit) => letters[digit]).join("");
/** Odd things are Korean. */
const nameOf = (thing) =>
  thing % 2
    ? `한${spelt(thing, "가나다라마바사아자하")}`
    : `Ka${spelt(thing, "aeioulmnrs")} ${["Holm", "Group", "Bay"][thing % 3]}`;

/** One sentence in five names the two things of a fact; the others name two at random. */
function sentenceAbout(triples) {
  const { subject, object } = draw(5)
    ? { subject: nameOf(draw(triples.length)), object: nameOf(draw(triples.length)) }
    : triples[draw(triples.length)];
  return draw(2)
    ? `In the spring of ${
      1900 + draw(120)
    }, ${subject} spoke at some length about ${object}, as the local paper later reported.`
    : `${
      1900 + draw(120)
    }년 봄에 ${subject}의 대표는 지역 신문과의 인터뷰에서 ${object}에 대해 길게 이야기했다고 한다.`;
}

const rows = [];
for (const count of Deno.args.length ? Deno.args.map(Number) : [100_000, 1_000_000]) {
  await using server = await testServer({ IEUM_WORKER: "off" }, { starters: null });
  const { client } = server;
  const triples = Array.from({ length: count / 10 }, (_, thing) => (
    { subject: nameOf(thing), predicate: `relation ${draw(30)}`, object: nameOf(draw(count / 10)) }
  ));
  await client.upload("facts", jsonLines(triples), { kind: "triples" });
  const prose = Array.from({ length: count }, () => sentenceAbout(triples)).join("\n");
  await client.upload("prose", prose, { kind: "text" });

  const start = performance.now();
  const { id } = await client.derive("aligned", {
    method: "distant-supervision",
    corpora: ["facts", "prose"],
  });
  await tickUntilIdle(client);
  const { metrics, error } = await client.job(id);
  if (error) throw new Error(error);
  rows.push([
    `${triples.length}`,
    `${count}`,
    `${metrics.added}`,
    (performance.now() - start) / 1_000,
  ]);
}
table(["triples", "sentences", "examples made", "seconds of slices"], rows);
