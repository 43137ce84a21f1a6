/** Shows a lexicon's frame to the network as one of the patterns that it has learned to link. */
import { conjugate } from "../../../text/english/inflection.ts";
import type { Fact } from "../graph/graph.ts";
import { loadGuesser } from "../guessing/guesser.ts";
import type { LanguageCode } from "../languages.ts";
import { Frames } from "../planning/frames.ts";
import { chooseSense } from "../planning/senses.ts";
import { type Frame, parseFrame } from "../realising/frame.ts";
import type { Form } from "../realising/phrase.ts";
import type { Phrasing } from "./language.ts";

const grammar = await loadGuesser();

/** Undefined for a frame that does not end in its value, or that lacks one. */
export function phrasingOf(
  { lead, noun, particle, verb, rest }: Frame,
  { object: { value } }: Fact,
  language: LanguageCode,
): Phrasing | undefined {
  const [before, slot, after = "", ...more] = rest;
  if (lead === "free" || typeof before !== "string" || typeof after !== "string") return;
  if (typeof slot !== "object" || !("role" in slot) || more.length > 0) return;
  const form: Form | undefined = slot.form;
  if (form === "adjective" || (before + after + noun).includes("(s)")) return;
  if (language === "ko") {
    if (before !== " " || form === "quoted") return;
    if (lead === "owner") return after === "이다" ? { kind: "noun", phrase: noun! } : undefined;
    const phrase = `${form === "when" ? "에" : ""}${after}`.replace(/^(?=\S)/, "-").trim();
    return particle === "은" ? { kind: "verb", phrase } : undefined;
  }
  if (lead === "owner") {
    return before === " " && after === "" ? { kind: "noun", phrase: noun!, form } : undefined;
  }
  const amount = verb!.lemma === "have" && /^ an? (.+) of $/.exec(before)?.[1];
  if (amount && after === "") return { kind: "amount", phrase: amount };
  const when = form === "when" ? value.type === "date" && value.day ? "on" : "in" : "";
  const phrase = (conjugate(verb!.lemma, verb!) + before + when).trim();
  return { kind: "verb", phrase, tail: after.trim() || undefined, form: when ? undefined : form };
}

/** How a fact is put with no knowledge of its graph, as in training. */
export function usualPhrasing(fact: Fact, language: LanguageCode, kind?: string): Phrasing {
  const circumstances = { kind, concepts: new Set<string>() };
  const attribute = { ...fact, sense: chooseSense(fact, circumstances) };
  const frames = new Frames(language, grammar);
  const frame = parseFrame(frames.frameOf(attribute, circumstances), language);
  return phrasingOf(frame, fact, language) ?? { kind: "noun", phrase: frames.nounOf(attribute) };
}

/** Whether the predicate's own words name its value, as "leader" does and "led by" does not. */
export function namesValue({ predicate, object }: Fact, language: LanguageCode): boolean {
  return new Frames(language, grammar).hasNoun({ predicate, object });
}
