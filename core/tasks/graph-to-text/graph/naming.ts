/** Finds what to call the nodes that have no label: by a name, a title or an id among their fields. */
import pluralize from "pluralize";
import { FIELDS, wordOf } from "../guessing/english/dictionary.ts";
import { conceptsNamed } from "../lexicon/concepts.ts";
import { wordInDomain } from "../lexicon/domains.ts";
import { spellingKey } from "../lexicon/spelling.ts";
import { classNamed } from "../lexicon/values.ts";
import { type Draft, type Edge, isType, Node, textOf } from "./draft.ts";
import { hasRole, rankIn } from "./fields.ts";
import { dropEmptyNodes, isUuid } from "./housekeeping.ts";
import { classWords, isWord, parseConstant } from "./constants.ts";
import { parseName, parseValue, plainName } from "./literal.ts";
import { usualConcept } from "./predicate.ts";
import { scalarText } from "./quantity.ts";
import {
  classByFields,
  classOfNoun,
  domainsOfRecord,
  isNumberOf,
  isOfKind,
} from "./record-class.ts";
import type { Scalar } from "./value.ts";

const MAX_NAME = 80;
const THINGS = [FIELDS.artifact, FIELDS.group, FIELDS.location, FIELDS.object];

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

const KEYED =
  /^(.+?)(?: ?((?<![a-z])(?:id|uuid)|아이디)|( (?:number|code|reference|tag|key)| ?번호| ?코드)| name| title| ?명| ?이름)$/;

/** `2027-0003`, `AQ119` and `checkout-api` are what a thing is known by, though they are no names. */
const isCode = (text: string) => /^[!-~]+$/.test(text) && /\d|^([a-z]+|[A-Z]+)[-_.]/.test(text);
const isDate = ({ object }: Edge) => /^\d{4}[-./](0\d|1[0-2])(\D|$)/.test(`${object}`);

function keyed(edge: Edge): Keyed | undefined {
  if (edge.object instanceof Node || typeof edge.object === "boolean") return undefined;
  const key = edge.words.join(" ").toLowerCase();
  const [, stem, id, number] = KEYED.exec(key) ?? [];
  if (stem === undefined) return edge.subject.isRecord ? keyedByClass(edge, key) : undefined;
  const noun = !hasRole(spellingKey(stem), "not a thing's number") && nounOf([stem]);
  if (!noun) return undefined;
  // `loyalty_id` numbers a member, and no loyalty.
  const isNoun = isWord(stem.split(" ").at(-1)!) && !(id && conceptsNamed(edge.words).length > 0);
  const isName = !id && !number && edge.subject.isRecord && typeof edge.object === "string";
  if (!(classNamed(noun) || id && isNoun || isName && (isNoun || /^[가-힣 ]{2,}$/.test(stem)))) {
    return;
  }
  return { edge, noun, part: id ? "id" : number ? "number" : "name" };
}

/** `{dish: "Pad Thai"}` and `{invoice: "2027-0003"}`. */
function keyedByClass(edge: Edge, key: string): Keyed | undefined {
  const text = textOf(edge)!;
  const isClass = !hasRole(spellingKey(edge.words.at(-1)!), "not a class");
  // `backup_job` is a job, but `home_team` and `parent_company` have meanings of their own.
  const isCompound = edge === edge.subject.outgoing[0] && conceptsNamed(edge.words).length === 0 &&
    !hasRole(edge.words[0], "sides");
  const head = isClass && isCompound ? classOfNoun(key) : undefined;
  // A first field such as `establishment` names a thing, though the lexicon has no such class.
  const isThing = isClass && isCompound && /^\p{Lu}/u.test(text) && edge.words.length === 1 &&
    THINGS.includes(wordOf(key).field);
  const found = (isClass ? classNamed(key) : undefined) ??
    (head && !isOfKind(head.en, "person") || isThing ? { en: key } : undefined);
  if (!found || isDate(edge) || text.length > MAX_NAME || /^[A-Z]+(_[A-Z]+)+$/.test(text)) return;
  const isNumbered = typeof edge.object !== "number" || hasRole(edge.field, "identifier words") ||
    isOfKind(found.en, "ticket") || isOfKind(found.en, "request");
  if (!isNumbered || isOfKind(found.en, "record") && /^[a-z_]+$/.test(text)) return undefined;
  return { edge, noun: found.en, part: isCode(text) ? "number" : "name" };
}

/** The field that says whose record it is: a record's number, or else the first field. */
function ownField(
  node: Node,
  fields: Keyed[],
  isNamed: boolean,
  outer?: string,
): Keyed | undefined {
  // A `reference` that comes late is some other thing's.
  const id = node.field("id");
  const hasOwnId = id !== undefined && (id.field === "id" || id === node.edges[0]);
  const telling = new Set(fields.map(({ edge }) => edge));
  const first = node.edges.find((edge) =>
    !hasRole(edge.field, "id") && !isDate(edge) && (telling.has(edge) || edge.words.at(-1) !== "ID")
  );
  const isOwnName = ({ noun, part }: Keyed) =>
    part === "name" && !isOfKind(noun, "person") && !isOfKind(noun, "organisation");
  const isSuffixed = ({ edge }: Keyed) => KEYED.test(edge.words.join(" ").toLowerCase());
  return fields.find((field) =>
    !isNamed && field.part !== "name" && isOfKind(field.noun, "record") &&
    (isSuffixed(field) || field.edge === first) &&
    (!hasOwnId || (field.part === "number" && !outer))
  ) ?? fields.find((field) =>
    field.edge === first && !(isNamed && field.part === "name") && (!hasOwnId || isOwnName(field))
  );
}

/** What is paid or approved is not the customer or the car that a record starts with. */
function isDeal(draft: Draft, node: Node, noun: string): boolean {
  return node.edges.some((edge) => {
    const id = usualConcept(draft.predicate(edge))?.id ?? "";
    if (id === "cancelled" && isOfKind(noun, "vehicle")) return false;
    if (typeof edge.object === "boolean") return hasRole(spellingKey(id), "flags of a deal");
    return isOfKind(noun, "person") && /status$/.test(id) &&
      !hasRole(spellingKey(`${edge.object}`), "states of a person");
  });
}

/** Weighs the field that would name a record against what its other fields show it to be. */
function rootNoun(draft: Draft, node: Node, own: Keyed | undefined, isNamed: boolean) {
  const cued = classByFields(draft, node);
  // A job posting goes by its title, and any other record by a number.
  const isCuedDeal = isOfKind(cued, "record") && !isOfKind(cued, "job");
  // The `name` of a loan with no number may be the borrower's.
  const hasTitle = node.field("title") && own?.part === "name" &&
    own.edge !== node.field("title") &&
    !["person", "event", "record"].some((kind) => isOfKind(own.noun, kind));
  if (cued && isNumberOf(draft, node.edges[0], cued)) return cued;
  if (own === undefined || hasTitle) return isNamed && isCuedDeal ? undefined : cued;
  if (isOfKind(own.noun, "record")) {
    const isPersonal = isNamed && isOfKind(cued, "person");
    return isPersonal || cued?.endsWith(` ${own.noun}`) ? cued : own.noun;
  }
  if (isNamed || classOfNoun(own.noun) === undefined && own.part !== "name") return own.noun;
  // The hotel of a booking is not the booking.
  if (isCuedDeal || isOfKind(cued, "job") && isOfKind(own.noun, "organisation")) return cued;
  const isDone = ["event", "work"].some((kind) => isOfKind(own.noun, kind));
  return !isDone && classOfNoun(own.noun) && isDeal(draft, node, own.noun) ? undefined : own.noun;
}

/** The class that a node's keys suggest. */
function suggestedNoun(draft: Draft, node: Node, fields: Keyed[], isNamed: boolean) {
  const type = node.field("type");
  const typed = type && classWords(textOf(type)!);
  if (type && isType(type)) return classNamed(typed!)?.en ?? typed;
  const role = node.key && conceptsNamed(node.key)[0];
  // 기사 is a driver, though the class of that name is an article.
  const outer = (role?.object === "person" || node.isRecord && role?.id === "contact") &&
      !isOfKind(nounOf(node.key!), "person")
    ? "person"
    : node.key && nounOf(node.key);
  const isLine = /\b(item|line)$/.test(outer ?? "");
  if (outer && classOfNoun(outer) && !isLine) return outer;
  const own = ownField(node, fields, isNamed, outer);
  // Under `billing` or `shipping`, `customer_name` is still the customer's.
  if (outer) return own && (isLine || node.isListed) ? own.noun : outer;
  if (!own && typed && isOfKind(typed, "record")) return classOfNoun(typed)!.en;
  return node.isRecord && node.links.length === 0 ? rootNoun(draft, node, own, isNamed) : own?.noun;
}

/** "2021 Toyota Corolla". */
function vehicleName(node: Node): { edges: Edge[]; name: string } | undefined {
  const [year, make, model] = [
    node.edge("year", "modelyear"),
    node.edge("make"),
    node.edge("model"),
  ];
  if (!make || !model || [year, make, model].some((edge) => edge?.object instanceof Node)) return;
  const edges = year ? [year, make, model] : [make, model];
  return { edges, name: edges.map(textOf).join(" ") };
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
  // 청구번호 numbers a 청구, whatever its class is called.
  const own = /^([가-힣 ]{2,}?) ?(번호|코드)$/.exec(edge.words.join(" "))?.[1];
  const ko = /[가-힣]/.test(noun)
    ? noun
    : own && classNamed(own)?.en === noun
    ? own
    : wordInDomain(noun, domainsOfRecord(node)) ?? classOfNoun(noun)?.ko ?? noun;
  node.named = { source: id, value: { type: "numbered", noun: [noun, ko], id } };
  edge.names = true;
}

/** The fields that may number a node, the surest first. */
function idsOf(draft: Draft, node: Node, own: Keyed[]): Edge[] {
  const scalars = node.edges.filter(({ object }) => /string|number/.test(typeof object));
  const edgesOf = (wanted: Keyed["part"]) =>
    own.filter(({ part }) => part === wanted).map(({ edge }) => edge);
  return [
    ...[...edgesOf("number"), ...edgesOf("id")].filter((edge) =>
      edge === scalars[0] && !isUuid(textOf(edge)!) && !node.edge("number")
    ),
    ...edgesOf("number"),
    ...scalars.filter(({ field }) => hasRole(field, "id"))
      .sort((a, b) => rankIn(a.field, "id")! - rankIn(b.field, "id")!),
    ...edgesOf("id"),
    ...scalars.filter((edge) => node.isRecord && isNumberOf(draft, edge, node.noun ?? "")),
  ].filter((edge) => !/^(https?|urn):|^#\D/.test(textOf(edge)!));
}

/** A member of a list goes by its description, or by its first field of words: `{type: "airfare"}`. */
function caption(draft: Draft, node: Node): Edge | undefined {
  const { isListed, links, edges } = node;
  if (!isListed || links.length === 0) return undefined;
  const isShort = (edge?: Edge) =>
    typeof edge?.object === "string" && edge.object.length <= MAX_NAME / 2 &&
    !/[.!?]$/.test(edge.object);
  const isFlat = edges.length > 1 && edges.every(({ object }) => !(object instanceof Node));
  const isWords = (edge: Edge) =>
    !edge.value && parseValue(textOf(edge)!, false, draft.predicate(edge)).type === "name";
  return [node.field("description")].find(isShort) ??
    (isFlat ? edges.slice(0, 2).find((edge) => isShort(edge) && isWords(edge)) : undefined);
}

function nameNode(draft: Draft, node: Node): void {
  const fields = node.edges.flatMap((edge) => keyed(edge) ?? []);
  const vehicle = node.isRecord ? vehicleName(node) : undefined;
  const person = personalName(node);
  const named = node.field("name");
  // An album's `label` is not its name.
  const isOther = person?.edges.includes(named!) ||
    named?.field === "label" && node.isRecord && fields[0]?.edge === node.edges[0];
  // A `name` that comes late in a booking is its guest's.
  const isGuest = named && node.isRecord && node.edges.indexOf(named) > 0 &&
    node.links.length === 0 && isOfKind(classByFields(draft, node), "booking");
  const plain = isOther || isGuest ? undefined : named;
  const noun = node.noun = suggestedNoun(draft, node, fields, !!(plain ?? person)) ??
    (vehicle && "vehicle");
  const own = fields.filter((field) => field.noun === noun || noun?.endsWith(` ${field.noun}`));
  const name = plain ?? own.find(({ part }) => part === "name")?.edge;
  const whole = person ??
    (node.links.length > 0 || isOfKind(noun, "vehicle") ? vehicle : undefined);
  const ids = idsOf(draft, node, own);
  const id = noun ? ids.find((edge) => !isUuid(textOf(edge)!)) : undefined;
  const title = isOfKind(noun, "person") ? undefined : node.field("title");
  // The `name` of a booking is its guest's, and people know a ticket by its number.
  const goesById = id && isOfKind(noun, "record") &&
    !["job", "review", "offer"].some((kind) => isOfKind(noun, kind));
  const worded = title ?? node.field("handle");
  const captioned = noun && ids.length > 0 && !node.field("description")
    ? undefined
    : caption(draft, node);

  if (goesById && !node.given) number(node, id, noun!);
  else if (name && !goesById) {
    const edges = [node.field("honorific") ?? [], name].flat();
    const [first, last = ""] = edges.map(textOf);
    call(node, last.startsWith(first!) ? last : `${first} ${last}`.trim(), edges);
  } else if (whole && !goesById) call(node, whole.name, whole.edges);
  else if (node.given) call(node, node.given, []);
  else if (worded && node.isRecord && !noun && /^user ?name$/.test(worded.words.join(" "))) {
    number(node, worded, node.noun = "user");
  } else if (worded) call(node, textOf(worded)!, [worded]);
  else if (captioned) {
    const text = textOf(captioned)!;
    call(node, parseConstant(text, { ...draft.predicate(captioned), isColumn: true }) ?? text, [
      captioned,
    ]);
    node.noun = undefined;
  } else if (noun && ids.length > 0 && (id || node.incoming.length === 0)) {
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
  for (const node of blanks) nameNode(draft, node);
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
