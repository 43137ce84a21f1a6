/** Folds opening hours, however they are spread over fields, into one value. */
import { collapse, isValueNode } from "./collapse.ts";
import { parseClock, parseHours, parseWeekday } from "./dates.ts";
import { type Draft, type Edge, type Node, textOf } from "./draft.ts";
import { hasRole } from "./fields.ts";
import type { OpeningSpan } from "./value.ts";

export function foldHours(draft: Draft, node: Node): void {
  const [from, to] = [node.field("opens"), node.field("closes")];
  const [opens, closes] = [from, to].map((edge) => edge && parseClock(textOf(edge)!));
  const named = node.edges.filter(({ field }) => hasRole(field, "day"));
  const days = named.map((edge) => parseWeekday(textOf(edge)!) ?? -1);
  if (!from && !to && days.length > 0 && !days.includes(-1) && isValueNode(node)) {
    named[0].value = { type: "hours", spans: [{ days: [...new Set(days)].sort() }] };
    draft.absorb(named[0], named);
    return collapse(draft, node, named[0]);
  }
  if (!from || !opens || !closes || days.includes(-1)) return;
  if (named.length === 0 && !isValueNode(node)) return;
  const span = { days: [...new Set(days)].sort() };
  const isClosed = opens === "00:00" && closes === "00:00";
  draft.absorb(from, [to, ...named]);
  from.value = { type: "hours", spans: [isClosed ? span : { ...span, opens, closes }] };
  draft.respell(from, isClosed ? "closed on" : "opening hours");
  if (isClosed) { for (const link of node.links) draft.respell(link, from.spelling); }
  collapse(draft, node, from);
}

/** `{"mon": "09:00-17:00", "sun": "closed"}`. */
export function foldWeek(draft: Draft, node: Node): void {
  const { edges } = node;
  if (node.links.length === 0 || edges.length > 7) return;
  const open = edges.filter(({ object }) => !/^(closed|휴무)$/i.test(`${object}`));
  const spans = open.flatMap(({ field, object }) => {
    const day = parseWeekday(field);
    const [opens, closes, more] = `${object}`.split(/[-–~]/).map((time) => parseClock(time.trim()));
    return day !== undefined && opens && closes && !more ? [{ days: [day], opens, closes }] : [];
  });
  if (spans.length === 0 || spans.length < open.length) return;
  open[0].value = { type: "hours", spans };
  draft.absorb(open[0], edges);
  collapse(draft, node, open[0]);
}

/** A week's hours are one value, in which days with the same times are one span. */
export function joinHours(draft: Draft, node: Node): void {
  const hoursOf = ({ value, object, qualifiers }: Edge) => {
    const hours = value ?? (typeof object === "string" ? parseHours(object) : undefined);
    return hours?.type === "hours" && qualifiers.length === 0 ? hours.spans : [];
  };
  const timed = node.edges.filter((edge) => hoursOf(edge).length > 0);
  for (const edges of Map.groupBy(timed, ({ field }) => field).values()) {
    const byTimes = Map.groupBy(
      edges.flatMap(hoursOf),
      ({ opens, closes }) => `${opens} ${closes}`,
    );
    const spans = [...byTimes.values()].map((alike): OpeningSpan => (
      { ...alike[0], days: [...new Set(alike.flatMap(({ days }) => days))].sort() }
    ));
    edges[0].value = { type: "hours", spans: spans.sort((a, b) => a.days[0] - b.days[0]) };
    draft.absorb(edges[0], edges);
  }
}
