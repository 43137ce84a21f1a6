import type { ModelData } from "../../formats/model.ts";
import type { DecodeOptions } from "../../nn/decoding/decode.ts";
import { type LoadedPretrained, loadPretrained } from "../../models/pretrained/serving.ts";
import { type Request, write } from "../../models/pretrained/writer.ts";
import { InputError, type Predictor } from "../task.ts";
import type { Input, Output } from "./schemas.ts";

function searchFor({ max_tokens = 64, beam = 1, sampling, choices }: Input): DecodeOptions {
  if (sampling && beam > 1) throw new InputError("beam: must be 1 with sampling");
  const { temperature, top_k: topK, top_p: topP } = sampling ?? {};
  return {
    beam,
    maxLength: choices ? Infinity : max_tokens,
    sampling: sampling && { seed: 0, temperature, topK, topP },
  };
}

/** Each choice's tokens, with the end token. */
function spell({ outputTokeniser, settings }: LoadedPretrained, choices: string[]): number[][] {
  return choices.map((choice) => [...outputTokeniser.ids(choice), settings.tokens!.end]);
}

function continuations(spellings: number[][]): Request["allowed"] {
  return (tokens) => {
    const open = spellings.filter((ids) => tokens.every((token, i) => ids[i] === token));
    return [...new Set(open.map((ids) => ids[tokens.length]))];
  };
}

/** Inputs that are searched alike, decoded together. */
async function completeAll(
  model: LoadedPretrained,
  inputs: Input[],
  options: DecodeOptions,
): Promise<Output[]> {
  const spellings = inputs.map(({ choices }) => choices && spell(model, choices));
  const requests = inputs.map(({ text, sampling }, i) => ({
    text,
    seed: sampling?.seed ?? Math.floor(Math.random() * 2 ** 32),
    allowed: spellings[i] && continuations(spellings[i]),
  }));
  return (await write(model, requests, options)).map(([{ text, tokens, ended }], i) => {
    // A choice is returned as it was sent, which its tokens may not spell exactly.
    const chosen = spellings[i]?.findIndex((ids) => String(ids.slice(0, -1)) === String(tokens));
    return { text: inputs[i].choices?.[chosen!] ?? text, stop: ended ? "end" : "length" };
  });
}

export async function loadCompleter(stored: ModelData): Promise<Predictor<Input, Output>> {
  const model = await loadPretrained(stored);
  return {
    async predict(inputs, signal) {
      const outputs: Output[] = [];
      const searches = inputs.map(searchFor);
      for (
        const indices of Map.groupBy(inputs.keys(), (i) => JSON.stringify(searches[i])).values()
      ) {
        const results = await completeAll(model, indices.map((i) => inputs[i]), {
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
      const result = completeAll(model, [input], {
        ...searchFor(input),
        signal: AbortSignal.any([left.signal, signal ?? left.signal]),
        onSettled: (_, tokens) => void (input.choices || settled.write(tokens).catch(() => {})),
      });
      const over = result.catch(() => {}).then(() => settled.close()).catch(() => {});
      let sent = "";
      try {
        for await (const tokens of readable) {
          // A character whose bytes have not all come yet reads as U+FFFD.
          const piece = model.tokeniser.decode(tokens).replace(/\ufffd+$/, "").slice(sent.length);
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
