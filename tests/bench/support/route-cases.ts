/**
 * For each route, a function that readies one call and gives it twice: as a use of the client, and
 * as the words of a command. `scale` is 1 for the usual size.
 */
import { join } from "node:path";
import { madeUpGraph } from "../../support/made-up-graphs.ts";
import { jsonLines } from "../../support/server.ts";

// No input is sent twice.
let number = 0;
const many = (length, make) => Array.from({ length }, make);
const graph = () => madeUpGraph(number++);
const prose = (sentences) => many(sentences, () => graph().text).join(" ");
const fresh = () => `n${number++}`;
const drain = async (response) => await (await response).arrayBuffer();

/** The usual size of each task's input, and an input of `scale` times that. */
const INPUTS = {
  "graph-to-text": [
    "3 triples",
    (scale) => ({ triples: many(3 * scale, () => graph().triples[0]) }),
  ],
  "extract-relations": ["3 sentences", (scale) => ({ text: prose(3 * scale) })],
  "classify-relation": ["1 sentence", (scale) => ({
    text: `Ida left Oslo. ${prose(scale)}`,
    head: { start: 0, end: 3 },
    tail: { start: 9, end: 13 },
  })],
  "classify": ["3 sentences", (scale) => ({ text: prose(3 * scale) })],
  "generate": ["3 texts", (scale) => ({ label: "positive", count: 3 * scale, seed: number++ })],
  "answer": ["20 sentences", (scale) => ({
    question: "Who lives there?",
    passages: [{ text: prose(20 * scale) }],
    options: many(4, () => graph().triples[0].subject),
  })],
  "augment": ["3 sentences", (scale) => ({
    text: many(3 * scale, () => `${graph().text} It is a big and quiet place.`).join(" "),
    method: "synonym",
  })],
  "word-vectors": ["10 neighbours", (scale) => ({ word: "house", neighbours: 10 * scale })],
  "embed": ["1 sentence", (scale) => ({ text: prose(scale) })],
  "complete": ["1 sentence", (scale) => ({
    text: `translate English to German: ${prose(scale)}`,
    max_tokens: 20 * scale,
  })],
  "translate": ["1 sentence", (scale) => ({
    text: prose(scale),
    from: "en",
    to: "de",
    model: "complete",
  })],
};
/** These run a pretrained model, and so get smaller batches. */
const PRETRAINED = ["embed", "complete", "translate"];

export async function routeCases(admin, scale, folder) {
  const saved = async (content) => {
    const path = join(folder, fresh());
    await Deno.writeFile(
      path,
      typeof content === "string" ? new TextEncoder().encode(content) : content,
    );
    return path;
  };
  const [kind, out] = ["graph-to-text", join(folder, "out")];
  const rows = () => jsonLines(many(1_000 * scale, graph));
  const training = { task: kind, model: "m", corpora: ["graphs"] };
  const modelFile = new Uint8Array(await drain(admin.exportModel("starter-ko")));
  const make = {
    corpus: async (name = fresh()) => (await admin.upload(name, rows(), { kind }), name),
    model: async (name = fresh()) => (await admin.uploadModel(name, modelFile), name),
    job: async () => (await admin.train({ ...training, model: fresh() })).id,
    ended: async () => (await admin.control(await make.job(), "cancel")).id,
    paused: async () => (await admin.control(await make.job(), "pause")).id,
    schedule: async (
      name = fresh(),
    ) => (await admin.schedule(name, { ...training, cron: "@yearly" }), name),
    key: async (name = fresh()) => (await admin.createKey({ name, scope: "inference" }), name),
    phrasing: async () =>
      (await admin.putSetting("phrasings", {
        predicate: fresh(),
        template: "{subject} has {object}",
      })).key,
    relations: () =>
      jsonLines(many(1_000 * scale, () => ({
        text: `Ida left Oslo. ${graph().text}`,
        entities: [{ start: 0, end: 3, type: "PER" }, { start: 9, end: 13, type: "LOC" }],
        relations: [{ head: 0, tail: 1, label: "left" }],
      }))),
  };
  await make.corpus("graphs");
  await admin.upload("page", jsonLines(many(100 * scale, graph)), { kind });
  await admin.upload("relations", make.relations(), { kind: "relations" });
  for (let left = 3 * scale; left > 0; left--) {
    for (const each of [make.ended, make.schedule, make.key, make.phrasing]) await each();
    await make.model("versions");
    await admin.upload(fresh(), jsonLines([graph()]), { kind });
  }

  const cases = {};
  /** `ready` makes what the call needs, which `call` and `words` are given. */
  const add = (on, size, ready, call, words) => cases[on] = { size, ready, call, words };
  const none = () => undefined;

  for (const [task, [size, input]] of Object.entries(INPUTS)) {
    add(`POST /v1/${task}`, size, () => input(scale), (c, one) => c.predict(task, one), (one) => [
      "predict",
      task,
      ...Object.entries(one).map(([name, value]) => `-o${name}=${JSON.stringify(value)}`),
    ]);
    const count = PRETRAINED.includes(task) ? 2 : 20;
    add(
      `POST /v1/${task}/batch`,
      `${count} such`,
      async () => {
        const inputs = many(count * scale, () => ({ ...input(1), model: undefined }));
        return { inputs, model: input(1).model, file: await saved(jsonLines(inputs)) };
      },
      (c, { inputs, model }) => c.predictAll(task, inputs, model),
      ({ file, model }) => ["run", task, file, ...model ? ["-m", model] : []],
    );
  }

  const [EXAMPLES, STORED] = ["1,000 examples", "3 stored"];
  const file = async () => {
    const content = rows();
    return { content, path: await saved(content), name: fresh() };
  };
  const corpus = "/v1/corpora/{name}";
  add(
    `POST ${corpus}/examples`,
    EXAMPLES,
    file,
    (c, { name, content }) => c.upload(name, content, { kind }),
    ({ name, path }) => `upload ${name} ${path} -k ${kind}`,
  );
  add(
    `POST ${corpus}/preview`,
    EXAMPLES,
    file,
    (c, { name, content }) => c.preview(name, content, { kind }),
    ({ name, path }) => `upload ${name} ${path} -k ${kind} --preview`,
  );
  add(
    `GET ${corpus}/examples`,
    "100 examples",
    none,
    (c) => c.examples("page", { limit: 100 * scale }),
    () => "corpora examples page",
  );
  for (const list of ["labels", "uploads"]) {
    add(
      `GET ${corpus}/${list}`,
      EXAMPLES,
      none,
      (c) => c[list]("graphs"),
      () => `corpora ${list} graphs`,
    );
  }
  add(
    `GET ${corpus}/export`,
    EXAMPLES,
    none,
    (c) => drain(c.exportCorpus("graphs")),
    () => `corpora export graphs ${out}`,
  );
  const firstId = async () => {
    const name = await make.corpus();
    return [name, (await admin.examples(name, { limit: 1 })).data[0].id];
  };
  const corrected = { triples: [{ subject: "A", predicate: "near", object: "B" }], text: "Near." };
  add(
    `PUT ${corpus}/examples/{id}`,
    EXAMPLES,
    firstId,
    (c, [name, id]) => c.editExample(name, id, corrected),
    ([name, id]) => `corpora edit-example ${name} ${id} ${JSON.stringify(corrected)}`,
  );
  add(
    `DELETE ${corpus}/examples/{id}`,
    EXAMPLES,
    firstId,
    (c, [name, id]) => c.deleteExample(name, id),
    ([name, id]) => `corpora delete-example ${name} ${id}`,
  );
  add(
    `DELETE ${corpus}/examples`,
    "100 examples",
    firstId,
    (c, [name, id]) => c.deleteExamples(name, id, id + 100 * scale),
    ([name, id]) => `corpora delete-examples ${name} ${id} ${id + 100 * scale}`,
  );
  add(
    "GET /v1/extract-relations/rules",
    EXAMPLES,
    none,
    (c) => c.rules({ corpus: "relations" }),
    () => "rules --corpus relations",
  );

  for (
    const [collection, one, thing, size] of [
      ["corpora", "corpus", "corpus", EXAMPLES],
      ["models", "model", "model", STORED],
      ["jobs", "job", "ended", STORED],
      ["schedules", "schedule", "schedule", STORED],
      ["keys", "keyRules", "key", STORED],
    ]
  ) {
    const path = `/v1/${collection}/${collection === "jobs" ? "{id}" : "{name}"}`;
    const name = collection === "models" ? "versions" : await make[thing]();
    add(`GET /v1/${collection}`, STORED, none, (c) => c[collection](), () => collection);
    add(`GET ${path}`, size, none, (c) => c[one](name), () => `${collection} show ${name}`);
    add(
      `DELETE ${path}`,
      size,
      () => make[thing](),
      (c, name) => c.delete(collection, name),
      (name) => `${collection} ${collection === "keys" ? "revoke" : "delete"} ${name}`,
    );
  }

  const model = "/v1/models/{name}";
  const modelPath = await saved(modelFile);
  add(
    `GET ${model}/export`,
    "1 MB",
    none,
    (c) => drain(c.exportModel("versions")),
    () => `models export versions ${out}`,
  );
  add(
    `POST ${model}/versions`,
    "1 MB",
    none,
    (c) => c.uploadModel("versions", modelFile),
    () => `models import versions ${modelPath}`,
  );
  add(
    `PUT ${model}/live`,
    STORED,
    none,
    (c) => c.setLive("versions", 1),
    () => "models live versions 1",
  );
  const spare = async () =>
    (await admin.uploadModel("versions", modelFile, { live: false })).versions.reduce(
      (most, { version }) => Math.max(most, version),
      0,
    );
  add(
    `DELETE ${model}/versions/{version}`,
    STORED,
    spare,
    (c, version) => c.deleteVersion("versions", version),
    (version) => `models delete versions@${version}`,
  );

  const phrasing = { predicate: "depot", template: "{subject} waits at {object}" };
  add("GET /v1/phrasings", STORED, none, (c) => c.settings("phrasings"), () => "phrasings");
  add(
    "PUT /v1/phrasings",
    STORED,
    none,
    (c) => c.putSetting("phrasings", phrasing),
    () => ["phrasings", "set", ...Object.values(phrasing)],
  );
  add(
    "DELETE /v1/phrasings/{key}",
    STORED,
    make.phrasing,
    (c, key) => c.delete("phrasings", key),
    (key) => ["phrasings", "delete", key],
  );
  add(
    "POST /v1/keys",
    STORED,
    fresh,
    (c, name) => c.createKey({ name, scope: "inference" }),
    (name) => `keys create ${name}`,
  );
  add(
    "PUT /v1/keys/{name}",
    STORED,
    () => make.key(),
    (c, name) => c.keyRules(name, { models: ["m"] }),
    (name) => `keys set ${name} --models m`,
  );
  add(
    "PUT /v1/schedules/{name}",
    STORED,
    fresh,
    (c, name) => c.schedule(name, { ...training, cron: "@yearly" }),
    (name) => `schedules set ${name} @yearly m graphs`,
  );
  add("POST /v1/tick", "idle, 3 schedules", none, (c) => c.tick({}), () => "tick");
  for (const name of ["tasks", "methods"]) {
    add(`GET /v1/${name}`, "", none, (c) => c[name](), () => name);
  }
  add("GET /health", "", none, (c) => c.health(), () => "health");

  // These queue jobs, which nothing runs.
  const job = "/v1/jobs/{id}";
  add(
    "POST /v1/jobs",
    EXAMPLES,
    fresh,
    (c, model) => c.train({ ...training, model }),
    (model) => `train ${model} graphs --no-wait`,
  );
  add(
    "POST /v1/schedules/{name}/run",
    EXAMPLES,
    async (
      name = fresh(),
    ) => (await admin.schedule(name, { ...training, model: name, cron: "@yearly" }), name),
    (c, name) => c.runSchedule(name),
    (name) => `schedules run ${name}`,
  );
  add(
    `GET ${job}/events`,
    STORED,
    make.ended,
    (c, id) => c.events(id),
    (id) => `jobs events ${id}`,
  );
  for (
    const [action, ready] of [["pause", make.job], ["resume", make.paused], ["cancel", make.job]]
  ) {
    add(
      `POST ${job}/${action}`,
      STORED,
      ready,
      (c, id) => c.control(id, action),
      (id) => `jobs ${action} ${id}`,
    );
  }
  add(
    `POST ${model}/evaluate`,
    EXAMPLES,
    none,
    (c) => c.evaluate("starter-en", { corpus: "graphs" }),
    () => "evaluate starter-en graphs --no-wait",
  );
  add(
    `POST ${model}/import`,
    "",
    fresh,
    (c, name) => c.importModel(name, { source: "acme/tiny" }),
    (name) => `models import ${name} acme/tiny --no-wait`,
  );
  add(
    `POST ${corpus}/derive`,
    "",
    fresh,
    (c, name) => c.derive(name, { method: "generate", base: "generate-ko" }),
    (name) => `derive ${name} generate --base generate-ko --no-wait`,
  );
  return cases;
}
