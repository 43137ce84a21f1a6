import { Buffer } from "node:buffer";
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import type { Sql } from "../../core/store/database.ts";
import { adminKeyHashOr } from "../../core/store/keys.ts";

export interface AdminKey {
  hash: string;
  /** Set only at the start that made the key: it is stored as a hash, and cannot be shown again. */
  generated?: string;
}

const hashOf = (key: string) => createHash("sha256").update(key).digest("hex");

export async function adminKey(db: Sql, configured?: string): Promise<AdminKey> {
  if (configured) return { hash: hashOf(configured) };
  const key = `ieum_${randomBytes(24).toString("hex")}`;
  const hash = await adminKeyHashOr(db, hashOf(key));
  return { hash, generated: hash === hashOf(key) ? key : undefined };
}

export function requireKey({ hash }: AdminKey): MiddlewareHandler {
  const expected = Buffer.from(hash);
  return (c, next) => {
    const key = c.req.header("Authorization")?.match(/^Bearer +(\S+)$/i)?.[1];
    if (key && timingSafeEqual(Buffer.from(hashOf(key)), expected)) return next();
    const message = key ? "The key is not valid." : "Send the header Authorization: Bearer KEY.";
    throw new HTTPException(401, { message });
  };
}
