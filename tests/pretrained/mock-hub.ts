import { folderRepository } from "../../core/models/pretrained/folder.ts";

export const COMMIT = "0123456789abcdef0123456789abcdef01234567";

export const CONVERTED = "c".repeat(40);

/**
 * Serves a folder on loopback as the private model `acme/tiny`, and points HF_ENDPOINT and HF_TOKEN
 * at it. Once `allowance` is spent it answers 429 until the window is over. With `convertedFrom`,
 * only the hub's pull request on that commit has safetensors.
 */
export async function mockHub(folder: string) {
  const files = await folderRepository(folder);
  const hub = {
    downloads: [] as string[],
    failures: 0,
    refusals: 0,
    allowance: Infinity,
    windowSeconds: 1,
    convertedFrom: "",
  };
  let windowEnd: number | undefined;
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    if (request.headers.get("Authorization") !== "Bearer hf_test") {
      return new Response(null, { status: 401 });
    }
    if (hub.allowance-- <= 0) {
      const seconds = Math.ceil(
        ((windowEnd ??= Date.now() + 1000 * hub.windowSeconds) - Date.now()) / 1000,
      );
      if (seconds > 0) {
        hub.refusals++;
        const headers = {
          RateLimit: `"resolvers";r=0;t=${seconds}`,
          "RateLimit-Policy": `"fixed window";"resolvers";q=3000;w=300`,
        };
        return new Response(null, { status: 429, headers });
      }
    }
    const listing = (commit: string) =>
      [...files].map(([path, { size }]) => ({ type: "file", path, size })).filter(({ path }) =>
        !hub.convertedFrom || commit === CONVERTED || !path.endsWith(".safetensors")
      );
    const api = {
      "revision/main": { sha: COMMIT },
      "revision/refs%2Fpr%2F7": { sha: CONVERTED },
      [`tree/${COMMIT}`]: listing(COMMIT),
      [`tree/${CONVERTED}`]: listing(CONVERTED),
      discussions: {
        discussions: [{ num: 9, author: { name: "stranger" } }, {
          num: 7,
          author: { name: "SFconvertbot" },
        }],
      },
      "commits/refs%2Fpr%2F7": [CONVERTED, hub.convertedFrom].map((id) => ({ id, authors: [] })),
    }[pathname.replace("/api/models/acme/tiny/", "")];
    if (api) return Response.json(api);
    const commit = hub.convertedFrom ? CONVERTED : COMMIT;
    const file = files.get(pathname.replace(`/acme/tiny/resolve/${commit}/`, ""));
    if (!file) return new Response(null, { status: 404 });
    if (hub.failures > 0 && hub.failures--) return new Response(null, { status: 503 });
    const [start, last] = request.headers.get("Range")?.match(/\d+/g)?.map(Number) ??
      [0, file.size - 1];
    hub.downloads.push(`${pathname}:${start}`);
    return new Response(new Uint8Array(await file.read(start, last + 1)), { status: 206 });
  });
  const settings = {
    HF_ENDPOINT: `http://127.0.0.1:${server.addr.port}`,
    HF_TOKEN: "hf_test",
    HF_HUB_OFFLINE: "",
  };
  const before = Object.keys(settings).map((name) => [name, Deno.env.get(name) ?? ""]);
  for (const [name, value] of Object.entries(settings)) Deno.env.set(name, value);
  return Object.assign(hub, {
    async [Symbol.asyncDispose]() {
      for (const [name, value] of before) value ? Deno.env.set(name, value) : Deno.env.delete(name);
      await server.shutdown();
    },
  });
}
