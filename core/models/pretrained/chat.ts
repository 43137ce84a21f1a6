/** Chat templates: how a model that was tuned on conversations is shown one. */
import { UnreadableFile } from "../../formats/errors.ts";
import type { ModelData } from "../../formats/model.ts";
import type { Frame, Tokeniser } from "../../text/tokenisers/tokeniser.ts";
import { InputError } from "../errors.ts";
import { parseJson } from "./model.ts";

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

/** The ids of a conversation. Unless it is `closed`, they lead up to the assistant's next turn. */
export type Chat = (messages: Message[], closed?: boolean) => number[];

type Files = Pick<ModelData, "tensors">;

async function settingsIn({ tensors }: Files, name: string): Promise<Record<string, unknown>> {
  const file = tensors[`file/${name}`];
  return file ? parseJson(name, await file.read()) as Record<string, unknown> : {};
}

/** Undefined for a model that has no template. */
export async function loadChat(model: Files, tokeniser: Tokeniser): Promise<Chat | undefined> {
  const settings = {
    ...await settingsIn(model, "special_tokens_map.json"),
    ...await settingsIn(model, "tokenizer_config.json"),
  };
  const file = model.tensors["file/chat_template.jinja"];
  const given = file ? new TextDecoder().decode(await file.read()) : settings.chat_template;
  const source = Array.isArray(given)
    ? given.find(({ name }) => name === "default")?.template
    : given;
  if (!source) return undefined;

  const template = new (await import("@huggingface/jinja")).Template(source);
  const tokens = Object.entries(settings).filter(([name]) => /^[a-z]{3}_token$/.test(name))
    .map(([name, token]) => [name, (token as { content?: string })?.content ?? token ?? ""]);
  return (messages, closed = false) =>
    tokeniser.templated((quote) => {
      try {
        return template.render({
          ...Object.fromEntries(tokens),
          messages: messages.map(({ role, content }) => ({ role, content: quote(content) })),
          add_generation_prompt: !closed,
          // Qwen3 would otherwise think aloud for hundreds of tokens before it answers.
          enable_thinking: false,
        });
      } catch (cause) {
        throw new InputError(`the model's chat template says: ${(cause as Error).message}`);
      }
    });
}

/** How many ids two lists start with alike. */
const shared = (a: number[], b: number[]) => Math.max(0, a.findIndex((id, i) => id !== b[i]));

/**
 * What a template puts around a lone question, and after the answer to it. Both are found by
 * comparing two conversations that differ in one word.
 */
export async function readTurn(
  model: Files,
  tokeniser: Tokeniser,
): Promise<{ turn: Frame; closing: number[] } | undefined> {
  function frameOf(ids: (word: string) => number[]): Frame {
    const [one, other] = ["x", "q"].map(ids);
    const after = one.slice(one.length - shared(one.toReversed(), other.toReversed()));
    return { before: one.slice(0, shared(one, other)), after };
  }
  try {
    const chat = await loadChat(model, tokeniser);
    const asked = (content: string): Message[] => [{ role: "user", content }];
    return chat && {
      turn: frameOf((word) => chat(asked(word))),
      closing: frameOf((content) =>
        chat([...asked("?"), { role: "assistant", content }], true)
      ).after,
    };
  } catch (cause) {
    throw new UnreadableFile(`chat_template cannot be used: ${(cause as Error).message}`);
  }
}
