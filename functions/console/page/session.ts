/** Who is signed in, and what this server offers. */
import { type api, Client, everyItem, IeumError } from "../../../library/client.ts";
import { Offline } from "./faults.ts";
import { drafts } from "./hooks.ts";
import { type Document, operationsOf, type Schema, schemasOf } from "./schema.ts";
import { said } from "./words.ts";

/** Relative to the page, so that the console works under a proxy's prefix. */
export const SERVER = new URL(".", location.href).href;

export const openApi: Document = await (await fetch("openapi.json")).json();
export const operations = operationsOf(openApi);

export function bodySchema(on: string): Schema {
  const body = schemasOf(operations.find((operation) => operation.on === on)!).body!;
  return body.$ref ? openApi.components.schemas[body.$ref.split("/").at(-1)!] : body;
}

/** Tasks are the routes that also take a batch. */
export const tasks = operations
  .filter(({ on }) => operations.some((other) => other.on === `${on}/batch`))
  .map(({ on, summary }) => ({ name: on.split("/").at(-1)!, summary, input: bodySchema(on) }));

const reach = (url: URL, request: RequestInit) =>
  fetch(url, request).catch(() => Promise.reject(new Offline()));

export let client: Client;
/** An inference key gets only the playground and the reference. */
export let role: "admin" | "guest" | undefined;

/** The key stays in this tab, and goes when the tab is closed. */
export const storedKey = () => sessionStorage.getItem("ieum-key");

export async function signIn(key: string): Promise<void> {
  client = new Client(SERVER, key, { fetch: reach });
  role = (await client.access()).scope === "admin" ? "admin" : "guest";
  sessionStorage.setItem("ieum-key", key);
}

/** Only a refusal of the key signs out. Any other failure is thrown, and may be tried again. */
export async function resume(): Promise<void> {
  if (!storedKey()) return;
  await signIn(storedKey()!).catch((error) => {
    if (!(error instanceof IeumError && [401, 403].includes(error.problem.status))) throw error;
    signOut();
  });
}

export function signOut(): void {
  role = undefined;
  sessionStorage.removeItem("ieum-key");
  drafts.clear();
}

export const trainingOf = async (task: string) =>
  (await client.tasks()).data.find(({ name }) => name === task)?.training;

export const allCorpora = () => Array.fromAsync(everyItem((page) => client.corpora(page), "name"));
export const allModels = () => Array.fromAsync(everyItem((page) => client.models(page), "name"));

export async function succeeded(started: Promise<api.Job>): Promise<api.Job> {
  const job = await client.finished((await started).id);
  if (job.status !== "succeeded") throw new Error(job.error ?? said(job.status));
  return job;
}

export const namesOf = (items: { name: string }[] = []) => items.map(({ name }) => name);

export const linkTo = (...parts: string[]) => `#/${parts.map(encodeURIComponent).join("/")}`;

export function go(...parts: string[]): void {
  location.hash = linkTo(...parts);
}

/** A link cannot carry the key, so the file is fetched first. */
export async function save(name: string, file: Promise<Response>): Promise<void> {
  const href = URL.createObjectURL(await (await file).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
