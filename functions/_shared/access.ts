/** Who may call what: a key's scope, origins, models and rate limit. */
import type { Context, MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { matchedRoutes } from "hono/route";
import { takeTurn } from "../../core/nn/pacer.ts";
import type { Scope } from "../../core/store/types.ts";
import { InputError } from "../../core/tasks/task.ts";
import type { Keyring, KnownKey } from "./keys.ts";

/** The work that one input of a rate limit buys. The default limit is thus half of a thread. */
const MS_PER_INPUT = 50;
/** A request under this counts as its inputs alone, so that a stall or a cold start costs nothing. */
const UNCOUNTED_MS = 250;

/** Whether a key's list of models allows this one. */
export const mayUse = (models: string[], reference: string): boolean =>
  models.includes("*") || models.includes(reference.split("@")[0]);

/** The holder of a valid key, for the length of one request. */
export class Caller {
  constructor(private readonly keyring: Keyring, readonly key: KnownKey) {}

  mayUse = (reference: string): boolean => mayUse(this.key.models, reference);

  /**
   * Counts inputs against the rate limit, and waits for the key's turn. The place that it returns
   * is held until the work ends. Work past what the inputs paid for is charged as it is done.
   */
  async enter(inputs: number, signal: AbortSignal): Promise<Disposable> {
    const { keyring, key } = this;
    const limit = key.inputsPerMinute ?? Infinity;
    if (inputs > limit) {
      throw new InputError(`inputs: must hold at most ${limit}, this key's limit for a minute`);
    }
    const lane = keyring.laneOf(key);
    const place = await lane.enter(signal, limit < Infinity);
    let [paid, workedMs] = [inputs, 0];
    const charge = (ms: number) => {
      if ((workedMs += ms) < UNCOUNTED_MS) return;
      // What is under way is finished even if the limit is spent, and the next request is refused.
      for (; paid * MS_PER_INPUT < workedMs; paid++) keyring.spend(key, 1)?.catch(() => {});
    };
    try {
      // The request itself has paid for the first.
      if (inputs > 1) await keyring.spend(key, inputs - 1);
      await takeTurn(signal, { share: lane.share, charge });
      signal.throwIfAborted();
      return place;
    } catch (error) {
      place[Symbol.dispose]();
      throw error;
    }
  }
}

export const callerOf = (c: Context): Caller => c.get("caller");

export const forbidden = (message: string) => new HTTPException(403, { message });

/** `scopes` lists, by path, the routes that other keys than an admin's may call. */
export function requireKey(keyring: Keyring, scopes: Map<string, Scope>): MiddlewareHandler {
  async function identify(c: Context): Promise<KnownKey> {
    const secret = c.req.header("Authorization")?.match(/^Bearer +(\S+)$/i)?.[1];
    const key = secret && await keyring.identify(secret);
    if (key) return key;
    const message = secret ? "The key is not valid." : "Send the header Authorization: Bearer KEY.";
    throw new HTTPException(401, { message });
  }

  return async (c, next) => {
    const key = await identify(c);
    c.set("caller", new Caller(keyring, key));
    const needed = scopes.get(c.req.path) ?? "admin";
    // Only middleware matches a route that does not exist, and that is a 404 for any key.
    if (matchedRoutes(c).every(({ method }) => method === "ALL")) return c.notFound();
    if (key.scope !== "admin" && key.scope !== needed) {
      throw forbidden(`This key's scope is ${key.scope}; the route needs ${needed}.`);
    }
    const origin = foreignOrigin(c);
    if (origin && !key.origins.includes(origin) && !key.origins.includes("*")) {
      // A proxy that rewrites Host makes the console's own calls look foreign.
      if (key.scope === "inference") throw forbidden(`This key does not allow origin ${origin}.`);
      c.set("withheld", true);
    }
    await keyring.spend(key, 1);
    await next();
  };
}

/** The site whose page made the request, unless it is this one. */
function foreignOrigin({ req }: Context): string | undefined {
  const origin = req.header("Origin");
  if (!origin || req.header("Sec-Fetch-Site") === "same-origin") return;
  return origin === new URL(req.url).origin ? undefined : origin;
}

/**
 * CORS for the inference routes. A preflight carries no key, so it always passes; the request that
 * follows is then held to its key's origins, and a page can read why it was refused. No other site's
 * page can read what an admin key was answered.
 */
export function allowPages(scopes: Map<string, Scope>): MiddlewareHandler {
  return async (c, next) => {
    const origin = c.req.header("Origin");
    if (!origin || scopes.get(c.req.path) !== "inference") return await next();
    if (c.req.method === "OPTIONS") {
      return c.body(null, 204, {
        "Access-Control-Allow-Origin": "*",
        "Access-Control-Allow-Headers": c.req.header("Access-Control-Request-Headers") ?? "",
        "Access-Control-Max-Age": "7200",
        "Vary": "Access-Control-Request-Headers",
      });
    }
    await next();
    c.res.headers.append("Vary", "Origin");
    if (c.get("withheld")) return;
    c.res.headers.set("Access-Control-Allow-Origin", origin);
    c.res.headers.set("Access-Control-Expose-Headers", "Retry-After");
  };
}
