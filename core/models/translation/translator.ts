/** Translation a sentence at a time, as the models were trained. The space between them is kept. */
import type { ModelData } from "../../formats/model.ts";
import { applyEdits } from "../../text/edits.ts";
import { sentences } from "../../text/sentences.ts";
import { InputError } from "../errors.ts";
import type { Predictor } from "../library.ts";
import { loadPretrained } from "../pretrained/serving.ts";
import { write } from "../pretrained/writer.ts";
import {
  type Direction,
  directionsOf,
  isSame,
  prompter,
  requireScript,
  requireTranslates,
  type Trained,
} from "./directions.ts";

export interface Translation {
  text: string;
  from: string;
  to: string;
  beam?: number;
}

export interface Translator extends Predictor<Translation, { text: string }> {
  directions?: Direction[];
  /**
   * For each sentence up to `beam` translations, the best first. None for one that is missing, too
   * long or beyond the vocabulary, or whose translation never ends.
   */
  alternatives(
    texts: (string | undefined)[],
    from: string,
    to: string,
    beam: number,
    signal?: AbortSignal,
  ): Promise<string[][]>;
}

/** A translation that goes on for longer than this has lost its way. */
const mostTokens = (source: number) => 16 + 3 * source;

export async function loadTranslator(stored: ModelData): Promise<Translator> {
  requireTranslates(stored);
  const directions = await directionsOf(stored);
  const model = await loadPretrained(stored);
  const { tokeniser, outputTokeniser, settings } = model;
  const prompt = prompter(stored, tokeniser);

  function promptFor(from: string, to: string): number[] {
    if (isSame(from, to)) throw new InputError("to: must differ from `from`");
    if (directions && !directions.some(([a, b]) => isSame(a, from) && isSame(b, to))) {
      const known = directions.map((pair) => pair.join(" to ")).join(" and ");
      throw new InputError(`model: it translates ${known}, not ${from} to ${to}`);
    }
    // A trained model has learned whatever letters its corpus has.
    if (!directions) {
      requireScript(tokeniser, from, "from");
      requireScript(outputTokeniser, to, "to");
    }
    return prompt([from, to]);
  }
  const fits = (ids: number[]) => tokeniser.framed(ids).length <= settings.maxLength;

  /** A letter that the model cannot read would be lost without a trace. */
  function spell(sentence: string): number[] {
    return tokeniser.tokenise(sentence).map(({ id, start, end }) => {
      const source = sentence.slice(start, end);
      if (id !== tokeniser.unknown || !/[\p{L}\p{N}]/u.test(source)) return id;
      throw new InputError(`text: this model's vocabulary cannot spell "${source.slice(0, 20)}"`);
    });
  }

  function search(sources: number[][], beam: number, signal?: AbortSignal) {
    const end = [settings.tokens!.end];
    const requests = sources.map((ids) => ({
      text: ids,
      allowed: (tokens: number[]) => tokens.length >= mostTokens(ids.length) ? end : undefined,
    }));
    const longest = sources.reduce((most, { length }) => Math.max(most, length), 0);
    const generation = (stored.config as Trained).directions ? undefined : settings.generation;
    return write(model, requests, { beam, maxLength: mostTokens(longest) + 1, generation, signal });
  }

  return {
    directions,
    async alternatives(texts, from, to, beam, signal) {
      const prefix = promptFor(from, to);
      const usable = texts.map((text, index) => ({ index, ids: tokeniser.ids(text ?? "") }))
        .filter(({ ids }) => ids.length > 0 && !ids.includes(tokeniser.unknown!))
        .map(({ index, ids }) => ({ index, ids: [...prefix, ...ids] })).filter(({ ids }) =>
          fits(ids)
        );
      const results = texts.map((): string[] => []);
      const written = await search(usable.map(({ ids }) => ids), beam, signal);
      usable.forEach(({ index, ids }, at) =>
        results[index] = written[at]
          .filter(({ ended, tokens }) =>
            ended && tokens.length < mostTokens(ids.length) && !tokens.includes(tokeniser.unknown!)
          ).map(({ text }) => text.trim())
      );
      return results;
    },

    async predict(inputs, signal) {
      const parts = inputs.map(({ text, from, to, beam = 1 }) => {
        const prefix = promptFor(from, to);
        // A line such as `3.` or `---` needs no translating.
        return sentences(text).filter(({ start, end }) => /\p{L}/u.test(text.slice(start, end)))
          .map(({ start, end }) => {
            const ids = [...prefix, ...spell(text.slice(start, end))];
            if (fits(ids)) return { start, end, ids, beam, text: "" };
            throw new InputError(
              `text: the sentence at ${start} has ${ids.length} tokens; this model takes under ` +
                settings.maxLength,
            );
          });
      });
      for (const [beam, group] of Map.groupBy(parts.flat(), ({ beam }) => beam)) {
        const written = await search(group.map(({ ids }) => ids), beam, signal);
        group.forEach((part, index) => part.text = written[index][0].text.trim());
      }
      return inputs.map(({ text }, index) => ({ text: applyEdits(text, parts[index]) }));
    },
    close: () => model.serving.close(),
  };
}
