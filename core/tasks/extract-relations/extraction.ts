/** Gathers one text's readings into entities, and triples that come once each. */
import type { Span } from "../../formats/relations/example.ts";
import { isAsserted } from "../../models/relations/assertion.ts";
import { SAME_THING } from "../../models/relations/names.ts";
import { sentences } from "../../text/sentences.ts";
import { InputError } from "../task.ts";
import { broadener } from "./broader.ts";
import { joinMentions } from "./coreference.ts";
import type { ExtractorConfig } from "./model.ts";
import type { Mention, Reading } from "./reading.ts";
import { Conditions } from "./rules/conditions.ts";
import type { Input, Output } from "./schemas.ts";

interface Link {
  head: Mention;
  tail: Mention;
  predicate: string;
  score: number;
}

/** The least score at which two names are joined. A wrong join gives one's facts to the other. */
const MIN_ALIAS_SCORE = 0.8;

export class Extraction {
  readonly sentences: Span[];
  readonly #mentions: Mention[] = [];
  readonly #links: Link[] = [];
  readonly #conditions: Conditions;
  /** For each relation, the least logit that is kept. */
  readonly #least: number[];
  readonly #broaden: (logits: Float32Array) => void;

  constructor(private readonly config: ExtractorConfig, own: Conditions, readonly input: Input) {
    const { text, rules, relations, min_score = config.threshold } = input;
    const unknown = relations?.find((name) => !config.labels.includes(name));
    if (unknown !== undefined) {
      throw new InputError(
        `relations: the model has no "${unknown}"; it has ${JSON.stringify(config.labels)}`,
      );
    }
    this.sentences = sentences(text);
    this.#conditions = rules === undefined ? own : new Conditions(rules, config);
    this.#broaden = broadener(config, min_score);
    this.#least = config.labels.map((label) => {
      const isWanted = relations?.includes(label) ?? true;
      const score = label === SAME_THING ? MIN_ALIAS_SCORE : isWanted ? min_score : 1;
      return Math.log(score / (1 - score));
    });
  }

  /** Takes the windows in order. Overlapping ones may find a thing twice. */
  add({ mentions, pairs }: Reading): void {
    for (const mention of mentions) {
      if (mention.start >= (this.#mentions.at(-1)?.end ?? 0)) this.#mentions.push(mention);
    }
    for (const { head, tail, logits } of pairs) {
      this.#broaden(logits);
      logits.forEach((logit, label) => {
        if (logit < this.#least[label]) return;
        const predicate = this.config.labels[label];
        if (!this.#conditions.allows(predicate, head.type, tail.type)) return;
        this.#links.push({ head, tail, predicate, score: 1 / (1 + Math.exp(-logit)) });
      });
    }
  }

  result(): Output {
    const mentions = this.#mentions;
    const keyOf = ({ start, end }: Span) => `${start} ${end}`;
    const places = new Map(mentions.map((mention, index) => [keyOf(mention), index]));
    const links = this.#links.flatMap((link) => {
      const [head, tail] = [link.head, link.tail].map((mention) => places.get(keyOf(mention)));
      return head === undefined || tail === undefined ? [] : { ...link, head, tail };
    });
    const fullest = joinMentions(
      mentions,
      links.filter(({ predicate }) => predicate === SAME_THING).map((
        { head, tail },
      ) => [head, tail]),
    );
    let at = 0;
    const sentenceOf = mentions.map(({ start }) => {
      while (this.sentences[at].end <= start) at++;
      return this.sentences[at];
    });

    const triples = new Map<string, Output["triples"][number]>();
    for (const { predicate, score, ...link } of links) {
      const [head, tail] = [fullest[link.head], fullest[link.tail]];
      const key = `${head} ${tail} ${predicate}`;
      if (head === tail || predicate === SAME_THING) continue;
      if (score <= (triples.get(key)?.score ?? 0)) continue;
      const evidence = sentenceOf[Math.max(link.head, link.tail)];
      const mustAssert = this.config.asserted?.includes(predicate);
      if (
        mustAssert &&
        !isAsserted(this.input.text, evidence, mentions[link.head], mentions[link.tail])
      ) {
        continue;
      }
      const [subject, object] = [head, tail].map((index) =>
        mentions[index].text.replace(/\s+/g, " ")
      );
      triples.set(key, { subject, predicate, object, score, head, tail, evidence });
    }
    const entities = mentions.map(({ text, type, start, end, score }, index) => (
      { text, type, start, end, score, entity: fullest[index] }
    ));
    return { entities, triples: [...triples.values()] };
  }
}
