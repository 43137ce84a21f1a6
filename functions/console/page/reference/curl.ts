/** A command for each route, which runs as it is pasted. */
import { type Operation, schemasOf } from "../schema.ts";

const training = { task: "classify", model: "router", corpora: ["tickets"] };
const FILE = "@fixtures/support-messages.csv";

interface Sample {
  query?: string;
  /** JSON, or `@` and the path of a file. */
  body?: object | string;
  flags?: string;
}

/** For the routes that need more than their path, and whose schema has no example. */
const SAMPLES: Record<string, Sample> = {
  "PUT /v1/phrasings": { body: { predicate: "depot", template: "{subject} waits at {object}" } },
  "POST /v1/embeddings": { body: { input: ["Where is my parcel?"] } },
  "GET /v1/extract-relations/rules": { query: "model=extract-relations-en" },
  "GET /v1/classify-relation/rejected": { query: "model=pairs&corpus=aligned" },
  "POST /v1/corpora/{name}/examples": { query: "kind=labelled-text", body: FILE },
  "POST /v1/corpora/{name}/preview": { query: "kind=labelled-text", body: FILE },
  "PUT /v1/corpora/{name}/examples/{id}": {
    body: { example: { text: "Where is my parcel?", label: "delivery" } },
  },
  "DELETE /v1/corpora/{name}/examples": { query: "from=1&to=2" },
  "POST /v1/corpora/{name}/derive": { body: { method: "generate", base: "generate-ko" } },
  "GET /v1/corpora/{name}/export": { flags: "-o tickets.jsonl" },
  "PUT /v1/models/{name}/live": { body: { version: 1 } },
  "GET /v1/models/{name}/export": { flags: "-o router.safetensors" },
  "POST /v1/models/{name}/versions": { body: "@fixtures/models/classify-en.safetensors" },
  "POST /v1/models/{name}/import": { body: { source: "google-t5/t5-small" } },
  "POST /v1/models/{name}/evaluate": { body: { corpus: "tickets" } },
  "POST /v1/jobs": { body: training },
  "PUT /v1/schedules/{name}": { body: { ...training, cron: "0 3 * * *" } },
  "GET /v1/backup": { flags: "-o ieum.backup" },
  "POST /v1/restore": { body: "@ieum.backup" },
  "POST /v1/keys": { body: { name: "shop", scope: "inference", models: ["starter-en"] } },
  "PUT /v1/keys/{name}": { body: { inputs_per_minute: 100 } },
  "POST /v1/mcp": {
    body: { jsonrpc: "2.0", id: 1, method: "tools/list" },
    flags: "-H 'Accept: application/json, text/event-stream' -H 'Content-Type: application/json'",
  },
};

/** What stands for a parameter, by the part of the path before it. Any other is a number. */
const PARAMETERS: Record<string, string> = {
  corpora: "tickets",
  models: "router",
  schedules: "nightly",
  keys: "shop",
  phrasings: "en:depot",
  jobs: "$JOB_ID",
};

function sampleOf(operation: Operation, operations: Operation[]): Sample {
  const single = operations.find(({ on }) => `${on}/batch` === operation.on);
  if (single) return { body: { inputs: [sampleOf(single, operations).body] } };
  return SAMPLES[operation.on] ?? { body: schemasOf(operation).body?.examples?.[0] as object };
}

/** `variable` names the environment variable that holds the key. */
export function curlFor(
  operation: Operation,
  operations: Operation[],
  server: string,
  variable: string,
): string {
  const [method, template] = operation.on.split(" ");
  const { query, body, flags } = sampleOf(operation, operations);
  const path = template.replaceAll(
    /([\w-]+)\/\{\w+\}/g,
    (_, part) => `${part}/${PARAMETERS[part] ?? 1}`,
  );
  const url = `${server}${path.slice(1)}${query ? `?${query}` : ""}`;
  const data = typeof body === "object"
    ? `-d '${JSON.stringify(body).replaceAll("'", "'\\''")}'`
    : body && `--data-binary ${body}`;
  return [
    `curl ${method === "GET" ? "" : `-X ${method} `}"${url}"`,
    operation["x-scope"] && `-H "Authorization: Bearer $${variable}"`,
    flags,
    data,
  ].filter(Boolean).join(" \\\n  ");
}
