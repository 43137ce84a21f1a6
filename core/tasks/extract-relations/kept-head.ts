/**
 * Relations share the pair head's hidden layers, so learning new ones wears down those that the
 * corpus has no example of. Those stay with a copy of the head that learned them, and of its
 * encoder if that is a small one from scratch.
 */
import type { ModelData } from "../../formats/model.ts";
import { singleStep } from "../../models/fit/single-step.ts";
import type { Example } from "../../models/relations/made-up-text.ts";
import { configOf, continued } from "../../models/stored.ts";
import { splitTensors, tensorsWhere, withPrefix } from "../../models/tensors.ts";
import type { ExtractorConfig } from "./model.ts";
import type { Options } from "./options.ts";

const KEPT = "kept/";
const COPIED = /^(head\.(pair|distances|relations)|encoder\.|embedding|features$)/;

/** The copy, as a model with no tag head. */
export const keptHead = ({ config, tensors }: ModelData): ModelData => (
  { config, tensors: splitTensors(tensors, KEPT)[0] }
);

/** A base's own copy is passed on, less the relations that the corpus has begun to use. */
export function keptRelations({ unused }: ExtractorConfig, old?: ExtractorConfig): string[] {
  return (old?.kept ?? old?.labels ?? []).filter((label) => unused?.includes(label));
}

export const keepHeadPhase = singleStep<Example, Options>("keep-head", (state, { base }) => {
  const [config, old] = [configOf<ExtractorConfig>(state), continued<ExtractorConfig>(base)];
  const kept = keptRelations(config, old);
  if (!kept.length) return state;
  const head = old!.kept
    ? keptHead(base!).tensors
    : tensorsWhere(base!, (name) => COPIED.test(name));
  return { config: { ...config, kept }, tensors: { ...state.tensors, ...withPrefix(head, KEPT) } };
});
