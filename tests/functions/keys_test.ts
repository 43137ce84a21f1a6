import assert from "node:assert/strict";
import { sql } from "drizzle-orm";
import { Quota } from "../../functions/_shared/quota.ts";
import { testOnBoth, testOnServer } from "../support/databases.ts";
import { eventually, KEY, testServer } from "../support/server.ts";

const ask = { predicate: "p1" };

function callsTo({ url }) {
  const call = async (key, route, body?, headers = {}) => {
    const [method, path] = route.split(" ");
    const response = await fetch(url + path, {
      method,
      body: typeof body === "string" ? body : JSON.stringify(body),
      headers: { Authorization: `Bearer ${key}`, ...headers },
    });
    const text = await response.text();
    return { ...text && JSON.parse(text), status: response.status, headers: response.headers };
  };
  const make = async (name, scope, rules = {}) => {
    const made = await call(KEY, "POST /v1/keys", { name, scope, ...rules });
    assert.equal(made.status, 201, made.detail);
    return made.key;
  };
  return { call, make };
}

testOnBoth("keys", async (t, engine) => {
  await using server = await testServer({ engine, IEUM_WORKER: "off" }, { starters: null });
  const { call, make } = callsTo(server);
  const database = server.runtime.database.sql;

  await t.step("a secret is shown once, stored as a hash, and revoked at once", async () => {
    const key = await make("second", "admin");
    const { data } = await call(key, "GET /v1/keys");
    assert.deepEqual(data.map(({ name }) => name), ["second"]);
    const { rows } = await database.execute(sql`select * from ieum.keys`);
    assert(!JSON.stringify([data, rows]).includes(key.slice(5)));
    assert.equal((await call(key, "DELETE /v1/keys/second")).status, 409);
    assert.equal((await call(KEY, "DELETE /v1/keys/second")).status, 204);
    assert.equal((await call(key, "GET /v1/keys")).status, 401);
  });

  await t.step("tick and inference keys open their own routes, and no other", async () => {
    const { paths } = await call("", "GET /openapi.json");
    const tasks = Object.keys(server.training.tasks);
    const open = {
      tick: ["/v1/tick"],
      inference: [
        "/v1/access",
        "/v1/mcp",
        "/v1/embeddings",
        ...tasks.flatMap((task) => [`/v1/${task}`, `/v1/${task}/batch`]),
      ],
    };
    for (const [scope, expected] of Object.entries(open)) {
      const key = await make(scope, scope);
      const passed = [];
      for (const [path, methods] of Object.entries<object>(paths)) {
        for (const method of path.startsWith("/v1/") ? Object.keys(methods) : []) {
          const body = method === "get" ? undefined : { unknown: 1 };
          const { status } = await call(key, `${method.toUpperCase()} ${path}`, body);
          if (status !== 403) passed.push(path);
        }
      }
      assert.deepEqual(passed.sort(), expected.sort());
      assert.match((await call(key, "POST /v1/clasify", {})).detail, /no route POST \/v1\/clasify/);
    }
    const { headers: _, ...tick } = await call(await make("cron", "tick"), "POST /v1/tick");
    assert.deepEqual(tick, { status: 200, worked: false, pending: false });
  });

  await t.step("an inference key makes the server fetch nothing", async () => {
    let fetched = 0;
    await using site = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      () => Response.json({ fetched: ++fetched }),
    );
    const address = `http://127.0.0.1:${site.addr.port}`;
    const key = await make("curious", "inference");
    const hub = Deno.env.get("HF_ENDPOINT");
    Deno.env.set("HF_ENDPOINT", address);
    try {
      const linked = { "Content-Type": "application/ld+json" };
      const answers = [
        await call(key, "POST /v1/graph-to-text", { "@context": address, name: "A" }, linked),
        await call(key, "POST /v1/models/m/import", { source: "someone/model" }),
        await call(key, "POST /v1/embed", { text: "a", model: "someone/model" }),
        await call(key, "POST /v1/embed", { text: "a" }),
      ];
      assert.deepEqual(answers.map(({ status }) => status), [422, 403, 422, 404]);
    } finally {
      hub ? Deno.env.set("HF_ENDPOINT", hub) : Deno.env.delete("HF_ENDPOINT");
    }
    assert.equal(fetched, 0);
  });

  await t.step("a page can use a key only from its origins", async () => {
    const key = await make("shop", "inference", {
      origins: ["https://Shop.example/"],
      models: ["*"],
    });
    const from = async (Origin, secret = key, route = "POST /v1/toy") => {
      const { status, headers } = await call(secret, route, ask, { Origin });
      return [status, headers.get("Access-Control-Allow-Origin")];
    };
    const [shop, other] = ["https://shop.example", "https://shop.example.test"];
    assert.deepEqual(await from(shop, "", "OPTIONS /v1/toy"), [204, "*"]);
    assert.deepEqual(await from(shop, "", "OPTIONS /v1/jobs"), [401, null]);
    assert.deepEqual(await from(shop), [200, shop]);
    assert.deepEqual(await from(other), [403, other]);
    assert.deepEqual(await from(shop, await make("private", "inference")), [403, shop]);
    assert.deepEqual(await from(shop, KEY), [200, null]);
    assert.equal((await from(server.url))[0], 200);
    await call(KEY, "PUT /v1/keys/shop", { origins: [other] });
    assert.deepEqual([await from(shop), await from(other)], [[403, shop], [200, other]]);
  });

  await t.step("a key reaches only its models, and learns nothing of others", async () => {
    const key = await make("narrow", "inference", { models: ["always-red"] });
    const triples = [{ subject: "A", predicate: "job", object: "pilot" }];
    assert.equal((await call(key, "POST /v1/toy", ask)).status, 200);
    for (
      const [route, body] of [
        ["toy", { ...ask, model: "absent@2" }],
        ["toy/batch", { inputs: [ask, { ...ask, model: "absent" }] }],
        ["graph-to-text", { triples }],
        ["graph-to-text", { triples, model: "rules", stream: true }],
      ]
    ) {
      const { status, detail } = await call(key, `POST /v1/${route}`, body);
      assert.match(`${status} ${detail}`, /^403 This key may not use model/);
    }
  });

  await t.step("the rate limit counts inputs, and starts again each minute", async () => {
    const key = await make("slow", "inference", { inputs_per_minute: 10 });
    const batch = (count) => call(key, "POST /v1/toy/batch", { inputs: Array(count).fill(ask) });
    assert.match((await batch(11)).detail, /at most 10/);
    assert.equal((await batch(8)).status, 200);
    assert.equal((await batch(1)).status, 200);
    const { status, headers } = await batch(1);
    assert.equal(status, 429);
    assert(headers.get("Retry-After") > 1 && headers.get("Retry-After") <= 60);

    const { rows: [{ sha256 }] } = await database.execute(sql`
      update ieum.keys set minute_ends_at = now() + '1 second', taken = 5
      where name = 'slow' returning sha256`);
    const quota = new Quota(database, sha256, 10);
    await quota.spend(5);
    await eventually(() => quota.spend(10).then(() => true, () => false), 10_000);
    await assert.rejects(quota.spend(1), /past its limit/);
  });

  await t.step("wrong rules are named", async () => {
    for (
      const [rules, detail] of [
        [{ origins: ["shop.example"], models: ["*"] }, /^origins\[0]: must be an origin/],
        [{ origins: ["https://shop.example/cart"], models: ["*"] }, /^origins\[0]/],
        [{ origins: ["https://shop.example"] }, /^models: anyone can read/],
        [{ models: ["m@1"] }, /^models\[0]/],
        [{ scope: "tick", models: ["m"] }, /^models: only for scope inference/],
        [{ name: "admin" }, /reserved/],
        [{ name: "shop" }, /already a key/],
      ]
    ) {
      const body = { name: "new", scope: "inference", ...rules };
      assert.match((await call(KEY, "POST /v1/keys", body)).detail, detail);
    }
  });
});

testOnServer("a key's limit and its revocation hold across hosts", async () => {
  const options = { starters: null };
  await using first = await testServer({ engine: "server", IEUM_WORKER: "off" }, options);
  await using second = await testServer(first.environment, options);
  const hosts = [first, second].map(callsTo);
  assert.equal((await hosts[1].call("none yet", "POST /v1/toy", ask)).status, 401);
  const key = await hosts[0].make("shared", "inference", { inputs_per_minute: 400 });

  let queries = 0;
  for (const { runtime: { database: { pool } } } of [first, second]) {
    const connect = pool.connect.bind(pool);
    pool.connect = () => (queries++, connect());
  }
  let served = 0;
  await Promise.all([...hosts, ...hosts].map(async ({ call }) => {
    for (let sent = 0; sent < 250; sent++) {
      const { status } = await call(key, "POST /v1/toy", ask);
      status === 200 ? served++ : assert.equal(status, 429);
    }
  }));
  assert.equal(served, 400);
  assert(queries < 200, `${queries} queries for 1,000 requests`);

  await hosts[0].call(KEY, "DELETE /v1/keys/shared");
  await eventually(async () => (await hosts[1].call(key, "POST /v1/toy", ask)).status === 401);
});
