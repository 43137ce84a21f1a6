/** Finds what to call the nodes that have no label: by a name, a title or an id among their fields. */
import pluralize from "pluralize";
import { isA } from "../lexicon/kinds.ts";
import { spellingKey } from "../lexicon/spelling.ts";
import { classNamed } from "../lexicon/values.ts";
import { type Draft, type Edge, isType, Node, textOf } from "./draft.ts";
import { hasRole, rankIn } from "./fields.ts";
import { dropEmptyNodes, isUuid } from "./housekeeping.ts";
import { classWords, parseName, plainName } from "./literal.ts";
import { usualConcept } from "./predicate.ts";
import { scalarText } from "./quantity.ts";
import type { Scalar } from "./value.ts";

/** A class that is not listed goes by its last word. */
const classOf = (noun = "") => classNamed(noun) ?? classNamed(noun.split(" ").at(-1)!);
const isOfKind = (noun: string | undefined, kind: string) => isA(classOf(noun)?.kind, kind);

function nounOf(words: string[]): string | undefined {
  const plain = words.join(" ").replace(/ ?(list|목록|정보|내역)$/, "");
  const singular = pluralize.singular(plain);
  if (!/^\p{L}/u.test(singular) || hasRole(spellingKey(singular), "wrapper")) return undefined;
  return (classNamed(singular) ?? classNamed(plain))?.en ?? singular;
}

/** A field such as `order_id` or `상품명`, which may be the node's own or another thing's. */
interface Keyed {
  edge: Edge;
  noun: string;
  part: "id" | "number" | "name";
}

function keyed(edge: Edge): Keyed | undefined {
  const [, stem, id, number] =
    /^(.+?)(?: ?((?<![a-z])(?:id|uuid)|아이디)|( (?:number|no|num|code|ref|reference)| ?번호| ?코드)| name| title| ?명| ?이름)$/
      .exec(edge.words.join(" ").toLowerCase()) ?? [];
  const noun = stem && !hasRole(spellingKey(stem), "not a thing's number") && nounOf([stem]);
  if (!noun || !(id || classNamed(noun)) || typeof edge.object === "boolean") return undefined;
  return { edge, noun, part: id ? "id" : number ? "number" : "name" };
}

/** The class that a node's keys suggest. */
function suggestedNoun(node: Node, fields: Keyed[], isNamed: boolean): string | undefined {
  const type = node.field("type");
  const typed = type && classWords(textOf(type)!);
  if (type && isType(type)) return classNamed(typed!)?.en ?? typed;
  const outer = node.key && nounOf(node.key);
  if (outer && classOf(outer) && !/\b(item|line)$/.test(outer)) return outer;
  const hasOwnId = node.field("id") !== undefined;
  const first = node.edges.find(({ field }) => !hasRole(field, "id"));
  const own =
    fields.find(({ noun, part }) =>
      !isNamed && part !== "name" && isOfKind(noun, "record") &&
      (!hasOwnId || (part === "number" && !outer))
    ) ?? fields.find(({ edge, noun, part }) =>
      edge === first && (part === "name" ? !isNamed : true) &&
      (!hasOwnId ||
        (part === "name" && !isOfKind(noun, "person") && !isOfKind(noun, "organisation")))
    );
  // Under `billing` or `shipping`, `customer_name` is still the customer's.
  if (own && (!outer || /\b(item|line)$/.test(outer) || outer === own.noun)) return own.noun;
  return outer ?? (typed && isOfKind(typed, "record") ? classOf(typed)!.en : undefined);
}

function personalName(node: Node): { edges: Edge[]; name: string } | undefined {
  const [given, middle, family] = (["given name", "middle name", "family name"] as const).map((
    role,
  ) => node.field(role));
  if (!given || (!family && given.field === "이름")) return undefined;
  const edges = [given, middle, family].filter((edge) => edge !== undefined);
  const isKorean = edges.every((edge) => /^[가-힣]+$/.test(textOf(edge)!));
  return {
    edges,
    name: isKorean ? edges.toReversed().map(textOf).join("") : edges.map(textOf).join(" "),
  };
}

function call(node: Node, name: string, edges: Edge[]): void {
  node.named = { source: name, value: edges.length > 0 ? plainName(name) : parseName(name, false) };
  for (const edge of edges) edge.names = true;
}

function number(node: Node, edge: Edge, noun: string): void {
  const id = scalarText(edge.object as Scalar).trim();
  if (id.toLowerCase().startsWith(`${noun} `)) return call(node, id, [edge]);
  const ko = (classNamed(noun) ?? classOf(noun))?.ko ?? noun;
  node.named = { source: id, value: { type: "numbered", noun: [noun, ko], id } };
  edge.names = true;
}

function nameNode(node: Node): void {
  const fields = node.edges.filter(({ object }) => !(object instanceof Node)).flatMap((edge) =>
    keyed(edge) ?? []
  );
  const person = personalName(node);
  const plain = person?.edges.includes(node.field("name")!) ? undefined : node.field("name");
  const noun = node.noun = suggestedNoun(node, fields, !!(plain ?? person));
  const own = fields.filter((field) => field.noun === noun || noun?.endsWith(` ${field.noun}`));
  const name = plain ?? own.find(({ part }) => part === "name")?.edge;
  const ids = [
    ...own.filter(({ part }) => part === "number").map(({ edge }) => edge),
    ...node.edges.filter(({ field, object }) =>
      hasRole(field, "id") && /string|number/.test(typeof object)
    )
      .sort((a, b) => rankIn(a.field, "id")! - rankIn(b.field, "id")!),
    ...own.filter(({ part }) => part === "id").map(({ edge }) => edge),
  ].filter((edge) => !/^(https?|urn):|^#\D/.test(textOf(edge)!));
  const id = noun ? ids.find((edge) => !isUuid(textOf(edge)!)) : undefined;
  const title = isOfKind(noun, "person") ? undefined : node.field("title");
  // The `name` of a booking is its guest's, and people know a ticket by its number.
  const goesById = id && isOfKind(noun, "record") &&
    !["job", "review", "offer"].some((kind) => isOfKind(noun, kind));
  const worded = title ?? node.field("handle");

  if (goesById && !node.given) number(node, id, noun!);
  else if (name && !goesById) call(node, textOf(name)!, [name]);
  else if (person && !goesById) call(node, person.name, person.edges);
  else if (node.given) call(node, node.given, []);
  else if (worded) call(node, textOf(worded)!, [worded]);
  else if (noun && ids.length > 0 && (id || node.incoming.length === 0)) {
    number(node, id ?? ids[0], noun);
  }
}

/** An offer or a page that has the name of what it belongs to is no second thing of that name. */
function repeatsOwner(draft: Draft, node: Node): boolean {
  const [link] = node.links;
  const owner = link?.subject.named?.source ?? link?.subject.label;
  return owner !== undefined && link.subject !== node && node.named?.source === owner &&
    !!(usualConcept(draft.predicate(link))?.group || isOfKind(node.noun, "record"));
}

export function nameNodes(draft: Draft): void {
  const { blanks } = draft;
  blanks.forEach(nameNode);
  for (const node of blanks) {
    // In `{"object": "charge", "id": …}`, the name now says what it is.
    const type = node.named?.value.type === "numbered" && node.field("type");
    if (type && type.field === "object" && textOf(type) === node.noun) draft.drop(type, "implied");
  }
  for (const node of blanks.filter((node) => repeatsOwner(draft, node))) {
    node.named = undefined;
    for (const edge of node.edges) if (edge.names) draft.drop(edge, "housekeeping");
  }
  for (const edge of draft.edges) {
    const { named, label } = edge.subject;
    if (edge.isGone || edge.names || !named || label || typeof edge.object !== "string") continue;
    const isRepeat = edge.object.trim() === named.source &&
      usualConcept(draft.predicate(edge))?.topic === "naming";
    const isId = /(id|identifier)$/.test(edge.field);
    if (isRepeat || (isId && isUuid(edge.object))) draft.drop(edge, "housekeeping");
  }
  dropEmptyNodes(draft);
}
