import assert from "node:assert/strict";
import { storedTensor } from "../../core/formats/model.ts";
import { readSafetensors, writeSafetensors } from "../../core/formats/safetensors.ts";

const tensors = {
  bytes: storedTensor("I8", [3], Int8Array.of(-1, 2, 3)),
  floats: storedTensor("F32", [2, 1], Float32Array.of(1.5, -2)),
};

function file(header: unknown, dataBytes: number) {
  const json = new TextEncoder().encode(JSON.stringify(header));
  return Uint8Array.of(json.length, 0, 0, 0, 0, 0, 0, 0, ...json, ...new Uint8Array(dataBytes));
}

Deno.test("safetensors round-trips, and its bytes do not depend on the order of names", async () => {
  const bytes = await writeSafetensors(tensors, { note: "이음" });
  assert.deepEqual(
    await writeSafetensors({ floats: tensors.floats, bytes: tensors.bytes }, { note: "이음" }),
    bytes,
  );
  const read = await readSafetensors(bytes);
  assert.deepEqual(read.metadata, { note: "이음" });
  assert.deepEqual(await read.tensors.bytes.read(), await tensors.bytes.read());
  assert.deepEqual(
    await read.tensors.floats.readRows(1, 2),
    new Uint8Array(Float32Array.of(-2).buffer),
  );
});

Deno.test("a broken safetensors file is refused with the cause", async () => {
  const entry = (dtype: string, shape: number[], ...data_offsets: number[]) => ({
    dtype,
    shape,
    data_offsets,
  });
  const cases: [Uint8Array, RegExp][] = [
    [new Uint8Array(3), /under 8 bytes/],
    [new TextEncoder().encode("version https://git-lfs"), /claims a header/],
    [file({ a: entry("F32", [-1], 0, 4) }, 4), /header is invalid/],
    [file({ a: entry("F32", [2], 0, 4) }, 4), /holds 4 bytes; F32\[2\] needs 8/],
    [file({ a: entry("F32", [1], 0, 4), b: entry("F32", [1], 2, 6) }, 6), /"b" spans 2–6/],
    [file({ a: entry("F32", [1], 0, 4) }, 3), /its header describes/],
    [file({ a: entry("I64", [1], 0, 8) }, 8), /has type I64/],
  ];
  for (const [bytes, message] of cases) await assert.rejects(readSafetensors(bytes), message);
});
