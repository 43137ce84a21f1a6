/** The morphological analyser, garu-ko, without its own loader, which a bundle cannot use. */
import { GaruWasm, initSync } from "garu-ko/pkg/garu_wasm.js";
import { code, model } from "./analyser-files.ts";

export interface Morpheme {
  text: string;
  /** A Sejong tag, such as NNG. */
  pos: string;
  /** Of the space-delimited word that it is in, in code points. */
  start: number;
}

initSync({ module: code });
const garu = new GaruWasm(model);

/** Its time grows faster than the text, so give it a few words. */
export const analyse = (text: string): Morpheme[] => garu.analyze(text).tokens;
