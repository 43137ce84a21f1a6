/**
 * A model's files on Hugging Face. `HF_TOKEN` opens private ones, and `HF_ENDPOINT` names a mirror.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { downloadFile, HubApiError, listFiles, modelInfo } from "@huggingface/hub";
import { InputError } from "../errors.ts";
import type { Repository } from "./convert.ts";

const ATTEMPTS = 4;
const TIMEOUT_MS = 120_000;

function access() {
  return {
    hubUrl: Deno.env.get("HF_ENDPOINT")?.replace(/\/+$/, "") || "https://huggingface.co",
    accessToken: Deno.env.get("HF_TOKEN") || undefined,
    fetch:
      ((url, init) =>
        fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) })) as typeof fetch,
  };
}

/** Retries what may pass, and says what the user can do about what will not. */
async function asking<Result>(what: string, request: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1;; attempt++) {
    try {
      return await request();
    } catch (cause) {
      const status = cause instanceof HubApiError ? cause.statusCode : 0;
      if ([401, 403, 404].includes(status)) {
        throw new InputError(
          `source: the hub answers ${status} for ${what}. Check the name and revision; a private or gated model needs HF_TOKEN on the server.`,
        );
      }
      if (attempt === ATTEMPTS) {
        throw new InputError(
          `source: could not fetch ${what} from the hub: ${(cause as Error).message}`,
          { cause },
        );
      }
      await sleep(100 * 3 ** attempt);
    }
  }
}

/** The commit that a branch or tag names now. */
export function pinRevision(name: string, revision: string): Promise<string> {
  return asking(
    `${name}@${revision}`,
    async () => (await modelInfo({ ...access(), name, revision, additionalFields: ["sha"] })).sha,
  );
}

export async function hubRepository(repo: string, revision: string): Promise<Repository> {
  const entries = await asking(
    repo,
    () => Array.fromAsync(listFiles({ ...access(), repo, revision, recursive: true })),
  );
  return new Map(
    entries.filter(({ type }) => type === "file").map(({ path, size, oid = "" }) => {
      // The listing has said all that a probe of the file would.
      const downloadInfo = {
        size,
        etag: oid,
        url: `${access().hubUrl}/${repo}/resolve/${revision}/${path}`,
      };
      const read = (start: number, end: number) =>
        asking(`${repo}/${path}`, async () => {
          const file = await downloadFile({ ...access(), repo, path, downloadInfo });
          const bytes = new Uint8Array(await file!.slice(start, end).arrayBuffer());
          if (bytes.length !== end - start) {
            throw new Error(`asked for ${end - start} bytes and got ${bytes.length}`);
          }
          return bytes;
        });
      return [path, { size, read }];
    }),
  );
}
