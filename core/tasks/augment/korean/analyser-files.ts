/** garu-ko's two files. A bundle, which can read none, has their bytes in place of this module. */
import { readFileSync } from "node:fs";

const read = (path: string): Uint8Array => readFileSync(new URL(import.meta.resolve(path)));

export const model = read("garu-ko/models/base.gmdl");
export const code = read("garu-ko/pkg/garu_wasm_bg.wasm");
