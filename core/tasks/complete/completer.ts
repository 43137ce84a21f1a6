import type { ModelData } from "../../formats/model.ts";
import { loadChat } from "../../models/pretrained/chat.ts";
import { type LoadedPretrained, loadPretrained } from "../../models/pretrained/serving.ts";
import { write, type WriteOptions } from "../../models/pretrained/writer.ts";
import { InputError, type Predictor } from "../task.ts";
import { type Completion, completionFor } from "./completion.ts";
import type { Input, Output } from "./schemas.ts";

/** What a request leaves out comes from the model. Its settings for free text do not bind choices. */
function searchFor({ settings }: LoadedPretrained, input: Input): WriteOptions {
  const generation = input.choices ? undefined : settings.generation;
  const sampling = input.sampling ?? (generation?.samples && !input.beam ? {} : undefined);
  const beam = input.beam ?? (sampling ? 1 : generation?.beam ?? 1);
  if (sampling && beam > 1) throw new InputError("beam: must be 1 with sampling");
  return {
    beam,
    maxLength: input.choices ? Infinity : input.max_tokens,
    generation,
    sampling: sampling && {
      seed: 0,
      temperature: sampling.temperature ?? generation?.temperature,
      topK: sampling.top_k ?? generation?.topK,
      topP: sampling.top_p ?? generation?.topP,
    },
  };
}

/** Inputs that are searched alike, decoded together. */
async function completeAll(
  model: LoadedPretrained,
  completions: Completion[],
  options: WriteOptions,
): Promise<Output[]> {
  const written = await write(model, completions.map(({ request }) => request), options);
  return written.map(([{ tokens, ended }], i) => (
    { text: completions[i].textOf(tokens), stop: ended ? "end" : "length" }
  ));
}

export async function loadCompleter(stored: ModelData): Promise<Predictor<Input, Output>> {
  const model = await loadPretrained(stored);
  const chat = model.settings.turn && await loadChat(stored, model.tokeniser);
  return {
    async predict(inputs, signal) {
      const outputs: Output[] = [];
      const searches = inputs.map((input) => searchFor(model, input));
      const completions = inputs.map((input) => completionFor(model, chat, input));
      for (
        const indices of Map.groupBy(inputs.keys(), (i) => JSON.stringify(searches[i])).values()
      ) {
        const results = await completeAll(model, indices.map((i) => completions[i]), {
          ...searches[indices[0]],
          signal,
        });
        indices.forEach((index, i) => outputs[index] = results[i]);
      }
      return outputs;
    },

    async *stream(input, signal) {
      const left = new AbortController();
      const { readable, writable } = new TransformStream<number[], number[]>({}, {}, {
        highWaterMark: Infinity,
      });
      const settled = writable.getWriter();
      const completion = completionFor(model, chat, input);
      const result = completeAll(model, [completion], {
        ...searchFor(model, input),
        signal: AbortSignal.any([left.signal, signal ?? left.signal]),
        onSettled: (_, tokens) => void (input.choices || settled.write(tokens).catch(() => {})),
      });
      const over = result.catch(() => {}).then(() => settled.close()).catch(() => {});
      let sent = "";
      try {
        for await (const tokens of readable) {
          // A character whose bytes have not all come yet reads as U+FFFD.
          const piece = completion.textOf(tokens).replace(/\ufffd+$/, "").slice(sent.length);
          sent += piece;
          if (piece) yield piece;
        }
        const [output] = await result;
        if (output.text.length > sent.length) yield output.text.slice(sent.length);
        return output;
      } finally {
        left.abort();
        await over;
      }
    },

    close: () => model.serving.close(),
  };
}
