import { etag } from "hono/etag";
import type { App } from "../_shared/route.ts";
import type { Site } from "./site.ts";

/** The page holds an admin key, so it may run only its own scripts and talk only to this server. */
const POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

const HEADERS = {
  "Content-Security-Policy": POLICY,
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cache-Control": "no-cache",
  // Other sites import the client. These files are the same for everyone, and need no key.
  "Access-Control-Allow-Origin": "*",
};

export function consoleRoutes(app: App): void {
  let site: Promise<Site> | undefined;
  const retainedHeaders = Object.keys(HEADERS).map((name) => name.toLowerCase());
  app.on("GET", ["/", "/client.js", "/assets/:name"], etag({ retainedHeaders }), async (c) => {
    site ??= import("./site.ts").then(({ buildSite }) => buildSite());
    const file = (await site)[c.req.path];
    if (!file) return c.notFound();
    return c.body(file.body, 200, { ...HEADERS, "Content-Type": `${file.type}; charset=utf-8` });
  });
}
