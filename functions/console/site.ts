/** The console's files, made from the source when first asked for, so that there is no build step. */

/** By path from the server's root. */
export type Site = Record<string, { type: string; body: string }>;

const read = (name: string) => Deno.readTextFile(new URL(`page/${name}`, import.meta.url));

/** On a thread that then ends, so that requests go on meanwhile and the memory comes back. */
function bundle(): Promise<Record<string, string>> {
  const worker = new Worker(new URL("./bundler.ts", import.meta.url), { type: "module" });
  return new Promise<Record<string, string>>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => (event.preventDefault(), reject(new Error(event.message)));
  }).finally(() => worker.terminate());
}

export async function buildSite(): Promise<Site> {
  const scripts = await bundle();
  return {
    "/": { type: "text/html", body: await read("index.html") },
    "/client.js": { type: "text/javascript", body: scripts["/client.js"] },
    "/assets/main.js": { type: "text/javascript", body: scripts["/main.js"] },
    "/assets/style.css": { type: "text/css", body: await read("style.css") },
    "/assets/icon.svg": { type: "image/svg+xml", body: await read("icon.svg") },
  };
}
