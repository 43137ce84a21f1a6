/** How one input is put to a model, and how what the model writes is read. */
import type { Chat, Message } from "../../models/pretrained/chat.ts";
import { plainFrame } from "../../models/pretrained/sequences.ts";
import type { LoadedPretrained } from "../../models/pretrained/serving.ts";
import type { Request } from "../../models/pretrained/writer.ts";
import { InputError } from "../task.ts";
import type { Input } from "./schemas.ts";

export interface Completion {
  request: Request;
  textOf(tokens: number[]): string;
}

function conversation({ system, history = [], text }: Input): Message[] {
  const instructions: Message[] = system ? [{ role: "system", content: system }] : [];
  return [...instructions, ...history, { role: "user", content: text }];
}

/** A word that goes on from a text is spelled with the space before it. */
function spaced(text: string, choice: string): string {
  const isJoined = /[\n\p{Ps}\p{Pi}]$/u.test(text) || /^[\s.,;:!?\p{Pe}\p{Pf}]/u.test(choice);
  return isJoined && !text.endsWith(" ") ? choice : ` ${choice.replace(/^ /, "")}`;
}

function continuations(spellings: number[][], end: number): Request["allowed"] {
  return (tokens) => {
    const open = spellings.filter((ids) => tokens.every((token, i) => ids[i] === token));
    return [...new Set(open.map((ids) => ids[tokens.length] ?? end))];
  };
}

export function completionFor(
  { settings, tokeniser, outputTokeniser }: LoadedPretrained,
  template: Chat | undefined,
  input: Input,
): Completion {
  const { text, choices, sampling } = input;
  const chat = input.raw ? undefined : template;
  if (!chat && (input.system || input.history?.length)) {
    const cause = template ? "it cannot go with raw" : "this model has no chat template";
    throw new InputError(`${input.system ? "system" : "history"}: ${cause}`);
  }
  const goesOn = !chat && settings.transformer.encoderLayers === 0;
  const seed = sampling?.seed ?? Math.floor(Math.random() * 2 ** 32);
  const request: Request = chat
    ? { text: chat(conversation(input)), frame: { before: [], after: [] }, seed }
    : {
      text: goesOn && choices ? text.replace(/ $/, "") : text,
      frame: plainFrame(tokeniser),
      seed,
    };
  if (!choices) return { request, textOf: (tokens) => tokeniser.decode(tokens, goesOn) };

  const spellings = choices.map((choice) =>
    goesOn ? tokeniser.continuation(spaced(text, choice)) : outputTokeniser.ids(choice)
  );
  return {
    request: { ...request, allowed: continuations(spellings, settings.tokens!.end) },
    // A choice is returned as it was sent, which its tokens may not spell exactly.
    textOf: (tokens) => choices[spellings.findIndex((ids) => String(ids) === String(tokens))],
  };
}
