/** Gives amounts of money the currency that is beside them, or above them in a record. */
import { type Draft, type Edge, Node } from "./draft.ts";
import { currenciesOf } from "./fold-quantities.ts";
import { MAX_NESTING } from "./limits.ts";
import { hintOf, type Predicate } from "./predicate.ts";
import { isBareNumber, type Measure } from "./quantity.ts";
import { unitNamed } from "./units.ts";

/** One Korean name may be a customer's, in a shop of any country. */
function isInKorean(node: Node): boolean {
  const values = node.outgoing.flatMap(({ object }) =>
    object instanceof Node ? object.outgoing.map(({ object }) => object) : [object]
  );
  return values.filter((value) => typeof value === "string" && /[가-힣]/.test(value)).length > 1;
}

export class Currencies {
  readonly #known = new Map<
    Node,
    { fields: ReturnType<typeof currenciesOf>; isMinor: boolean; isKorean: boolean }
  >();
  readonly #used = new Set<Edge>();

  #of(node: Node) {
    if (!this.#known.has(node)) {
      // Stripe's objects, which `livemode` or an `object` beside a prefixed id marks, count in cents.
      const has = (field: string, like = /^/) =>
        node.outgoing.some((edge) => edge.field === field && like.test(`${edge.object}`));
      const isMinor = has("livemode") ||
        has("object", /^[a-z_.]+$/) && has("id", /^[a-z]{2,4}_\w+$/) &&
          has("currency", /^[a-z]{3}$/);
      this.#known.set(node, {
        fields: currenciesOf(node),
        isMinor,
        isKorean: node.isRecord && isInKorean(node),
      });
    }
    return this.#known.get(node)!;
  }

  #find({ subject, words }: Edge): Measure | undefined {
    let node: Node | undefined = subject;
    for (let depth = 0; node && depth < MAX_NESTING; depth++) {
      const { fields, isMinor } = this.#of(node);
      const found = fields.get(words.join(" ")) ?? fields.get(words[0]) ??
        fields.get(words.at(-1)!) ??
        fields.get("") ?? fields.get("price") ?? fields.get("salary");
      if (found) {
        this.#used.add(found.edge);
        return { currency: found.code, isMinor };
      }
      node = node.label === undefined ? node.incoming[0]?.subject : undefined;
    }
  }

  /** A Korean record seldom names its currency. A small or fractional amount is not won. */
  #inWon({ subject, spelling, object }: Edge): Measure | undefined {
    const isWhole = /^-?[1-9]\d{3,}$|^([1-9]\d)?0$/.test(`${object}`.replaceAll(",", ""));
    const isKorean = /[가-힣]/.test(spelling) ||
      [subject, subject.incoming[0]?.subject].some((node) => node && this.#of(node).isKorean);
    return subject.label === undefined && isWhole && isKorean ? { currency: "KRW" } : undefined;
  }

  /** The edge's measure, with any currency. The unit of a price is what it is paid per. */
  measureOf(edge: Edge, predicate: Predicate): Measure | undefined {
    const { measure, object } = edge;
    const isAmount = isBareNumber(object) || /^\$\d/.test(`${object}`);
    const isMoney = predicate.unit ? predicate.unit === "cent" : hintOf(predicate) === "money" ||
      isAmount && this.#of(edge.subject).fields.has(edge.words.join(" "));
    // `HOUR` and `YEAR` are how schema.org gives a salary's period.
    const isRate = /^(HOUR|DAY|WEEK|MONTH|YEAR|HUR|WEE|MON|ANN)$/.test(measure?.unit ?? "");
    if (!measure?.currency && (!isAmount || !isMoney || (measure?.unit && !isRate))) return measure;
    const found = measure?.currency ? measure : this.#find(edge) ?? this.#inWon(edge);
    if (!measure?.unit) return found || measure ? { ...measure, ...found } : undefined;
    return {
      ...measure,
      ...found,
      unit: undefined,
      per: unitNamed(measure.unit)?.id ?? measure.unit,
    };
  }

  /** The currency fields that an amount now shows. */
  dropUsed(draft: Draft): void {
    for (const edge of this.#used) draft.drop(edge, "implied");
  }
}
