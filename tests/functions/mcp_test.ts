import assert from "node:assert/strict";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { KEY, testServer } from "../support/server.ts";

const triples = [{ subject: "Mina", predicate: "job", object: "pilot" }];

const KEYWORDS = {
  string: ["enum"],
  number: ["minimum", "maximum"],
  integer: ["minimum", "maximum"],
  boolean: [],
  array: ["items", "minItems", "maxItems"],
  object: ["properties", "required"],
};

/** Vertex takes one type, enums of strings, and `anyOf` alone. OpenAI wants `items`, and depth 10. */
function assertPortable(schema, path, depth = 1) {
  assert(depth <= 10, path);
  const { type, description: _, anyOf, ...rest } = schema;
  if (anyOf) assert.deepEqual(Object.keys(schema), ["anyOf"], path);
  else assert(Object.hasOwn(KEYWORDS, type), `${path}: type ${type}`);
  for (const keyword in rest) assert(KEYWORDS[type].includes(keyword), `${path}: ${keyword}`);
  for (const name of rest.required ?? []) assert(rest.properties[name], `${path}.${name}`);
  const parts = anyOf ?? (type === "array" ? [rest.items] : rest.properties ?? {});
  for (const name in parts) assertPortable(parts[name], `${path}.${name}`, depth + 1);
}

Deno.test("the MCP endpoint", async (t) => {
  await using server = await testServer({ IEUM_WORKER: "off" }, { starters: null });
  async function connect(key, options = {}) {
    const client = new Client({ name: "test", version: "1" }, options);
    const requestInit = { headers: { Authorization: `Bearer ${key}` } };
    await client.connect(
      new StreamableHTTPClientTransport(new URL(`${server.url}/v1/mcp`), { requestInit }),
    );
    return Object.assign(client, { [Symbol.asyncDispose]: () => client.close() });
  }
  async function makeKey(request) {
    const response = await server.fetch("/v1/keys", {
      method: "POST",
      body: JSON.stringify(request),
    });
    return (await response.json()).key;
  }

  for (const [era, mode] of [["legacy", "legacy"], ["modern", "auto"]]) {
    await t.step(`each task is a tool, which answers as its route does (${era})`, async () => {
      await using client = await connect(KEY, { versionNegotiation: { mode } });
      assert.equal(client.getProtocolEra(), era);
      const { tools } = await client.listTools();
      assert.deepEqual(tools.map(({ name }) => name), Object.keys(server.training.tasks));
      const input = { triples, model: "rules" };
      const result = await client.callTool({ name: "graph-to-text", arguments: input });
      assert.deepEqual(
        result.structuredContent,
        await server.client.predict("graph-to-text", input),
      );
      assert.equal(JSON.parse(result.content[0].text).text, "Mina is a pilot.");
    });
  }

  await t.step("every tool's schema is in the subset that OpenAI and Vertex document", async () => {
    await using client = await connect(KEY);
    const { tools } = await client.listTools();
    for (const { name, inputSchema, outputSchema } of tools) {
      assert.match(name, /^[a-zA-Z_][\w-]{0,63}$/);
      assert.equal(inputSchema.type, "object");
      assertPortable(inputSchema, name);
      assert(!JSON.stringify(outputSchema).includes("\\p{"), name);
    }
    const { properties } = tools.find(({ name }) => name === "graph-to-text").inputSchema;
    assert.deepEqual(properties.record.anyOf.map(({ type }) => type), ["object", "array"]);
    assert.match(properties.record.anyOf[0].description, /In place of/);
    assert.deepEqual(properties.triples.items.required, ["subject", "predicate", "object"]);
  });

  await t.step("a body that is no message gets JSON-RPC's error", async () => {
    for (const [body, code] of [['{"jsonrpc": ', -32_700], ["[]", -32_600], ["7", -32_600]]) {
      const response = await server.fetch("/v1/mcp", { method: "POST", body });
      const { jsonrpc, id, error } = await response.json();
      assert.deepEqual([response.status, jsonrpc, id, error.code], [400, "2.0", null, code]);
      assert.equal(response.headers.get("Content-Type"), "application/json");
    }
  });

  const refusal = async (client, name, input) => {
    const { isError, content } = await client.callTool({ name, arguments: input });
    assert(isError);
    return content[0].text;
  };

  await t.step("a bad call tells the chatbot what to change", async () => {
    await using client = await connect(KEY);
    assert.match(await refusal(client, "graph-to-text", { triples: [{}] }), /subject/);
    assert.match(await refusal(client, "toy", { predicate: "what" }), /^predicate: what/);
    assert.match(await refusal(client, "toy", { predicate: "p1", model: "a b" }), /model/);
    await assert.rejects(client.callTool({ name: "train", arguments: {} }));
  });

  await t.step("each tool names the models that the key may use", async () => {
    await using client = await connect(
      await makeKey({ name: "narrow", scope: "inference", models: ["rules"] }),
    );
    const about = Object.fromEntries(
      (await client.listTools()).tools.map(({ name, description }) => [name, description]),
    );
    assert.match(about["graph-to-text"], /Set `model` to one of: rules\. For example/);
    assert.match(about.classify, /no model for it/);
  });

  await t.step("the key's scope, models and rate limit apply", async () => {
    await assert.rejects(connect("wrong"), /not valid/);
    await assert.rejects(connect(await makeKey({ name: "cron", scope: "tick" })), /scope is tick/);
    await using client = await connect(
      await makeKey({ name: "bot", scope: "inference", models: ["rules"], inputs_per_minute: 8 }),
    );
    assert.match(await refusal(client, "graph-to-text", { triples }), /may not use model starter/);
    const call = { name: "graph-to-text", arguments: { triples, model: "rules" } };
    assert(!(await client.callTool(call)).isError);
    await assert.rejects(async () => {
      for (let count = 0; count < 8; count++) await client.callTool(call);
    }, /past its limit of 8/);
  });
});
