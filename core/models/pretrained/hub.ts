/**
 * A model's files on Hugging Face. `HF_TOKEN` opens private ones, and `HF_ENDPOINT` names a mirror.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { downloadFile, HubApiError, listCommits, listFiles, modelInfo } from "@huggingface/hub";
import { z } from "zod";
import { InputError } from "../errors.ts";
import type { Repository } from "./repository.ts";
import { isHubOffline } from "./request.ts";

const ATTEMPTS = 4;
const TIMEOUT_MS = 120_000;

/** The hub counts requests in windows of five minutes. */
const WINDOW_SECONDS = 300;
/** A longer wait is left to the caller. */
const SHORT_WAIT_MS = 2_000;
/** The hub's own account, which offers safetensors to models that have none. */
const CONVERTER = "SFconvertbot";

/** The hub takes no more requests until a time, by `Date.now()`. */
export class RateLimited extends InputError {
  constructor(readonly until: number) {
    super(
      `source: the hub's rate limit is reached. Try again in ${
        Math.ceil((until - Date.now()) / 1000)
      } s; HF_TOKEN on the server raises the limit.`,
    );
  }
}

/** By host, so that no request is made only to be refused. */
const limitedUntil = new Map<string, number>();

const limitedFetch: typeof fetch = async (url, init) => {
  const { host } = new URL(url instanceof Request ? url.url : url);
  if ((limitedUntil.get(host) ?? 0) <= Date.now()) {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.status !== 429) return response;
    await response.body?.cancel();
    const { headers } = response;
    const said = headers.get("RateLimit")?.match(/\bt=(\d+)/)?.[1] ?? headers.get("Retry-After");
    const seconds = /^\d+$/.test(said ?? "") ? Number(said) : WINDOW_SECONDS / 5;
    limitedUntil.set(host, Date.now() + 1000 * Math.min(Math.max(1, seconds), WINDOW_SECONDS));
  }
  throw new RateLimited(limitedUntil.get(host)!);
};

function access() {
  return {
    hubUrl: Deno.env.get("HF_ENDPOINT")?.replace(/\/+$/, "") || "https://huggingface.co",
    accessToken: Deno.env.get("HF_TOKEN") || undefined,
    fetch: limitedFetch,
  };
}

/** Retries what may pass, and says what the user can do about what will not. */
async function asking<Result>(what: string, request: () => Promise<Result>): Promise<Result> {
  if (isHubOffline()) {
    throw new InputError("source: HF_HUB_OFFLINE is set, so nothing is downloaded.");
  }
  for (let attempt = 1;; attempt++) {
    try {
      return await request();
    } catch (cause) {
      if (cause instanceof RateLimited) {
        const ms = cause.until - Date.now();
        if (ms > SHORT_WAIT_MS || attempt >= ATTEMPTS) throw cause;
        await sleep(ms + 1);
        continue;
      }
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

const discussionsSchema = z.object({
  discussions: z.array(
    z.object({ num: z.int(), author: z.object({ name: z.string() }).nullish() }),
  ),
});

/**
 * The pull request in which the hub has converted a model's weights to safetensors, if there is one.
 * `commit` is set if it changes nothing but that since the given commit.
 */
export async function findConversion(
  name: string,
  parent: string,
): Promise<{ ref: string; commit?: string } | undefined> {
  const { hubUrl, accessToken } = access();
  const query = new URLSearchParams({ type: "pull_request", status: "open", author: CONVERTER });
  const discussions = await asking(`${name}'s pull requests`, async () => {
    const response = await limitedFetch(`${hubUrl}/api/models/${name}/discussions?${query}`, {
      headers: accessToken ? { Authorization: `Bearer ${accessToken}` } : {},
    });
    // A mirror may not serve these.
    const page = await response.json().catch(() => undefined);
    return discussionsSchema.safeParse(page).data?.discussions ?? [];
  });
  const refs = discussions.filter(({ author }) => author?.name === CONVERTER)
    .map(({ num }) => `refs/pr/${num}`);
  for (const ref of refs) {
    const [last, before] = await asking(`${name}@${ref}`, async () => {
      const commits = listCommits({ ...access(), repo: name, revision: ref, batchSize: 2 });
      return [(await commits.next()).value, (await commits.next()).value];
    });
    if (before?.oid === parent) return { ref, commit: last.oid };
  }
  return refs.length > 0 ? { ref: refs[0] } : undefined;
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
