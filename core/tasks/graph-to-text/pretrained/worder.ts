/** A fine-tuned pretrained model at work: it writes freely, and only what reads back right is kept. */
import type { ModelData } from "../../../formats/model.ts";
import { loadPretrained } from "../../../models/pretrained/serving.ts";
import { write } from "../../../models/pretrained/writer.ts";
import type { Passage, Worder } from "../describe.ts";
import { readFaults } from "../faithfulness.ts";
import type { Entity, Fact } from "../graph/graph.ts";
import { type LanguageCode } from "../languages.ts";
import { LANGUAGES } from "../wording/languages.ts";
import { loadLexicon } from "../learning/lexicon.ts";
import { Licences } from "../wording/licences.ts";
import type { Phrase, Sentence } from "../realising/phrase.ts";
import { Prompter } from "./prompt.ts";
import { ReadBack } from "./read-back.ts";
import { stretchFor } from "./restore.ts";

/** The quick search comes first, and the wide one only for what it got wrong. */
const BEAMS = [1, 4];
const TOKENS_PER_FACT = 40;

export async function loadPretrainedWorder(model: ModelData): Promise<Worder> {
  const { language: code } = model.config as { language: LanguageCode };
  const language = LANGUAGES[code];
  const reader = await language.reader();
  const lexicon = await loadLexicon(model.tensors.lexicon);
  const licences = new Licences(language, lexicon);
  const readBack = new ReadBack(language, reader, lexicon);
  const loaded = await loadPretrained(model);
  const { transformer, maxLength } = loaded.settings;
  const prompter = new Prompter(language, loaded.tokeniser, transformer.encoderLayers > 0);

  /** The text with each entity's first mention, and each disguised one, spelled as it was given. */
  function sentenceOf(
    text: string,
    shown: Fact[],
    real: Map<Entity, Entity>,
    { facts, context }: Passage,
  ): Sentence | undefined {
    const spans = reader.mentions(text, shown);
    if (new Set(spans.map(({ entity }) => entity)).size < real.size) return undefined;
    const cast = licences.cast(facts, context.kinds);
    const named = new Set<Entity>();
    const rest: Phrase[] = [];
    let [at, written] = [0, ""];
    for (const [index, { entity, start, end }] of spans.entries()) {
      const own = real.get(entity)!;
      if (named.has(entity) && own === entity) continue;
      named.add(entity);
      const fact = shown.find((fact) => fact.subject === entity || fact.object === entity)!;
      const spelled = language.spell(own, fact);
      // It may not reach into another entity's mention.
      const room = text.slice(at, spans[index + 1]?.start);
      const mention = { start: start - at, end: end - at };
      const { from, to, isExact } = stretchFor(room, mention, spelled, own.value.type === "date");
      // A common noun keeps its lower case.
      const name = isExact && cast.get(own)?.common ? room.slice(from, to) : spelled;
      rest.push(room.slice(0, from), { filler: { entity: own, text: name }, form: "bare" });
      written += room.slice(0, from) + name;
      at += to;
    }
    // Putting names back can leave a word of the model's spelling behind.
    const { invented } = readFaults(language, reader, written + text.slice(at), facts);
    rest.push(text.slice(at).replace(/\.$/, ""));
    return invented.length > 0 ? undefined : [{ subject: facts[0].subject, lead: "free", rest }];
  }

  async function attempt(passages: Passage[], signal?: AbortSignal) {
    const tries = passages.map((passage) => {
      const { facts, real } = prompter.disguise(passage.facts);
      const best = { doubts: Infinity, sentence: undefined as Sentence | undefined };
      return { passage, facts, real, ids: prompter.ids(facts), best };
    });
    for (const beam of BEAMS) {
      const open = tries.filter(({ best, ids }) => best.doubts > 0 && 2 * ids.length < maxLength);
      if (open.length === 0) break;
      const longest = Math.max(
        ...open.map(({ facts, ids }) => TOKENS_PER_FACT * facts.length + ids.length / 2),
      );
      const found = await write(loaded, open.map(({ ids }) => ({ text: ids })), {
        beam,
        maxLength: Math.ceil(longest),
        signal,
      });
      open.forEach(({ passage, facts, real, best }, index) => {
        for (const { text } of found[index].filter(({ ended }) => ended)) {
          const plain = text.trim().normalize("NFC");
          const { isWrong, doubts } = readBack.read(plain, facts);
          const sentence = isWrong || doubts >= best.doubts
            ? undefined
            : sentenceOf(plain, facts, real, passage);
          if (sentence) Object.assign(best, { doubts, sentence });
        }
      });
    }
    // One doubt is most often a paraphrase that the corpus never showed; two in one text seldom are.
    return tries.map(({ best, facts }) =>
      best.doubts <= (facts.length > 1 ? 1 : 0) ? [best.sentence!] : undefined
    );
  }

  return {
    retriesInHalves: true,
    knows: ({ predicate }) => lexicon.predicates.has(predicate.key),
    takes: (facts) => facts.filter(({ object }) => object.value.type !== "flag"),
    word: attempt,
    close: () => loaded.serving.close(),
  };
}
