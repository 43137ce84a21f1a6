/** libpq's `sslmode`, in the terms of Node's TLS options. */
import { readFileSync } from "node:fs";
import type { ConnectionOptions } from "node:tls";
import type { ServerParameters } from "./parameters.ts";

/** A hosted function has no files, so the PEM text itself may stand for its path. */
function readPem(given: string | undefined, usualPath: string): string | undefined {
  if (given) return given.includes("-----BEGIN") ? given : readFileSync(given, "utf8");
  try {
    return readFileSync(usualPath, "utf8");
  } catch (error) {
    // As in libpq, it may be absent, but not unreadable.
    if ((error as { code?: string }).code === "EACCES") throw error;
  }
}

function tlsOptions(parameters: ServerParameters): ConnectionOptions {
  const { sslmode, sslrootcert, sslcert, sslkey, sslpassword, folder } = parameters;
  const ca = sslrootcert === "system" ? undefined : readPem(sslrootcert, `${folder}/root.crt`);
  if (sslmode === "verify-ca" && !ca) {
    throw new RangeError("DATABASE_URL: sslmode=verify-ca needs sslrootcert");
  }
  const cert = readPem(sslcert, `${folder}/postgresql.crt`);
  const key = cert && readPem(sslkey, `${folder}/postgresql.key`);
  const own = { ...ca && { ca }, ...cert && { cert, key, passphrase: sslpassword } };
  if (sslmode === "verify-full") return own;
  return { ...own, rejectUnauthorized: !!ca, checkServerIdentity: () => undefined };
}

/** The ways to try a host, in order. False is plain text. */
export function encryptions(parameters: ServerParameters, host: string) {
  const { sslmode } = parameters;
  if (sslmode === "disable" || host.startsWith("/")) return [false as const];
  const tls = tlsOptions(parameters);
  if (sslmode === "allow") return [false as const, tls];
  return sslmode === "prefer" ? [tls, false as const] : [tls];
}
