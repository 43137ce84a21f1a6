/** Joins numbers to the fields that give their unit, currency, scale or other end. */
import { collapse, isValueNode, saysOnly } from "./collapse.ts";
import { type Draft, type Edge, isType, Node, textOf } from "./draft.ts";
import { hasRole, prefixOf } from "./fields.ts";
import { hintOf, parsePredicate } from "./predicate.ts";
import { isBareNumber, type Measure } from "./quantity.ts";
import { currencyCode, unitNamed } from "./units.ts";
import type { Scalar } from "./value.ts";

const STOCK = /^(quantity|stock)$|재고$|수량$/;

function measure(draft: Draft, edge: Edge, more: Measure, ...from: (Edge | undefined)[]): void {
  edge.measure = { ...edge.measure, ...more };
  draft.absorb(edge, from);
}

export function foldRating(draft: Draft, node: Node): void {
  const rating = node.field("rating");
  const { links } = node;
  const isRating = rating?.field === "ratingvalue" ||
    links.some(({ field }) => /(rating|평점)$/.test(field));
  if (!rating || !isRating) return;
  const scale = node.field("scale");
  if (isBareNumber(rating.object) && isBareNumber(scale?.object)) {
    measure(draft, rating, { outOf: `${Number(scale!.object) || textOf(scale)}` }, scale);
  }
  for (const edge of node.edges) if (edge.field === "worstrating") draft.drop(edge, "implied");
  if (links.length !== 1 || (!isValueNode(node) && node.field("name"))) return;
  for (const edge of node.edges.filter(({ field }) => /(count|reviews|votes)$/.test(field))) {
    if (edge.field === "count") draft.respell(edge, "rating count");
    draft.move(edge, links[0].subject);
  }
  collapse(draft, node, rating);
}

/** What `salary_min` and `lowPrice` are an end of. For a bare `min`, "". */
function endOf({ words, field }: Edge, end: "min" | "max"): string | undefined {
  if (hasRole(field, end)) return "";
  return prefixOf(words, end) ?? (hasRole(words[0], end) ? words.slice(1).join(" ") : undefined);
}

function foldRanges(draft: Draft, node: Node): void {
  const numbers = node.edges.filter(({ object, measure }) =>
    isBareNumber(object) && !measure?.ends
  );
  const [mins, maxes] = (["min", "max"] as const).map((end) =>
    new Map(numbers.map((edge) => [endOf(edge, end), edge]))
  );
  const isMoney = node.links.some((link) => hintOf(draft.predicate(link)) === "money");
  for (const stem of new Set([...mins.keys(), ...maxes.keys()])) {
    const [min, max] = [mins.get(stem), maxes.get(stem)];
    if (stem === undefined) continue;
    // A day's lowest and highest temperatures are two facts, and a salary's are one.
    const isRange = stem === ""
      ? !node.field("amount") && node.links.length > 0 &&
        (isValueNode(node) || node.edges.every((edge) => isPartOfRange(edge, isMoney)))
      : min && max && hintOf(parsePredicate(stem)) === "money";
    if (!isRange) continue;
    const edge = (min ?? max)!;
    measure(draft, edge, { ends: [min?.object as Scalar, max?.object as Scalar] }, max);
    draft.respell(edge, stem || "value");
  }
}

const isPartOfRange = ({ field }: Edge, isMoney: boolean) =>
  (isMoney || !/^(low|high)$/.test(field)) &&
  (["min", "max", "unit", "currency", "period"] as const).some((role) => hasRole(field, role));

/** `weight_unit` goes with `weight`, and a bare `unit` with the node's value. */
function foldUnits(draft: Draft, node: Node, main?: Edge): void {
  const byKey = new Map(node.edges.map((edge) => [edge.words.join(" "), edge]));
  for (const unit of node.edges) {
    const prefix = prefixOf(unit.words, "unit");
    const edge = prefix === "" ? main ?? node.field("measured") : byKey.get(prefix!);
    if (!edge || edge.object instanceof Node || typeof unit.object !== "string") continue;
    if (isBareNumber(unit.object) && !unitNamed(unit.object)) continue;
    if (!isBareNumber(edge.object) && !isValueNode(node)) continue;
    // Of a code and a text, the one that is known is kept. C62 is the code for "one".
    const known = edge.measure?.unit;
    const isKept = known && (unitNamed(known) || unit.field === "unitcode") ||
      /^(C62|H87)$/.test(unit.object);
    const currency = /^[A-Z]{3}$/.test(unit.object) && !unitNamed(unit.object) &&
      currencyCode(unit.object);
    measure(
      draft,
      edge,
      currency ? { currency } : isKept ? {} : { unit: unit.object.trim() },
      unit,
    );
  }
}

/** In `{width, height, unit}`, the unit is that of every number. */
function shareUnit(draft: Draft, node: Node): void {
  const unit = node.field("unit");
  if (!unit || isBareNumber(unit.object)) return;
  // A stock record's unit is that of all its quantities.
  const stocks = node.edges.filter(({ object, words, measure }) =>
    isBareNumber(object) && !measure && words.some((word) => STOCK.test(word))
  );
  if (/^\p{L}{1,8}$/u.test(textOf(unit)!)) {
    for (const edge of stocks) measure(draft, edge, { unit: textOf(unit) }, unit);
  }
  const numbers = node.edges.filter((edge) => edge !== unit);
  if (unit.isGone || !unitNamed(textOf(unit)!) || node.links.length === 0) return;
  if (
    !numbers.every((edge) => isBareNumber(edge.object) && hintOf(draft.predicate(edge)) === "count")
  ) return;
  for (const edge of numbers) measure(draft, edge, { unit: textOf(unit) }, unit);
}

export function foldQuantity(draft: Draft, node: Node): void {
  foldRanges(draft, node);
  const isValue = isValueNode(node);
  const price = isValue ? node.edges.find(({ field }) => field === "price") : undefined;
  const main = node.field("amount") ?? price;
  foldUnits(draft, node, main);
  shareUnit(draft, node);
  if (!main || main.object instanceof Node) return;

  const [currency, period] = [currenciesOf(node).values().next().value, node.field("period")];
  const parts = [main, currency?.edge, period];
  if (
    currency &&
    (isValue || main.field === "value" || node.edges.every((edge) => parts.includes(edge)))
  ) {
    measure(draft, main, { currency: currency.code }, currency.edge);
    const per = period && unitNamed(textOf(period)!.toLowerCase());
    if (per?.per) measure(draft, main, { per: per.id }, period);
  }
  if (node.types.some((type) => /^(propertyvalue|locationfeature)/.test(type))) return;
  if (!isValue && (!saysOnly(node, main) || node.edges.some(isType))) return;
  for (const link of node.links) {
    if (link.field === "pricespecification") draft.respell(link, "price");
  }
  collapse(draft, node, main);
}

interface Currency {
  edge: Edge;
  code: string;
}

/** A node's currency fields, by what their keys start with: "salary" for `salaryCurrency`. */
export function currenciesOf(node: Node): Map<string, Currency> {
  const found = new Map<string, Currency>();
  for (const edge of node.edges) {
    const prefix = typeof edge.object === "string" ? prefixOf(edge.words, "currency") : undefined;
    // A country's currency, by name, is not that of every amount about the country.
    const isCode = prefix !== undefined &&
      (node.label === undefined || /^[A-Z]{3}$/.test(textOf(edge)!));
    const code = isCode && currencyCode(textOf(edge)!);
    if (code) found.set(prefix, { edge, code });
  }
  return found;
}
