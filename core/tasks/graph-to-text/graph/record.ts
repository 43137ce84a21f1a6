/** Adds a JSON record to a draft. JSON-LD's keywords are understood, with no context expanded. */
import type { Input } from "../schemas.ts";
import { type Draft, type Node, type Reason, TYPE } from "./draft.ts";
import { languageOfInput, preferredTag } from "../languages.ts";
import { SCHEMA_TERM } from "./constants.ts";
import { RESOURCE } from "./literal.ts";
import { plainText } from "./markup.ts";
import { hintOf, takesAddress } from "./predicate.ts";
import { isEmpty } from "./triples.ts";
import type { Scalar } from "./value.ts";

type Json = Record<string, unknown>;

/** Where a value hangs: on which node, under which key, and whether in JSON-LD. */
interface Place {
  parent?: Node;
  key?: string;
  isLinked?: boolean;
  isReversed?: boolean;
  isListed?: boolean;
}

const LINK = /^(https?:\/\/|\.{0,2}\/|#\D|_:|[\w-]+\.[a-z]{2,4}\/)\S+$|^\S+\.html?$/;

const isObject = (value: unknown): value is Json =>
  value instanceof Object && !Array.isArray(value);
const isLeaf = (value: unknown) => !(value instanceof Object) || Object.keys(value).length === 0;
const below = (pointer: string, key: string) =>
  `${pointer}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
const tagOf = (value: unknown) =>
  isObject(value) && "@value" in value ? `${value["@language"] ?? ""}` : "";

/** The `@id`s that the document says something about. */
function definedIds(value: unknown, ids = new Set<unknown>()): Set<unknown> {
  if (isObject(value) && "@id" in value && Object.keys(value).length > 1) ids.add(value["@id"]);
  if (value instanceof Object) { for (const child of Object.values(value)) definedIds(child, ids); }
  return ids;
}

/** Returns the JSON pointer of each leaf. */
export function addRecord(draft: Draft, input: Input): string[] {
  const fields: string[] = [];
  const defined = definedIds(input.record);
  const byId = new Map<unknown, Node>();
  const nodeOf = (id: unknown) => byId.get(id) ?? byId.set(id, draft.node()).get(id)!;
  let language: string | undefined;

  function skip(value: unknown, pointer: string, reason: Reason): void {
    if (isLeaf(value)) return draft.omit([fields.push(pointer) - 1], reason);
    for (const [key, child] of Object.entries(value as Json)) {
      skip(child, below(pointer, key), reason);
    }
  }

  function takesThing(key: string): boolean {
    const predicate = draft.predicate(draft.key(key));
    return key !== TYPE && !takesAddress(predicate) &&
      !/^(text|label)$/.test(hintOf(predicate) ?? "");
  }

  function addLeaf(value: unknown, pointer: string, place: Place): void {
    const { parent, key, isLinked, isListed } = place;
    const leaf =
      (isLinked && typeof value === "string" ? plainText(value) : value ?? null) as Scalar;
    if (value instanceof Object || isEmpty(leaf) || !parent) return skip(value, pointer, "empty");
    const isThing = isLinked && typeof leaf === "string" && LINK.test(leaf) &&
      !RESOURCE.test(leaf) &&
      !SCHEMA_TERM.test(leaf) && takesThing(key!);
    // A link that stands for an author or an offer tells a reader nothing of it.
    if (isThing && !defined.has(leaf)) return skip(value, pointer, "housekeeping");
    draft.add(parent, key!, isThing ? nodeOf(leaf) : leaf, [fields.push(pointer) - 1])
      .isListed = isListed;
  }

  function addArray(values: unknown[], pointer: string, place: Place): void {
    const tags = values.map(tagOf);
    const tag = tags.some(Boolean) && preferredTag(tags, language ??= languageOfInput(input));
    values.forEach((value, at) => {
      if (tags[at] && tags[at] !== tag) skip(value, `${pointer}/${at}`, "implied");
      else add(value, `${pointer}/${at}`, { ...place, isListed: true });
    });
  }

  /** An object that only wraps its values, or points at something outside the document. */
  function wrappedKey(object: Json): string | undefined {
    const id = object["@id"];
    const isOutside = Object.keys(object).length === 1 && !defined.has(id) &&
      /^(https?:\/\/[^#]+|schema:\w+)$/.test(`${id}`);
    return isOutside ? "@id" : ["@value", "@list", "@set"].find((key) => key in object);
  }

  function addObject(object: Json, pointer: string, place: Place): void {
    const isLinked = place.isLinked || "@context" in object || TYPE in object;
    const wrapped = wrappedKey(object);
    const node = wrapped ? undefined : "@id" in object ? nodeOf(object["@id"]) : draft.node();
    if (node && place.parent) {
      const [from, to] = place.isReversed ? [node, place.parent] : [place.parent, node];
      draft.add(from, place.key!, to, []);
    }
    if (node && !isLinked) {
      if (place.key) node.key ??= draft.key(place.key).words;
      node.isRecord = true;
      node.isListed = place.isListed ?? false;
    }

    for (const [key, value] of Object.entries(object)) {
      const at = below(pointer, key);
      if (key === wrapped) add(value, at, { ...place, isLinked });
      else if (key === "@graph") add(value, at, { isLinked });
      else if (key === "@reverse" && isObject(value) && !isLeaf(value)) {
        for (const [name, child] of Object.entries(value)) {
          add(child, below(at, name), { parent: node, key: name, isLinked, isReversed: true });
        }
      } else if (
        wrapped || (key !== TYPE && /^(@|\$|__)|^_(id|links|rev|etag)$|^[\s_]*$/.test(key))
      ) {
        skip(value, at, "housekeeping");
      } else {
        const spelling = isLinked && key === "type"
          ? TYPE
          : key.replace(/(?<=^[^:]+)\.(?=\p{L})/gu, "_");
        add(value, at, { parent: node, key: spelling, isLinked });
      }
    }
  }

  function add(value: unknown, pointer: string, place: Place): void {
    if (isLeaf(value)) addLeaf(value, pointer, place);
    else if (Array.isArray(value)) addArray(value, pointer, place);
    else addObject(value as Json, pointer, place);
  }

  // Of several records, `subject` says what each is.
  const isSingle = !Array.isArray(input.record) || input.record.length === 1;
  add(input.record, "", { key: isSingle ? undefined : input.subject });
  if (isSingle && draft.nodes.length > 0) draft.nodes[0].given = input.subject;
  return fields;
}
