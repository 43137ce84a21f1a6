import { folderRepository } from "../../core/models/pretrained/folder.ts";

export const COMMIT = "0123456789abcdef0123456789abcdef01234567";

/**
 * Serves a folder on loopback as the private model `acme/tiny`, and points HF_ENDPOINT and HF_TOKEN
 * at it.
 */
export async function mockHub(folder: string) {
  const files = await folderRepository(folder);
  const hub = { downloads: [] as string[], failures: 0 };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    if (request.headers.get("Authorization") !== "Bearer hf_test") {
      return new Response(null, { status: 401 });
    }
    if (pathname === "/api/models/acme/tiny/revision/main") return Response.json({ sha: COMMIT });
    if (pathname === `/api/models/acme/tiny/tree/${COMMIT}`) {
      return Response.json([...files].map(([path, { size }]) => ({ type: "file", path, size })));
    }
    const file = files.get(pathname.replace(`/acme/tiny/resolve/${COMMIT}/`, ""));
    if (!file) return new Response(null, { status: 404 });
    if (hub.failures > 0 && hub.failures--) return new Response(null, { status: 503 });
    const [start, last] = request.headers.get("Range")?.match(/\d+/g)?.map(Number) ??
      [0, file.size - 1];
    hub.downloads.push(`${pathname}:${start}`);
    return new Response(new Uint8Array(await file.read(start, last + 1)), { status: 206 });
  });
  const settings = { HF_ENDPOINT: `http://127.0.0.1:${server.addr.port}`, HF_TOKEN: "hf_test" };
  const before = Object.keys(settings).map((name) => [name, Deno.env.get(name) ?? ""]);
  for (const [name, value] of Object.entries(settings)) Deno.env.set(name, value);
  return Object.assign(hub, {
    async [Symbol.asyncDispose]() {
      for (const [name, value] of before) value ? Deno.env.set(name, value) : Deno.env.delete(name);
      await server.shutdown();
    },
  });
}
