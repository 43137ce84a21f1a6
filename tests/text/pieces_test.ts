import assert from "node:assert/strict";
import { type Counted, newCharacters, refinePieces, ROUNDS } from "../../core/text/pieces/learn.ts";
import { Pieces, RESERVED, UNKNOWN, windowsOf } from "../../core/text/pieces/pieces.ts";

Deno.test("frequent words become pieces, rare ones are spelled, and both join back", () => {
  const chunks: Counted = [[" wonderful", 50], [" 정말", 40], [" 말했다", 1], ["😀!", 1]];
  const fixed = [...RESERVED, ...newCharacters(RESERVED, chunks, 100)];
  let learned: string[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    learned = refinePieces({ fixed, learned, most: 100 }, chunks, round);
  }
  assert.deepEqual(learned, [" wonderful", " 정말"]);
  const pieces = new Pieces([...fixed, ...learned]);
  const ids = pieces.encode("\t정말  말했다😀\nwonderful! ".normalize("NFD"));
  assert.equal(ids.length, 8);
  assert.equal(pieces.decode(ids), "정말 말했다😀 wonderful!");
  assert.deepEqual(pieces.cut("😁"), [UNKNOWN]);
});

Deno.test("windows keep every id", () => {
  assert.deepEqual(windowsOf([1, 2, 3, 4, 5, 6, 7], 3), [[1, 2], [3, 4, 5], [6, 7]]);
});
